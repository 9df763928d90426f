import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { countAllowed } from "@/lib/audit/count-allowed";
import { Tally } from "@/lib/audit/tally";
import { getDenials } from "@/lib/operations/audit";
import { createSchedule } from "@/lib/operations/schedules";
import { assignWork } from "@/lib/operations/work";
import { agentActor } from "../support/context";
import { write } from "../support/home";
import { apiClient, createToken, orgate, startServer } from "../support/processes";
import { eventually, scene, shell } from "../work/scene";
import { appendRows, gatewayCall, TOOLS } from "./rows";

const routesIn = async (instance) =>
  (await new Tally(instance).read((tally) => tally.routes()))
    .map(({ sender, target, allowed, denied }) => `${sender} ${target} ${allowed} ${denied}`)
    .sort();

test("a server's answers reach other processes, up to its last, and questions are not counted", async () => {
  const { dir, instance } = scene();
  const server = await startServer(dir);
  onTestFinished(() => server.stop());
  const api = apiClient(server.url, createToken(dir, "admin"));
  const [subject, action] = [{ type: "agent", id: "ann" }, { name: "delegate" }];
  const to = (id) => ({ subject, action, resource: { type: "agent", id } });

  await api("POST", "/access/v1/evaluations", { evaluations: [to("bob"), to("bob"), to("cho")] });
  expect((await api("POST", "/access/v1/search/resource", to(undefined))).status).toBe(200);
  expect(orgate(dir, ["check", "ann", "bob"]).status).toBe(0);
  await eventually(() => routesIn(instance)).toEqual(["ann bob 2 0", "ann cho 0 1"]);
  await api("POST", "/access/v1/evaluation", to("bob"));
  await server.stop();
  expect(await routesIn(instance)).toEqual(["ann bob 3 0", "ann cho 0 1"]);
});

test("counts that were stored just before a crash are not stored again", async () => {
  const { dir, instance, run } = scene();
  await run(getDenials);
  const name = "orgate/counts/left.json";
  for (let round = 0; round < 2; round++) {
    write(dir, name, JSON.stringify([[Math.floor(Date.now() / 86_400_000), "ann", "bob", 5]]));
    expect(await routesIn(instance)).toEqual(["ann bob 5 0"]);
  }
  write(dir, "orgate/counts/empty.json", "");
  countAllowed(dir, { sender: "ann", target: "bob" });
  expect(await routesIn(instance)).toEqual(["ann bob 6 0"]);
  expect(readdirSync(join(dir, "orgate/counts"))).toEqual([]);
});

test("bus lines and firings count as they start, and nothing counts twice", async () => {
  const { dir, instance, run, settings, dispatch } = scene();
  settings({ runner: shell("true"), take_bus_queue: true });
  await run(createSchedule, { cron: "0 9 1 1 *", task: "Count", agent_id: "bob" }, agentActor("ann"));
  expect(await routesIn(instance)).toEqual([]);
  await instance.db
    .updateTable("schedules")
    .set({ next_at: new Date(0).toISOString() })
    .execute();

  const line = (message_id, sender_agent, agent_id) => ({
    type: "agent_message",
    message_id,
    sender_agent,
    agent_id,
    payload: "Go",
  });
  appendRows(dir, "bus_queue.jsonl", [line("1", "bob", "ann"), line("2", "ceo", "cho"), line("3", "ann", "cho")]);
  appendRows(dir, TOOLS, [gatewayCall("ceo", "spawn_agent", { agent_id: "cho" })]);
  await run(assignWork, { agent_id: "intern", prompt: "Go" });
  await dispatch();
  expect(await routesIn(instance)).toEqual([
    "ann bob 1 0",
    "ann cho 0 1",
    "bob ann 1 0",
    "ceo cho 1 0",
    "dashboard intern 1 0",
  ]);
});
