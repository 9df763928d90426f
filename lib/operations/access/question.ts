import * as z from "zod";
import { OVERSEERS } from "@/lib/core/operation";

/** An answer can be about any agent, so a manager may not ask, and an agent only about itself. */
export const ASKERS = ["service", "agent", ...OVERSEERS] as const;

// Bounded because a denial copies these into the audit log, up to a thousand times a request.
const name = z.string().max(256);
const reference = z.object({ type: name, id: z.string().max(4096) });

// AuthZEN has receivers ignore the keys that they do not know, so none of these is strict.
const properties = z.looseObject({}).nullish();
export const subject = reference.extend({ properties });
export const action = z.object({ name, properties });
export const resource = reference.extend({
  properties: z.looseObject({ parents: z.array(reference).max(100).nullish() }).nullish(),
});
export const circumstances = z.looseObject({ delegation_id: name.nullish() }).nullish();

/** May this subject take this action on this resource? */
export const question = z.object({ subject, action, resource, context: circumstances });
export type Question = z.output<typeof question>;

/** Cedar spells the type `Agent`. Both spellings must meet the same rules. */
export function isAgent({ type }: { type: string }): boolean {
  return type === "agent" || type === "Agent";
}
