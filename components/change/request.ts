import { send } from "@/components/api/client";
import type { Preview } from "@/lib/changes/preview";
import type { ChangeName, InputOf, ReplyOf } from "@/lib/server/api-types";

/** A change to review and save: one of these operations, with its own input. */
export type ChangeRequest<Name extends ChangeName = ChangeName> = {
  [Each in Name]: { operation: Each; input: InputOf<Each> };
}[Name];

export interface NamesQuery {
  side: "gained" | "lost";
  from?: string;
  to?: string;
  limit: number;
}

export function dryRun({ operation, input }: ChangeRequest, names?: NamesQuery): Promise<Preview> {
  return send(operation, { ...input, names }, { query: { dry_run: 1 } });
}

export function save(
  { operation, input }: ChangeRequest,
  options: { reviewed: string; note?: string },
): Promise<ReplyOf<ChangeName>> {
  return send(operation, { ...input, ...options });
}
