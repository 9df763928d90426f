import { OVERSEERS, type Context } from "../operation";
import { requireScope } from "../work/queue/queue-work";

/** An answer can be about any agent, so those who see only part of the org may not ask. */
export const ASKERS = ["service", ...OVERSEERS] as const;

export function requireAsker(context: Context): void {
  if (context.actor.role === "service") requireScope(context, "decide");
}
