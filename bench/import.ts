// npx tsx bench/import.ts [agents]: how an import's time grows with its rows, and what guardrails add to a dry run.
import Papa from "papaparse";
import { call, type Context } from "@/lib/core/operation";
import { createAgent } from "@/lib/operations/agents";
import { createGuardrail, listGuardrails } from "@/lib/operations/guardrails";
import { importCsv } from "@/lib/operations/import";
import { COLUMNS } from "@/lib/operations/import/csv-columns";
import type { Party } from "@/lib/policy/guardrails";
import { adminContext } from "@/tests/support/context";
import { generateOrg, type Shape } from "@/tests/support/org";
import { elapsedMs, median, race, report, withHome } from "./measure";

const SIZE = Number(process.argv[2] ?? 10_000);
const RULES = 50;

function asAdmin<Result>(size: number, shape: Shape, work: (context: Context) => Promise<Result>): Promise<Result> {
  return withHome(size, shape, (dir) => {
    const context = adminContext(dir);
    return work(context).finally(() => context.instance.close());
  });
}

/** Into an empty home, with every manager given by name and below its reports. */
function timeImport(rows: number): Promise<number> {
  const { agents } = generateOrg(rows);
  const names = new Map(agents.map(({ id, display_name }) => [id, display_name]));
  const data = agents.toReversed().map((agent) => ({ ...agent, reports_to: names.get(agent.reports_to ?? "") }));
  const file = Buffer.from(Papa.unparse(data, { columns: [...COLUMNS] }));
  return asAdmin(0, "balanced", async (context) => {
    const time = await elapsedMs(() => call(importCsv, context, { file }));
    if (context.instance.home.snapshot().ids().length !== rows) throw new Error("Some rows were not imported.");
    return time;
  });
}

/** Both kinds, between departments and agents. Many are broken from the start, which is the costlier case. */
async function addRules(context: Context): Promise<void> {
  const departments = context.instance.home.snapshot().requireOrg().departments();
  const department = (index: number): Party => ({ type: "department", name: departments[index % departments.length]! });
  for (let index = 0; index < RULES; index++) {
    const wide = index % 2 === 0 && index < departments.length;
    const from: Party = wide ? department(index) : { type: "agent", name: `agent-${index}` };
    await call(createGuardrail, context, { kind: index % 3 ? "never" : "always", from, to: department(index * 7 + 1) });
  }
}

async function compareDryRuns(shape: Shape): Promise<void> {
  await asAdmin(SIZE, shape, (bare) =>
    asAdmin(SIZE, shape, async (guarded) => {
      await addRules(guarded);
      // No rule is about the newcomer, so none refuses early and all are tested.
      const hire = { id: "newcomer", reports_to: "agent-0", dry_run: true };
      const { without, withRules } = await race(15, {
        without: () => call(createAgent, bare, hire),
        withRules: () => call(createAgent, guarded, hire),
      });
      const broken = (await call(listGuardrails, guarded, {})).items.filter(({ state }) => state === "broken").length;
      const what = `Dry run with ${RULES} guardrails (${broken} broken), ${SIZE.toLocaleString("en")} agents, ${shape}`;
      report(what, { ours: withRules, theirs: without, against: "with none", atMostTimes: 2 });
    }),
  );
}

const small = [];
for (let round = 0; round < 3; round++) small.push(await timeImport(SIZE / 10));
report(`Import ${SIZE.toLocaleString("en")} rows`, {
  ours: await timeImport(SIZE),
  theirs: median(small),
  against: `${(SIZE / 10).toLocaleString("en")} rows`,
  atMostTimes: 12,
});
for (const shape of ["balanced", "deep", "one-department"] as const) await compareDryRuns(shape);
