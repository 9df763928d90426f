import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { lineageOf } from "@/lib/gate/lineage";
import { Store } from "@/lib/store/store";
import { agentActor } from "../support/context";
import { temporaryFolder } from "../support/home";

test("an agent that 0.1.0 marked as doing a rule's work stays marked for the rest of its hour", () => {
  const dir = temporaryFolder();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  execFileSync("tar", ["-xzf", join(import.meta.dirname, "../fixtures/releases/0.1.0.tgz"), "-C", dir]);
  const released = new Database(join(dir, "orgate/orgate.db"));
  const mark = released.prepare("insert into autopilot_marks values (?, ?)");
  mark.run(["lately", new Date().toISOString()]);
  mark.run(["long-ago", "2020-01-01T00:00:00.000Z"]);
  released.close();

  const store = new Store(dir);
  const lineage = (agent) => lineageOf({ instance: { store }, actor: agentActor(agent) });
  expect(lineage("lately")).toMatchObject({ depth: 0, by_autopilot: 1 });
  expect(lineage("long-ago")).toMatchObject({ depth: 0, by_autopilot: 0 });
  store.close();
});

test("plans of 0.2.0 keep their makers, and an account made later under the same name gains none", () => {
  const dir = temporaryFolder();
  onTestFinished(() => rmSync(dir, { recursive: true }));
  execFileSync("tar", ["-xzf", join(import.meta.dirname, "../fixtures/releases/0.2.0.tgz"), "-C", dir]);
  const released = new Database(join(dir, "orgate/orgate.db"));
  const { id: account, email } = released.prepare("select id, email from user").get([]);
  const plan = released.prepare("insert into plans values (null, ?, 'g', ?, 'running', ?)");
  const step = released.prepare(`insert into work
    (id, source, source_id, step, sender, target, prompt, depth, by_autopilot, created_by, state, created_at)
    values (?1, 'plan', ?1, 1, ?2, 'bob', 'p', 1, 0, ?3, 'queued', ?4)`);
  for (const [id, sender, name, at] of [
    ["old-1", "dashboard", email, "2999-01-01T00:00:00.000Z"],
    ["old-2", "dashboard", email, "2001-01-01T00:00:00.000Z"],
    ["old-3", "ann", "ann", "2999-01-01T00:00:00.000Z"],
  ]) {
    plan.run([id, sender, at]);
    step.run([id, sender, name, at]);
  }
  released.close();

  const store = new Store(dir);
  for (const table of ["plans", "work"])
    expect(store.statement(`select owner, owner_name from ${table} where id like 'old-%' order by id`).all([])).toEqual(
      [
        { owner: account, owner_name: email },
        { owner: null, owner_name: email },
        { owner: null, owner_name: null },
      ],
    );
  store.close();
});
