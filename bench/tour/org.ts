import { rmSync } from "node:fs";
import { join } from "node:path";
import { renderAgentFile } from "@/lib/home/agent-file";
import { Home } from "@/lib/home/home";
import { UNPLACED } from "@/lib/policy/org";
import { replaceIn, write } from "@/tests/support/home";
import { OTHER, REPORT, TOP, type Scene } from "./scene";

export async function changeAgents({ admin, manager, round }: Scene): Promise<void> {
  const id = `hire-${round}`;
  await admin("POST /api/agents", { id, reports_to: REPORT, department: `new-${round}` });
  await admin("POST /api/departments/rename", { from: `new-${round}`, to: `renamed-${round}` });
  for (const [person, reports_to] of [
    [manager, TOP],
    [admin, REPORT],
  ] as const) {
    const { revision } = await admin("GET /api/agents/{id}", { id });
    await person("PATCH /api/agents/{id}", { id, reports_to, revision });
  }
  const { change_id } = await admin("PATCH /api/agents", { ids: [id, OTHER], department: `moved-${round}` });
  await admin("GET /api/history/{id}", { id: change_id });
  await admin("POST /api/history/{id}/undo", { id: change_id });
  const { revision } = await admin("GET /api/agents/{id}", { id });
  await admin("DELETE /api/agents/{id}", { id, revision });
}

/** Each round removes another of the first agents, which in a year-old home have a past. */
export async function retire({ admin, dir, round }: Scene): Promise<void> {
  const id = `agent-${19 - round}`;
  const ids = [...new Home(dir).snapshot().requireOrg().rows].flatMap(([one, row]) =>
    row.reports_to === id ? one : [],
  );
  if (ids.length > 0) await admin("PATCH /api/agents (a whole team)", { ids, reports_to: TOP });
  const { revision } = await admin("GET /api/agents/{id}", { id });
  await admin("DELETE /api/agents/{id} (with a past)", { id, revision });
}

export async function changeRules({ admin, round }: Scene): Promise<void> {
  const { allow } = await admin("GET /api/delegation");
  await admin("PATCH /api/delegation/pairs", { remove: [allow[0]] });
  await admin("PUT /api/delegation", { allow, revision: (await admin("GET /api/delegation")).revision });
  for (const a2a_trusted of [false, true]) {
    const { status } = await admin("GET /api/delegation");
    await admin("PUT /api/delegation/settings", { a2a_trusted, revision: status.revision });
  }

  const { revision } = await admin("GET /api/settings");
  await admin("PATCH /api/settings", { revision, changes: [{ path: ["max_concurrent_runs"], value: 5 + round }] });

  const [from, to] = [TOP, OTHER].map((name) => ({ type: "agent", name }));
  const rule = await admin("POST /api/guardrails", { kind: "always", from, to });
  await admin("PUT /api/guardrails/{id}", { id: rule.id, revision: rule.revision, kind: "always", from: to, to: from });
  await admin("GET /api/guardrails");
  await admin("DELETE /api/guardrails/{id}", { id: rule.id });
}

export async function request({ admin, manager, round }: Scene): Promise<void> {
  for (const [person, answer] of [
    [admin, "approve"],
    [admin, "decline"],
    [manager, "withdraw"],
  ] as const) {
    const { id } = await manager("POST /api/requests", {
      operation: "createAgent",
      input: { id: `${answer}-${round}` },
    });
    await person("GET /api/requests");
    await person(`POST /api/requests/{id}/${answer}`, answer === "decline" ? { id, note: "Not now" } : { id });
  }
}

export async function bringIn({ admin, round }: Scene): Promise<void> {
  const everyone: string = await admin("GET /api/org/export");
  await admin("POST /api/org/import", new Blob([everyone.replace(/Analyst 4\b[^,]*/, `Analyst 4 (${round})`)]));
  await admin("GET /api/org/import/progress");
  await admin("GET /api/teams");
  const front_desk = `desk-${round}`;
  await admin("POST /api/teams/read", new Blob([`industry = "retail"\n[front_desk]\nname = "${front_desk}"\n`]));
  await admin("POST /api/teams", { industry: "retail", front_desk: { name: front_desk }, reports_to: TOP });
  await admin("POST /api/teams/{front_desk}/members", { front_desk, name: `clerk-${round}` });
}

/** Each fault is made by hand, as another program would, and then mended. */
export async function mend({ admin, dir, round }: Scene): Promise<void> {
  const id = `stray-${round}`;
  write(dir, `agents/${id}/agent.toml`, renderAgentFile(id, { display_name: id }, UNPLACED));
  await admin("POST /api/agents/{id}/adopt", { id });
  replaceIn(dir, `agents/${id}/agent.toml`, 'department = ""', 'department = "strays"');
  await admin("POST /api/org/sync", { keep: "mirror" });
  replaceIn(dir, "config.toml", "allow = [", `allow = [["${id}", "gone"],`);
  await admin("POST /api/delegation/prune", { member: "gone" });
  rmSync(join(dir, "org.toml"));
  await admin("POST /api/org/restore");
}
