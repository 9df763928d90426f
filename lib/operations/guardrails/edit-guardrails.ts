import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { ignored } from "@/lib/changes/change-operation";
import { LIMITS } from "@/lib/common/limits";
import { Refusal } from "@/lib/common/refusal";
import { storableText } from "@/lib/common/storable-text";
import { ADMINS, flag, operation, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { revisionOf } from "@/lib/core/revision";
import { agentResolver, unresolvedName } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import { Draft } from "@/lib/operations/agents/draft";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import type { Guardrail, Party } from "@/lib/policy/guardrails";
import { fromColumns, readGuardrails, toColumns, type StoredGuardrail } from "@/lib/store/guardrails";
import { rowId } from "@/lib/store/row-id";
import { judgeGuardrails, type JudgedGuardrail } from "./list-guardrails";
import { guardrailRefusals, MAX_GUARDRAILS } from "./words";

const party = z.strictObject({
  type: z.enum(["agent", "department"]),
  name: storableText.regex(/\S/, "Must not be empty"),
});
const typedRule = z.strictObject({
  kind: z.enum(["never", "always"]),
  from: party,
  to: party,
  note: storableText.trim().max(LIMITS.noteCharacters).default(""),
  /** Accepts a department that has nobody in it yet, which is otherwise taken for a typing mistake. */
  allow_empty: flag,
});

export const createGuardrail = operation({
  route: "POST /api/guardrails",
  summary: "State that some agents never, or always, reach others",
  roles: ADMINS,
  status: 201,
  input: typedRule,
  async run(context, typed) {
    const rule = resolveRule(context.instance.home.snapshot(), typed);
    const created = { created_at: new Date().toISOString(), created_by: context.actor.name };
    const row = await context.instance.db.transaction().execute(async (db) => {
      const others = await readGuardrails(db);
      if (others.length >= MAX_GUARDRAILS) throw guardrailRefusals.too_many_guardrails();
      refuseRepeat(rule, others);
      const values = { ...toColumns(rule), ...created };
      return db.insertInto("guardrails").values(values).returningAll().executeTakeFirstOrThrow();
    });
    return announce(context, "guardrail_created", fromColumns(row));
  },
});

export const updateGuardrail = operation({
  route: "PUT /api/guardrails/{id}",
  summary: "Replace a guardrail",
  roles: ADMINS,
  input: typedRule.extend({
    id: rowId,
    revision: z.string(),
    ...ignored("created_at", "created_by", "state", "vacancy", "pairs", "breaking", "examples"),
  }),
  async run(context, { id, revision, ...typed }) {
    const rule = resolveRule(context.instance.home.snapshot(), typed);
    const before = await context.instance.db.transaction().execute(async (db) => {
      const rules = await readGuardrails(db);
      const current = rules.find((other) => other.id === id);
      if (!current) throw guardrailRefusals.guardrail_not_found({ id });
      if (revisionOf(current) !== revision) throw refusals.stale_revision({ current });
      refuseRepeat(
        rule,
        rules.filter((other) => other !== current),
      );
      await db.updateTable("guardrails").set(toColumns(rule)).where("id", "=", id).execute();
      return current;
    });
    return announce(context, "guardrail_changed", { ...before, ...rule }, before);
  },
});

export const deleteGuardrail = operation({
  route: "DELETE /api/guardrails/{id}",
  summary: "Delete a guardrail",
  roles: ADMINS,
  input: z.strictObject({ id: rowId }),
  async run(context, { id }) {
    const row = await context.instance.db
      .deleteFrom("guardrails")
      .where("id", "=", id)
      .returningAll()
      .executeTakeFirst();
    if (!row) throw guardrailRefusals.guardrail_not_found({ id });
    const guardrail = fromColumns(row);
    await auditEvent(context, { type: "guardrail_deleted", severity: "warning", details: { guardrail } });
    return guardrail;
  },
});

function resolveRule(snapshot: Snapshot, typed: z.output<typeof typedRule>): Guardrail & { note: string } {
  const from = resolveParty(snapshot, typed.from, typed.allow_empty);
  const to = resolveParty(snapshot, typed.to, typed.allow_empty);
  if (from.type === "agent" && isDeepStrictEqual(from, to)) throw guardrailRefusals.guardrail_on_self();
  return { kind: typed.kind, from, to, note: typed.note };
}

function resolveParty(snapshot: Snapshot, { type, name }: Party, allowEmpty: boolean): Party {
  if (type === "department") {
    const department = new Draft(snapshot).department(name);
    const isEmpty = snapshot.requireOrg().membersOf(department).length === 0;
    if (isEmpty && !allowEmpty) throw agentRefusals.unknown_department({ department });
    return { type, name: department };
  }
  const matches = agentResolver(snapshot)(name);
  if (matches.length === 1) return { type, name: matches[0]! };
  const { code, text } = unresolvedName(name, matches);
  throw new Refusal(code, 422, text, { name, matches });
}

/** A second rule on the same two would repeat the first or contradict it. */
function refuseRepeat({ from, to }: Guardrail, others: readonly Guardrail[]): void {
  const guardrail = others.find((other) => isDeepStrictEqual([other.from, other.to], [from, to]));
  if (guardrail) throw guardrailRefusals.guardrail_exists({ guardrail });
}

async function announce(
  context: Context,
  type: "guardrail_created" | "guardrail_changed",
  guardrail: StoredGuardrail,
  before?: StoredGuardrail,
): Promise<JudgedGuardrail> {
  await auditEvent(context, { type, details: { guardrail, before } });
  return judgeGuardrails(context.instance.home.snapshot(), [guardrail])[0]!;
}
