import { copyFileSync, readFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { append } from "@/lib/audit/log";
import { recordEnds } from "@/lib/audit/losses";
import { exportAudit, getDenials, listAudit, verifyAudit } from "@/lib/operations/audit";
import { checkAuditLogs } from "@/lib/operations/doctor/checks/audit-logs";
import { read, replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";
import { orgate } from "../support/processes";
import { appendRows, daysAgo, denied, SECURITY, TOOLS } from "./rows";

const whoIn = ({ items }) => items.map(({ who }) => who);
const move = (dir, name) => renameSync(join(dir, TOOLS), join(dir, name));

function compress(dir, from, to) {
  write(dir, to, gzipSync(readFileSync(join(dir, from))));
  rmSync(join(dir, from));
}

async function log(dir, ...senders) {
  for (const sender of senders) await append(dir, "tool_calls.jsonl", [denied(sender, "cho")]);
}

const ROTATIONS = {
  none: () => {},
  numbered: (dir, n) => move(dir, `${TOOLS}.${n}`),
  compressed: (dir, n) => compress(dir, TOOLS, `${TOOLS}.${n}.gz`),
  dated: (dir, n) => move(dir, `${TOOLS}-2027010${n}`),
  datedAndCompressed: (dir, n) => compress(dir, TOOLS, `${TOOLS}-2027-01-0${n}.gz`),
  beforeTheExtension: (dir, n) => move(dir, `tool_calls.${n}.jsonl`),
  copyTruncate(dir, n) {
    copyFileSync(join(dir, TOOLS), join(dir, `${TOOLS}.${n}`));
    truncateSync(join(dir, TOOLS));
  },
  halfCompressed(dir, n) {
    write(dir, `${TOOLS}.${n}.gz`, gzipSync(readFileSync(join(dir, TOOLS))).subarray(0, -9));
    move(dir, `${TOOLS}.${n}`);
  },
};

test("however a log is rotated, each row is listed, followed, exported, counted and verified once", async () => {
  const step = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.constantFrom(...Object.keys(ROTATIONS)));
  const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), async (steps) => {
    const { dir, run } = openHome({ agents: [] });
    const written = [];
    let { latest } = await run(listAudit);
    for (const [round, [rows, rotation]] of steps.entries()) {
      const added = Array.from({ length: rows }, (_, row) => `a${round}-${row}`);
      for (const sender of added) await append(dir, "tool_calls.jsonl", [denied(sender, "cho", daysAgo(9 - round))]);
      written.unshift(...added.reverse());
      const first = await run(listAudit, { limit: 1 });
      ROTATIONS[rotation](dir, round + 1);

      expect(whoIn(await run(listAudit, { before: first.next }))).toEqual(written.slice(1));
      const tail = await run(listAudit, { after: latest });
      expect(whoIn(tail)).toEqual(added);
      latest = tail.latest;
      expect((await run(getDenials)).denied).toBe(written.length);
    }
    expect((await (await run(exportAudit)).text()).match(/a\d-\d/g)).toEqual(written);
    const { intact, files } = await run(verifyAudit);
    expect([intact, files.reduce((sum, { checked }) => sum + checked, 0)]).toEqual([true, written.length]);
  });
  await fc.assert(property, { numRuns: 25 });
});

test("a large compressed file is paged through, and a damaged one is read as far as it goes and reported", async () => {
  const { dir, run } = openHome();
  const senders = Array.from({ length: 5000 }, (_, index) => `a${index}`);
  appendRows(
    dir,
    TOOLS,
    senders.map((sender) => denied(sender, "cho", "2026-01-01T00:00:00Z")),
  );
  compress(dir, TOOLS, `${TOOLS}.2.gz`);
  const found = [];
  for (let page, before; page?.next !== null; before = page.next) {
    page = await run(listAudit, { limit: 900, before });
    found.push(...whoIn(page));
  }
  expect(found).toEqual(senders.toReversed());

  truncateSync(join(dir, `${TOOLS}.2.gz`), 5000);
  write(dir, `${TOOLS}.3.xz`, "not gzip");
  expect(await (await run(exportAudit, { agent: "a0" })).text()).toContain("a0,cho");
  const { status, stdout } = orgate(dir, ["audit", "verify"]);
  expect([status, stdout.match(/cannot be unpacked/g).length]).toEqual([1, 2]);
});

const cutLastRow = (dir) => replaceIn(dir, TOOLS, /[^\n]+\n$/, "");

test.each([
  ["a rotated file is deleted", (dir) => rmSync(join(dir, `${TOOLS}.1`)), null],
  ["the log is deleted", (dir) => rmSync(join(dir, TOOLS)), null],
  ["the log is emptied", (dir) => truncateSync(join(dir, TOOLS)), null],
  ["its last row is cut off", cutLastRow, TOOLS],
  ["its last row is changed", (dir) => replaceIn(dir, TOOLS, '"agent_id":"d"', '"agent_id":"z"'), TOOLS],
  ["it is cut and then compressed", (dir) => (cutLastRow(dir), compress(dir, TOOLS, `${TOOLS}.2.gz`)), `${TOOLS}.2.gz`],
])("when %s, that is reported until it is accepted, whatever is logged later", async (_, lose, file) => {
  const { dir, run, instance } = openHome();
  await log(dir, "a", "b");
  move(dir, `${TOOLS}.1`);
  await log(dir, "c", "d");
  lose(dir);
  for (const later of [[], ["e", "f", "g"]]) {
    await log(dir, ...later);
    await recordEnds(dir);
    expect(await run(verifyAudit)).toMatchObject({ intact: false, losses: [{ log: TOOLS, file }] });
  }
  const [{ message }] = (await run(listAudit)).losses;
  expect(checkAuditLogs(instance)).toMatchObject([{ code: "audit_rows_gone", text: { en: message } }]);
  expect(orgate(dir, ["audit", "verify"])).toMatchObject({ status: 1, stdout: expect.stringContaining(message) });

  expect(orgate(dir, ["audit", "accept-loss", "--older-than", "1"]).stdout).toContain("nothing to accept");
  expect(orgate(dir, ["audit", "accept-loss"]).stdout).toContain(message);
  expect(await run(verifyAudit)).toMatchObject({ intact: true });
  expect((await run(listAudit)).items[0]).toMatchObject({ event: "audit_loss_accepted", details: { note: message } });
});

test("rows of another program are missed too, until they are put back or their loss is accepted", async () => {
  const { dir, run } = openHome();
  appendRows(dir, SECURITY, [denied("a", "b"), denied("c", "d")]);
  await recordEnds(dir);
  const whole = read(dir, SECURITY);
  const cut = () => replaceIn(dir, SECURITY, /[^\n]+\n$/, "");
  cut();
  expect((await run(verifyAudit)).intact).toBe(false);
  write(dir, SECURITY, whole);
  expect((await run(verifyAudit)).intact).toBe(true);
  cut();
  orgate(dir, ["audit", "accept-loss"]);
  expect((await run(verifyAudit)).intact).toBe(true);
});
