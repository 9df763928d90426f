import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { lineageOf } from "@/lib/operations/work/lineage";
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
  const lineage = (agent) => lineageOf({ runtime: { store }, actor: agentActor(agent) });
  expect(lineage("lately")).toMatchObject({ depth: 0, by_autopilot: 1 });
  expect(lineage("long-ago")).toMatchObject({ depth: 0, by_autopilot: 0 });
  store.close();
});
