import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { replaceIn, sharedFiles } from "../support/home";
import { orgate } from "../support/processes";
import { serveHome } from "../support/serve-home";

/** However short this is, the lock is held until one save has given up on it. */
const LOCK_SECONDS = Number(process.env.LOCK_SECONDS ?? 0);
const LOCKS = LOCK_SECONDS > 0 ? ["org.toml.lock", "config.toml.lock", "locks/org-mutation.lock"] : ["org.toml.lock"];

/** Takes a lock as another program would. */
async function hold(path) {
  const holder = spawn("flock", [path, "sh", "-c", "echo held; read _"]);
  const release = () => holder.stdin.end();
  onTestFinished(release);
  await once(holder.stdout, "data");
  return release;
}

const question = (from, to) => ({
  subject: { type: "agent", id: from },
  action: { name: "delegate" },
  resource: { type: "agent", id: to },
});

test.for(LOCKS)(
  "while %s is held, saves are refused, questions are answered, and nothing is lost",
  { timeout: 120_000 + LOCK_SECONDS * 1000 },
  async (file) => {
    const { dir, admin } = await serveHome();
    const save = () => admin("PATCH", "/api/agents", { ids: ["ann", "cho"], department: "later" });
    const release = await hold(join(dir, file));
    const heldUntil = Date.now() + LOCK_SECONDS * 1000;
    // The holder's own edit, which decisions must follow at once and the history must get in the end.
    replaceIn(dir, "config.toml", "allow = [", 'allow = [["bob", "cho"],');
    const before = sharedFiles(dir);

    do {
      const saving = save();
      expect((await admin("GET", "/api/agents/ann")).body.department).toBe("sales");
      expect((await admin("GET", "/api/history")).status).toBe(200);
      expect((await admin("POST", "/access/v1/evaluation", question("bob", "cho"))).body.decision).toBe(true);
      expect((await admin("POST", "/access/v1/evaluation", question("ann", "cho"))).body.decision).toBe(false);
      expect(orgate(dir, ["check", "bob", "cho"]).status).toBe(0);
      const { status, body } = await saving;
      expect([status, body.error.code]).toEqual([503, "file_busy"]);
      // The server itself may be queueing for the lock, to record that edit, with an outer one in hand.
      expect(body.error.message).toMatch(/\.lock/);
    } while (Date.now() < heldUntil);
    expect(sharedFiles(dir)).toEqual(before);

    release();
    expect((await save()).status).toBe(200);
    expect((await admin("GET", "/api/history")).body.items).toMatchObject([
      { via: "api", edit_count: 2 },
      { via: "outside", edits: [{ entry: ["bob", "cho"] }] },
    ]);
    expect(orgate(dir, ["audit", "verify"]).status).toBe(0);
  },
);
