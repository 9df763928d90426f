import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { call } from "@/lib/core/operation";
import { exportCsv, importCsv } from "@/lib/operations/import";
import { adminContext, AUDITOR, managerOf } from "../support/context";
import { writeHome } from "../support/home";
import { openHome } from "../support/open-home";

const bytesOf = async (reply) => Buffer.from(await (await reply).arrayBuffer());

const IDS = ["a", "b", "id", "Upper_Case", "-dash", "007", "constructor", "cron"];
const awkward = fc.string({
  unit: fc.constantFrom(..."=+-@'\",; \t\r\n|＝aé部", "e\u0301", "\uFEFF", "SUM(A1)"),
  maxLength: 5,
});
const agents = fc.uniqueArray(
  fc.record({
    id: fc.constantFrom(...IDS),
    display_name: awkward,
    reports_to: fc.oneof(fc.constantFrom("", "none", "gone", ...IDS), awkward),
    department: awkward,
  }),
  { selector: ({ id }) => id },
);

test("export then import changes nothing, and no cell can run as a formula", async () => {
  const property = fc.asyncProperty(agents, fc.boolean(), async (org, excel) => {
    const context = adminContext(writeHome({ agents: org }));
    try {
      const file = await bytesOf(call(exportCsv, context, { excel }));
      const cells = Papa.parse(file.toString().trimEnd(), {
        delimiter: ",",
        newline: excel ? "\r\n" : "\n",
      }).data.flat();
      expect(cells.filter((cell) => /^([\t\r]|\s*[=+\-@＝])/.test(cell))).toEqual([]);
      const { edits, notices } = await call(importCsv, context, { file, dry_run: true });
      expect(edits).toEqual([]);
      expect(notices[0].message).toContain(`${org.length} unchanged`);
    } finally {
      context.instance.close();
      rmSync(context.instance.dir, { recursive: true });
    }
  });
  await fc.assert(property, { numRuns: 100 });
});

test("an export rebuilds the same org in an empty home", async () => {
  const names = ["=1+1", "'=quoted", "@home", 'Smith, "Al"; Jr', "-minus", "'plain", "小周"];
  const source = openHome({
    agents: names.map((display_name, index) => ({
      id: `n${index}`,
      display_name,
      reports_to: index ? "n0" : "",
      department: "+plus",
    })),
  });
  const copy = openHome({ agents: [] });
  const file = await bytesOf(source.run(exportCsv, { excel: true }));
  expect(file.toString().split("\r\n", 2)).toEqual([
    "\uFEFFid,display_name,reports_to,department",
    `n0,"'=1+1",,"'+plus"`,
  ]);
  await copy.run(importCsv, { file });
  expect(copy.instance.home.snapshot().agents()).toEqual(source.instance.home.snapshot().agents());
});

test("auditors export, managers do not, and nobody does without org.toml", async () => {
  const { dir, run } = openHome();
  expect(await (await run(exportCsv, {}, AUDITOR)).text()).toContain("\ncho,小周,ops-lead,ops\n");
  await expect(run(exportCsv, {}, managerOf("ceo"))).rejects.toMatchObject({ code: "forbidden" });
  rmSync(join(dir, "org.toml"));
  await expect(run(exportCsv)).rejects.toMatchObject({ code: "org_missing" });
});
