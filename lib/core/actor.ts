export const SCOPES = ["decide", "webhook", "a2a"] as const;
export type Scope = (typeof SCOPES)[number];

/** `id` is the account's or the token's, and `name` is how the history and the audit log show them. */
type Identified = { id: string; name: string };

/** What the dispatcher tells a run about itself: the grant that it is under, and the work item that it is doing. */
type InRun = { grant?: string; work?: string };

/** Who is asking. */
export type Actor =
  | (Identified & { role: "admin" | "auditor" })
  | (Identified & { role: "manager"; agent: string })
  | (Identified & { role: "service"; scopes: Scope[]; reaches: string[] })
  | (Identified & { role: "agent"; agent: string } & InRun)
  | (Identified & { role: "nobody" });
export type Role = Actor["role"];

export const NOBODY: Actor = { role: "nobody", id: "", name: "nobody" };

/** The agent that bounds what an actor sees and changes; undefined for those who see everything. */
export function boundAgent(actor: Actor): string | undefined {
  return "agent" in actor ? actor.agent : undefined;
}
