"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { editText } from "@/components/change/edit-text";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { common } from "@/components/ui/common-text";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { Capabilities, ConnectionDetail } from "@/lib/operations/connect/get-connection";
import { CapabilitiesDialog } from "./capabilities-dialog";
import { text } from "./text";

const LISTS = [
  { field: "allowed_tools", empty: editText.allTools },
  { field: "denied_tools", empty: editText.noTools },
] as const;

export function CapabilitiesPanel({
  connection,
  saved,
}: {
  connection: ConnectionDetail;
  saved: Capabilities;
}): ReactNode {
  const t = useT();
  const [editing, setEditing] = useState(false);
  const action = connection.editable && (
    <Button icon={Pencil} aria-label={t(text.editCapabilities)} onClick={() => setEditing(true)}>
      {t(common.edit)}
    </Button>
  );
  return (
    <Section title={t(text.capabilities)} description={t(text.capabilitiesMeaning)} actions={action}>
      <Facts>
        {LISTS.map(({ field, empty }) => (
          <Fact key={field} label={t(editText.fields[field])}>
            {saved[field].length === 0 ? t(empty) : saved[field].map((tool, index) => <Code key={index}>{tool}</Code>)}
          </Fact>
        ))}
      </Facts>
      {editing && <CapabilitiesDialog id={connection.id} saved={saved} onClose={() => setEditing(false)} />}
    </Section>
  );
}
