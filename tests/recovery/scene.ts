import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { catchUp } from "@/lib/changes/catch-up";
import { createAgent, createGrant, createSchedule, createToken, assignWork } from "@/lib/operations";
import { actorForBearer } from "@/lib/operations/accounts/authenticate";
import { write } from "../support/home";
import { scene, shell } from "../work/scene";

export const GIT = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];

/** A home that Orgate has seen, with a runner. */
export async function seenHome(org) {
  const home = scene(org);
  const { dir, run, instance } = home;
  home.settings({ runner: shell("true") });
  await catchUp(instance);
  const git = (...args) => execFileSync("git", [...GIT, ...args], { cwd: dir, stdio: "pipe" });
  const all = (table) => instance.db.selectFrom(table).selectAll().execute();
  return {
    ...home,
    git,
    look: () => catchUp(instance),
    move: (from, to) => renameSync(join(dir, from), join(dir, to)),
    standing: (id) => instance.home.snapshot().standingOf(id),
    roleOf: (token) => actorForBearer(instance, `Bearer ${token}`).role,
    events: (type) => home.securityRows().filter((row) => row.event_type === type),
    held: () => Promise.all(["tokens", "grants", "schedules", "work"].map(all)),
    hire: (id) => run(createAgent, { id, reports_to: "sales-lead", department: "sales" }),
    commitAll() {
      write(dir, ".gitignore", "orgate/orgate.db*\norgate/journal.json\nlocks/\n*.lock\n*.jsonl*\nidentity.key\n");
      git("init", "-q");
      git("add", "-A");
      git("commit", "-qm", "The home");
    },
    /** Gives an agent a token, a grant, a schedule and queued work. Returns the token. */
    async equip(agent) {
      const expires = new Date(Date.now() + 86_400_000).toISOString();
      await run(createGrant, {
        delegator: "sales-lead",
        delegate: agent,
        actions: ["read"],
        resource_scope: { type: "Project", id: "docs" },
        expires,
      });
      await run(createSchedule, { name: "Yearly", cron: "0 0 1 1 *", task: "Report", agent_id: agent });
      await run(assignWork, { agent_id: agent, prompt: "Work" });
      return (await run(createToken, { name: agent, role: "agent", agent })).token;
    },
  };
}
