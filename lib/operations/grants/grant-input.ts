import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { canonical, isPath, TYPE_NAME, type Entity } from "@/lib/cedar/entity";
import { grantRefusals } from "@/lib/gate/grant-refusals";
import { canonicalAction } from "@/lib/grants/capabilities";
import { GRANT_LIMITS, type Grant } from "@/lib/grants/grant";
import { parseInstant } from "@/lib/grants/instant";

const action = z
  .string()
  .trim()
  .regex(/^[^\s\p{C}*,]{1,200}$/u, "must be one action's exact name, such as documents.read");
const actions = z.array(action).max(GRANT_LIMITS.actions);
// Names that go into an address.
const stageName = z
  .string()
  .trim()
  .regex(/^(?!\.+$)[^\p{C}/\\]{1,64}$/u, "must be 1 to 64 characters, with no slash");
const delegationId = z.string().regex(/^\w[\w.:-]{0,127}$/, "must be 1 to 128 of A-Z a-z 0-9 _ . : -");
const time = z.string().max(64);

const entityType = z.string().max(128).regex(TYPE_NAME, "must be a Cedar type name, such as CustomerDocs");
export const entityInput = z.strictObject({ type: entityType, id: z.string().min(1).max(4096) });

export const grantInput = z.strictObject({
  delegation_id: delegationId.nullish(),
  delegator: z.string().trim().max(256),
  delegate: z.string().trim().max(256),
  actions,
  resource_scope: entityInput,
  not_before: time.nullish(),
  expires: time,
  stages: z
    .array(z.strictObject({ name: stageName, actions }))
    .max(GRANT_LIMITS.stages)
    .nullish(),
  parent: z.string().nullish(),
});
export type GrantInput = z.output<typeof grantInput>;

type Terms = Pick<Grant, "actions" | "resource_scope" | "not_before" | "expires" | "stages">;

/** What a grant gives, in the form in which it is stored. */
export function readTerms(input: GrantInput): Terms {
  const base = actionList("actions", input.actions);
  const stages = (input.stages ?? []).map(({ name, actions: added }, index, all) => {
    if (all.findIndex((other) => other.name === name) < index) throw grantRefusals.repeated_stage({ name });
    const staged = actionList(`stages[${index}].actions`, added);
    const early = staged.find((one) => base.includes(one));
    if (early) throw grantRefusals.staged_twice({ action: early, name });
    return { name, actions: staged, confirmed_at: null, confirmed_by: null };
  });
  const expires = instant("expires", input.expires);
  const not_before = typeof input.not_before === "string" ? instant("not_before", input.not_before) : null;
  if (not_before && not_before >= expires) throw grantRefusals.empty_window();
  return { actions: base, resource_scope: scope(input.resource_scope), not_before, expires, stages };
}

function actionList(field: string, written: readonly string[]): string[] {
  if (written.length === 0) throw grantRefusals.no_actions({ field });
  return [...new Set(written.map(canonicalAction))];
}

function instant(field: string, value: string): string {
  const parsed = parseInstant(value);
  if ("iso" in parsed) return parsed.iso;
  throw (parsed.fault === "no_zone" ? grantRefusals.no_zone : grantRefusals.malformed_time)({ field, value });
}

/** The hook judges paths with their symlinks followed, so a scope is kept that way too. */
function scope(written: Entity): Entity {
  const { type, id } = canonical(written);
  if (type === "Folder" && !isPath(written)) throw grantRefusals.relative_scope({ id });
  return { type, id: isPath(written) ? realPath(id) : id };
}

/** Also of a folder that is yet to be made, which may be below a symlink all the same. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}
