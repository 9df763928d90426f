import type { ReactNode } from "react";
import { CommandItem } from "@/components/ui/command";
import { DepartmentBadge } from "@/components/ui/department-badge";
import type { Agent } from "./directory";

export function AgentOption({ agent, onSelect }: { agent: Agent; onSelect(): void }): ReactNode {
  return (
    <CommandItem value={`agent:${agent.id}`} onSelect={onSelect}>
      <span className="truncate font-medium">{agent.display_name}</span>
      <span className="mr-auto shrink-2 truncate font-mono text-xs text-muted">{agent.id}</span>
      <DepartmentBadge department={agent.department} />
    </CommandItem>
  );
}
