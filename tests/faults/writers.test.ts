import { execFile } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Home } from "@/lib/home/home";
import { stdioClient } from "../mcp/client";
import { DUDUCLAW_BIN, duduclawMcp } from "../support/duduclaw";
import { write } from "../support/home";
import { ORGATE_BIN, orgate } from "../support/processes";
import { serveHome } from "../support/serve-home";

const CHANGES = Number(process.env.CHANGES ?? 80);
const ROUNDS = CHANGES / 8;

test(
  `eight writers make ${CHANGES} changes at once, and none is lost`,
  { timeout: 120_000 + CHANGES * 1000 },
  async () => {
    const { dir, admin } = await serveHome();
    const expected = new Map();

    const throughApi = async (id, manager) => {
      expect((await admin("POST", "/api/agents", { id, reports_to: manager })).status).toBe(201);
      // Two writers also fight over who manages whom, and must never both win.
      const [junior, senior] = manager === "ann" ? ["bob", "cho"] : ["cho", "bob"];
      await admin("PATCH", "/api/agents", { ids: [junior], reports_to: senior });
      await admin("PATCH", "/api/agents", { ids: [junior], reports_to: "ceo" });
    };
    const throughCli = async (id, manager) => {
      write(dir, `${id}.csv`, `id,reports_to\n${id},${manager}\n`);
      await promisify(execFile)(process.execPath, [
        ORGATE_BIN,
        "org",
        "import",
        join(dir, `${id}.csv`),
        "--yes",
        "--home",
        dir,
      ]);
    };
    const throughMcp = (client) => async (id) =>
      expect((await client.call("create_agent", { name: id, display_name: id })).ok).toBe(true);
    const throughDuduclaw = async (id, manager) => {
      // A server for each call, since one stops answering after a hundred.
      const gateway = await duduclawMcp(dir, manager);
      const answer = await gateway.call("create_agent", { name: id, display_name: id }).finally(gateway.close);
      expect(answer).toMatchObject({ isError: false });
    };

    const writers = [];
    for (const manager of ["ann", "ops-lead"]) {
      const client = await stdioClient(dir, manager);
      onTestFinished(client.close);
      for (const create of [
        throughApi,
        throughCli,
        throughMcp(client),
        DUDUCLAW_BIN ? throughDuduclaw : throughMcp(client),
      ])
        writers.push({ manager, create });
    }
    let writing = true;
    const finished = Promise.all(
      writers.map(async ({ manager, create }, writer) => {
        for (let round = 0; round < ROUNDS; round++) {
          await create(`new-${writer}-${round}`, manager);
          expected.set(`new-${writer}-${round}`, manager);
        }
      }),
    ).finally(() => (writing = false));

    const home = new Home(dir);
    const watching = (async () => {
      // oxlint-disable-next-line no-unmodified-loop-condition -- the writers end it
      while (writing) {
        expect(home.snapshot().requireOrg().loops()).toEqual([]);
        await sleep(5);
      }
    })();
    await Promise.all([finished, watching]);

    const { org } = home.snapshot();
    expect(new Map([...expected.keys()].map((id) => [id, org.managerOf(id)]))).toEqual(expected);
    expect(orgate(dir, ["audit", "verify"]).status).toBe(0);
  },
);

test("an overwrite by a writer that takes no lock is recorded as an outside edit", async () => {
  const { dir, admin } = await serveHome();
  await admin("PATCH", "/api/delegation/pairs", { add: [["ann", "cho"]] });
  write(dir, "config.toml", '[delegation]\npolicy = "department"\n');
  const newest = async () => (await admin("GET", "/api/history")).body.items[0];
  await expect
    .poll(newest, { timeout: 20_000 })
    .toMatchObject({ action: "outside_edit", edits: [{ entry: ["ann", "cho"], after: false }] });
});
