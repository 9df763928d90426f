import { execFile } from "node:child_process";
import { appendFileSync, cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { Home } from "@/lib/home/home";
import { assignWork, getRecovery } from "@/lib/operations";
import { decide } from "@/lib/policy/decide";
import { read, replaceIn, temporaryFolder, write } from "../support/home";
import { SMALL_ORG } from "../support/org";
import { serveHome } from "../support/serve-home";
import { eventually } from "../work/scene";
import { seenHome } from "./scene";

/** One for each file: the policy, a pause, a pause on one branch only, a permission and a forbid. */
const DENIED = [
  ["ann", "bob"],
  ["ops-lead", "cho"],
  ["sales-lead", "dee"],
  ["bob", "sales-lead"],
  ["ceo", "intern"],
];
const FILES = ["config.toml", "org.toml", "agents/cho/agent.toml", "agents/bob/agent.toml", "orgate/policies.cedar"];
const CHURN = {
  "git checkouts": "for i in $(seq 100); do git checkout -q other && git checkout -q - || exit 1; sleep 0.02; done",
  cps: 'for i in $(seq 200); do cp -R "$1"/. . || exit 1; sleep 0.01; done',
};

test.for(Object.keys(CHURN))("200 %s over the home allow nothing wrongly, and lose nothing", async (kind) => {
  const home = await seenHome({ ...SMALL_ORG, policy: "hierarchy" });
  const { dir, git, run } = home;
  write(dir, "orgate/policies.cedar", 'forbid(principal == Agent::"ceo", action, resource == Agent::"intern");\n');
  replaceIn(dir, "agents/bob/agent.toml", "can_send_cross_agent = true", "can_send_cross_agent = false");
  await run(assignWork, { agent_id: "cho", prompt: "Work" });
  home.setStatus("cho", "paused");
  home.commitAll();
  git("branch", "other");

  await home.hire("dee");
  const token = await home.equip("dee");
  home.setStatus("dee", "paused");
  for (const file of FILES) appendFileSync(join(dir, file), "\n");
  git("add", "-A");
  git("commit", "-qm", "Hire dee");
  const copy = temporaryFolder();
  onTestFinished(() => rmSync(copy, { recursive: true }));
  for (const file of [...FILES, "agents"]) cpSync(join(dir, file), join(copy, file), { recursive: true });

  const { admin } = await serveHome(undefined, dir);
  const [held, texts] = [await home.held(), FILES.map((file) => read(dir, file))];
  const tally = { decisions: 0, inGap: 0, wrong: [] };
  let done = false;
  async function stream(ask) {
    for (; !done; await breathe()) {
      for (const [from, to] of DENIED) {
        const { allowed, reason } = await ask(from, to);
        tally.decisions++;
        if (reason.endsWith("_unavailable")) tally.inGap++;
        if (allowed) tally.wrong.push([from, to, reason]);
      }
    }
  }
  await Promise.all([
    promisify(execFile)("sh", ["-c", CHURN[kind], "sh", copy], { cwd: dir }).finally(() => (done = true)),
    stream(async (from, to) => (await admin("GET", `/api/check?from=${from}&to=${to}`)).body),
    stream((from, to) => decide(home.instance.home.snapshot(), from, to)),
    stream((from, to) => decide(new Home(dir).snapshot(), from, to)),
  ]);
  console.log(kind, tally);
  expect(tally.wrong).toEqual([]);

  await eventually(() => run(getRecovery)).toEqual({ files: [], agents: [] });
  expect([await home.held(), FILES.map((file) => read(dir, file))]).toEqual([held, texts]);
  await home.look();
  home.setStatus("dee", "active");
  expect(home.roleOf(token)).toBe("agent");
});
