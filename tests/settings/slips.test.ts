import { expect, test } from "vitest";
import { createAgent } from "@/lib/operations/agents";
import { runDoctor } from "@/lib/operations/doctor";
import { assignWork, getDispatchStatus } from "@/lib/operations/work";
import { write } from "../support/home";
import { scene } from "../work/scene";

const FILE = "orgate/settings.toml";
const WORK = { agent_id: "bob", prompt: "Work" };

test.each([
  '["API_KEY=planted-value", "claude"]',
  '["claude --key planted-value"]',
  `[${JSON.stringify(process.execPath)}, "--api-key=planted-value"]`,
])("the runner %s gives no secret away when it fails", async (runner) => {
  const { dir, run, dispatch, item } = scene();
  write(dir, FILE, `runner = ${runner}`);
  const { id } = await run(assignWork, WORK);
  await dispatch();
  const told = [await item(id), await run(getDispatchStatus), await run(runDoctor)];
  expect(told[0].message).toMatch(/\w/);
  expect(JSON.stringify(told)).not.toContain("planted-value");
});

test("a slip elsewhere in the settings leaves a sender's limit in force", async () => {
  const { dir, run } = scene();
  write(dir, FILE, "max_waiting_per_sender = 1");
  await run(assignWork, WORK);
  write(dir, FILE, "max_waiting_per_sender = 1\nretention_dayz = 1");
  await expect(run(assignWork, WORK)).rejects.toMatchObject({ code: "too_many_waiting" });
});

test("settings for an id that is no agent's are reported, and so is their passing to a new agent", async () => {
  const { dir, run } = scene();
  write(dir, FILE, "[agents.dee]\nmax_concurrent = 4");
  expect((await run(runDoctor)).findings.map(({ code }) => code)).toContain("settings_for_nobody");
  expect((await run(createAgent, { id: "dee", dry_run: true })).notices).toMatchObject([
    { code: "settings_inherited" },
  ]);
});

test("doctor reports descriptions that do not parse", async () => {
  const { dir, run } = scene();
  write(dir, "orgate/descriptions.toml", "ann = ");
  expect((await run(runDoctor)).findings.map(({ code }) => code)).toContain("descriptions_unreadable");
});
