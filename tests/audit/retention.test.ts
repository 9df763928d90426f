import { copyFileSync, readdirSync, renameSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hashLine } from "@/lib/audit/lines";
import { append } from "@/lib/audit/log";
import { pruneAudit } from "@/lib/audit/retention";
import { getDenials, listAudit, verifyAudit } from "@/lib/operations/audit";
import { read } from "../support/home";
import { openHome } from "../support/open-home";
import { appendRows, daysAgo, denied, SECURITY, TOOLS } from "./rows";

const age = (dir, name, days) => utimesSync(join(dir, name), new Date(), new Date(daysAgo(days)));

test.each([TOOLS, SECURITY])("%s rotates above 16 MiB, and no earlier file is overwritten", async (log) => {
  const { dir, run } = openHome();
  for (const sender of ["a", "b"]) {
    await append(dir, log, [denied(sender, "cho")]);
    await append(dir, log, Array(85).fill({ padding: "x".repeat(200_000) }));
  }
  await append(dir, log, [denied("c", "cho")]);
  expect(await run(verifyAudit)).toMatchObject({
    intact: true,
    files: [{ file: log, checked: 1 }, { file: `${log}.old`, checked: 86 }, { checked: 86 }],
  });
  expect((await run(getDenials)).denied).toBe(3);
});

test("old rotated logs and counts go, with a row to say so, and nothing is called lost", async () => {
  const { dir, run, instance } = openHome();
  for (const days of [20, 15, 5]) {
    await append(dir, TOOLS, [denied("ann", "cho", daysAgo(days))]);
    renameSync(join(dir, TOOLS), join(dir, `${TOOLS}.${days}`));
    age(dir, `${TOOLS}.${days}`, days);
  }
  await append(dir, TOOLS, [denied("ann", "cho")]);
  expect(await pruneAudit(instance, new Date(daysAgo(10)))).toEqual([`${TOOLS}.20`, `${TOOLS}.15`]);
  expect(await run(verifyAudit)).toMatchObject({ intact: true, losses: [] });
  expect(await run(getDenials)).toMatchObject({ denied: 2, most_refused: [{ denied: 2 }] });
  expect((await run(listAudit, { q: "pruned" })).items).toHaveLength(2);

  await pruneAudit(instance, new Date(daysAgo(-2)));
  expect(readdirSync(dir).filter((name) => name.endsWith(".5") || name === TOOLS)).toEqual([TOOLS]);
});

test("a file stays while the next one's chain starts in it", async () => {
  const { dir, run, instance } = openHome();
  await append(dir, TOOLS, [denied("a", "cho", daysAgo(20))]);
  copyFileSync(join(dir, TOOLS), join(dir, `${TOOLS}.1`));
  age(dir, `${TOOLS}.1`, 20);
  const firstRow = read(dir, TOOLS).trim();
  truncateSync(join(dir, TOOLS));
  appendRows(dir, TOOLS, [{ _prev_hash: hashLine(firstRow), ...denied("b", "cho") }]);
  expect(await pruneAudit(instance, new Date(daysAgo(10)))).toEqual([]);
  expect((await run(verifyAudit)).intact).toBe(true);
});
