import { randomUUID } from "node:crypto";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { ADMINS, noInput, operation, OVERSEERS, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { requireAllowed } from "@/lib/gate/hand-over";
import { latestWorkOf } from "@/lib/operations/work/read-work";
import type { WorkItem } from "@/lib/operations/work/show-work";
import { AUTOPILOT_EVENTS } from "@/lib/policy/work";
import { agentId, byId, prompt, recordId, title } from "@/lib/queue/inputs";
import type { RuleRow } from "@/lib/store/work";
import { visibleAgent } from "@/lib/visibility";

export type AutopilotRule = Omit<RuleRow, "seq" | "target" | "enabled"> & {
  agent_id: string;
  enabled: boolean;
  /** The work of its latest firing. */
  last: WorkItem | null;
};

const fields = z.strictObject({
  name: title,
  event: z.enum(AUTOPILOT_EVENTS),
  filter: z.string().trim().max(256).nullish(),
  agent_id: agentId,
  prompt,
  enabled: z.boolean().optional(),
});

async function showRules(context: Context, rows: RuleRow[]): Promise<AutopilotRule[]> {
  const latest = await latestWorkOf(context, rows);
  return rows.map(({ seq: _seq, target, enabled, ...rule }) => ({
    ...rule,
    agent_id: target,
    enabled: enabled === 1,
    last: latest.get(rule.id) ?? null,
  }));
}

async function save(context: Context, input: z.output<typeof fields>, before?: RuleRow): Promise<AutopilotRule> {
  const { instance, actor } = context;
  const { name, event, agent_id, enabled = true } = input;
  const filter = input.filter || null;
  if (filter !== null && event !== "webhook" && (filter !== before?.filter || event !== before.event))
    visibleAgent(actor, instance.home.snapshot(), filter);
  // A rule whose agent is paused can still be edited or switched. One whose agent is gone cannot be switched on.
  const keepsTarget = agent_id === before?.target && (!enabled || instance.home.snapshot().has(agent_id));
  const target = keepsTarget
    ? agent_id
    : (await requireAllowed(context, "autopilot", { sender: "autopilot", target: agent_id })).target;
  const identity = before ?? { id: randomUUID(), created_at: new Date().toISOString() };
  const row = await instance.db
    .replaceInto("autopilot_rules")
    .values({ ...identity, name, event, filter, target, prompt: input.prompt, enabled: Number(enabled) })
    .returningAll()
    .executeTakeFirstOrThrow();
  await auditEvent(context, {
    type: "autopilot_rule_saved",
    agent: target,
    details: { id: row.id, name, event, enabled },
  });
  return (await showRules(context, [row]))[0]!;
}

async function ruleById({ instance }: Context, id: string): Promise<RuleRow> {
  const rule = await instance.db.selectFrom("autopilot_rules").selectAll().where("id", "=", id).executeTakeFirst();
  if (!rule) throw refusals.not_found({ id });
  return rule;
}

export const listAutopilotRules = operation({
  route: "GET /api/autopilot",
  summary: "The autopilot rules, newest first",
  roles: OVERSEERS,
  input: noInput,
  async run(context) {
    const rows = await context.instance.db.selectFrom("autopilot_rules").selectAll().orderBy("seq", "desc").execute();
    return { items: await showRules(context, rows) };
  },
});

export const createAutopilotRule = operation({
  route: "POST /api/autopilot",
  summary: "Add a rule: on an event, hand work to an agent",
  roles: ADMINS,
  status: 201,
  input: fields,
  run: (context, input) => save(context, input),
});

export const updateAutopilotRule = operation({
  route: "PATCH /api/autopilot/{id}",
  summary: "Edit an autopilot rule, or switch it on or off",
  roles: ADMINS,
  input: fields.partial().extend({ id: recordId }),
  async run(context, { id, ...changes }) {
    const rule = await ruleById(context, id);
    return save(context, { ...rule, agent_id: rule.target, enabled: rule.enabled === 1, ...changes }, rule);
  },
});

export const deleteAutopilotRule = operation({
  route: "DELETE /api/autopilot/{id}",
  summary: "Delete an autopilot rule",
  roles: ADMINS,
  input: byId,
  async run(context, { id }) {
    const { name, target } = await ruleById(context, id);
    await context.instance.db.deleteFrom("autopilot_rules").where("id", "=", id).execute();
    await auditEvent(context, { type: "autopilot_rule_deleted", agent: target, details: { id, name } });
    return { id };
  },
});
