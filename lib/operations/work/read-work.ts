import { sql, type SelectQueryBuilder } from "kysely";
import * as z from "zod";
import { noInput, operation, PEOPLE, type Context } from "@/lib/core/operation";
import { countBy, oneOrMore, paging, readPage, type Page, type Paging } from "@/lib/core/paging";
import { refusals } from "@/lib/core/refusals";
import { defaultRunner, labelOf, namedRunners, runnersInUse, type Runner } from "@/lib/home/runners";
import { settingsOf } from "@/lib/home/settings-file";
import { WORK_SOURCES, WORK_STATES, type WorkState } from "@/lib/policy/work";
import { agentId, byId, recordId } from "@/lib/queue/inputs";
import { sandboxStatus } from "@/lib/sandbox";
import { COUNTED_WORK } from "@/lib/store/migrations/lists";
import type { Db } from "@/lib/store/store";
import type { Tables } from "@/lib/store/tables";
import type { WorkRow } from "@/lib/store/work";
import { Selection, workOf, workVisibleTo } from "@/lib/visibility";
import { ALWAYS, both, is, NEVER, oneOf, unindexed, type Condition } from "@/lib/visibility/condition";
import { describeWork, PLAIN_COLUMNS, showWork, SUMMARY_CHARACTERS, type BriefRow, type WorkItem } from "./show-work";

/** Work without its long texts. */
export function briefWork(db: Db): SelectQueryBuilder<Tables, "work", BriefRow & { seq: number }> {
  return db
    .selectFrom("work")
    .select([...PLAIN_COLUMNS, "seq", "sender", "target", "reason", "message", "owner", "owner_name"])
    .select(sql<string>`substr(prompt, 1, ${SUMMARY_CHARACTERS})`.as("prompt"));
}

/** The newest visible work of each of these schedules or rules, by their ids. */
export async function latestWorkOf(context: Context, sources: { id: string }[]): Promise<Map<string, WorkItem>> {
  const visible = workVisibleTo(context);
  const newest = sql<number>`(select (
    select seq from work where source_id = origin.value and ${visible.rowsOf("work")} order by seq desc limit 1
  ) from json_each(${JSON.stringify(sources.map(({ id }) => id))}) as origin)`;
  const rows = await briefWork(context.instance.db).where("seq", "in", newest).execute();
  return new Map(rows.map((row) => [row.source_id!, showWork(context, visible, row)]));
}

export function findVisibleItem(context: Context, id: string): Promise<WorkRow | undefined> {
  const visible = workVisibleTo(context).rowsOf("work");
  return context.instance.db.selectFrom("work").selectAll().where("id", "=", id).where(visible).executeTakeFirst();
}

/** The item, or the same refusal whether it is hidden or missing. */
export async function visibleItem(context: Context, id: string): Promise<WorkRow> {
  const row = await findVisibleItem(context, id);
  if (!row) throw refusals.not_found({ id });
  return row;
}

export const getWork = operation({
  route: "GET /api/work/{id}",
  summary: "One work item, with its prompt and its output",
  roles: [...PEOPLE, "service"],
  input: byId,
  run: async (context, { id }) => describeWork(context, await visibleItem(context, id)),
});

type Filter = {
  parties: Condition<string>;
  source: Condition<"source">;
  source_id?: string;
  state?: WorkState[];
};

async function findWork(
  db: Db,
  { parties, source, source_id, state }: Filter,
  page: Paging,
): Promise<Page<BriefRow> & { counts: Record<WorkState, number> }> {
  const narrowed = both(source_id ? is("source_id", source_id) : ALWAYS, parties);
  if (!Selection.supports(COUNTED_WORK, parties) || (source_id && !(await isCountedSource(db, source_id)))) {
    const few = briefWork(db).where(both(narrowed, source).toSql());
    const counts = await countBy(few, "state", WORK_STATES);
    return { ...(await readPage(few.where(unindexed(oneOf("state", state))), page)), counts };
  }
  const work = await Selection.of(db, COUNTED_WORK, narrowed, source);
  return { ...(await work.page(briefWork(db), page, { states: state })), counts: work.countEach(WORK_STATES) };
}

/** True of a schedule or a rule that has fired. A plan or a task has few items. */
async function isCountedSource(db: Db, id: string): Promise<boolean> {
  return (await sql`select 1 from work_counts where source_id = ${id} limit 1`.execute(db)).rows.length > 0;
}

export const listWork = operation({
  route: "GET /api/work",
  summary: "The queue and past runs, newest first",
  roles: PEOPLE,
  input: z.strictObject({
    state: oneOrMore(WORK_STATES),
    source: oneOrMore(WORK_SOURCES),
    source_id: recordId.optional(),
    agent: agentId.optional(),
    ...paging,
  }),
  async run(context, { state, source, source_id, agent, ...page }) {
    const visible = workVisibleTo(context);
    // A hidden agent matches nothing, as a missing one does.
    const ofAgent = !agent ? ALWAYS : visible.mask(agent) === null ? NEVER : workOf(agent);
    const filter = { parties: both(ofAgent, visible.items), source: oneOf("source", source), source_id, state };
    const { items, next, counts } = await findWork(context.instance.db, filter, page);
    return {
      items: items.map((row) => showWork(context, visible, row)),
      next,
      /** By state, whatever the `state` asked for. */
      counts,
    };
  },
});

const sandboxOf = (runner: Runner): boolean | null => (runner.kind === "command" ? runner.sandbox : null);

export const getDispatchStatus = operation({
  route: "GET /api/dispatch",
  summary: "How queued work gets started: the runners, their limits, and any fault in the settings or the sandbox",
  roles: PEOPLE,
  input: noInput,
  async run({ instance: { dir }, t }) {
    const { value: settings, problem } = settingsOf(dir);
    const usual = settings && defaultRunner(dir, settings);
    const inUse = settings ? runnersInUse(dir, settings) : [];
    const status = inUse.some((runner) => sandboxOf(runner)) ? await sandboxStatus() : undefined;
    return {
      /** The default's name or program, since arguments may hold secrets. Null if work waits for `inbox_take`. */
      runner: usual && usual.kind !== "inbox" ? labelOf(usual) : null,
      /** Those that an agent can be given. `sandbox` is null for one that starts nothing here. */
      runners: (settings ? namedRunners(dir, settings) : []).map((runner) => ({
        name: labelOf(runner),
        kind: runner.kind,
        sandbox: sandboxOf(runner),
        is_default: runner.name === usual?.name,
        in_use: inUse.some(({ name }) => name === runner.name),
      })),
      /** How to get a sandbox, if a runner in use needs one and there is none. */
      sandbox_problem: status && !status.usable ? t(status.advice) : null,
      max_runs_per_agent: settings?.max_runs_per_agent ?? null,
      run_timeout_seconds: settings?.run_timeout_seconds ?? null,
      max_concurrent_runs: settings?.max_concurrent_runs ?? null,
      take_bus_queue: settings?.take_bus_queue ?? false,
      problem: problem ? t(problem.text) : null,
    };
  },
});
