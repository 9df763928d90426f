import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceIn, write } from "../support/home";

export const addRow = (dir, id, reports_to = "", department = "") =>
  appendFileSync(
    join(dir, "org.toml"),
    `\n[agents.${id}]\nreports_to = "${reports_to}"\ndepartment = "${department}"\n`,
  );

export const setMirror = (dir, id, field, value) =>
  replaceIn(dir, `agents/${id}/agent.toml`, new RegExp(`${field} = .*`), `${field} = "${value}"`);

/** Moves an agent in both files, so that no drift comes of it. */
export function place(dir, id, field, value) {
  replaceIn(dir, "org.toml", new RegExp(`(\\[agents.${id}\\][^[]*${field} = ).*`), `$1"${value}"`);
  setMirror(dir, id, field, value);
}

export const addFolder = (dir, id, reports_to = "", department = "") =>
  write(dir, `agents/${id}/agent.toml`, `[agent]\nreports_to = "${reports_to}"\ndepartment = "${department}"\n`);

const config = (from, to) => (dir) => replaceIn(dir, "config.toml", from, to);

/** Each is planted in the small org, and must cause its one finding. `repairs` is how many ways to mend it are offered. */
export const FAULTS = [
  { code: "org_missing", severity: "error", repairs: 2, plant: (dir) => rmSync(join(dir, "org.toml")) },
  { code: "org_unreadable", severity: "error", repairs: 2, plant: (dir) => write(dir, "org.toml", "[agents") },
  { code: "org_unreadable", severity: "error", plant: (dir) => replaceIn(dir, "org.toml", "schema = 1", "schema = 2") },
  { code: "config_unreadable", severity: "error", plant: config('anthropic_api_key = "', "anthropic_api_key = ") },
  { code: "unknown_policy", severity: "error", repairs: 1, plant: config('"department"', '"heirarchy"') },
  { code: "unknown_policy", severity: "error", plant: config('"department"', '"opne"') },
  { code: "open_policy", severity: "warning", repairs: 1, plant: config('"department"', '"open"') },
  { code: "soft_identity", severity: "warning", repairs: 1, plant: config("token = true", "token = false") },
  { code: "soft_identity", severity: "info", repairs: 1, plant: config("require_identity_token = true", "") },
  { code: "malformed_pair", severity: "warning", repairs: 1, plant: config("allow = [", 'allow = [["ann"],') },
  {
    code: "malformed_pair",
    severity: "warning",
    repairs: 1,
    plant: config("allow = [", 'allow_one_way = "ann"\nallow = ['),
  },
  {
    code: "unknown_pair_member",
    severity: "warning",
    agents: ["gone"],
    repairs: 1,
    plant: config("allow = [", 'allow_one_way = [["gone", "bob"]]\nallow = [["ann", "gone"],'),
  },
  {
    code: "drift",
    severity: "warning",
    agents: ["bob"],
    repairs: 2,
    plant: (dir) => setMirror(dir, "bob", "reports_to", "ceo"),
  },
  {
    code: "unregistered",
    severity: "error",
    agents: ["newcomer"],
    repairs: 1,
    plant: (dir) => addFolder(dir, "newcomer", "ann"),
  },
  {
    code: "unregistered",
    severity: "error",
    agents: ["bare"],
    repairs: 1,
    plant: (dir) => write(dir, "agents/bare/notes.md", ""),
  },
  {
    code: "dangling_manager",
    severity: "error",
    agents: ["ops-lead"],
    repairs: 1,
    plant: (dir) => place(dir, "ops-lead", "reports_to", "gone"),
  },
  {
    code: "cycle",
    severity: "error",
    agents: ["sales-lead", "ann"],
    repairs: 1,
    plant: (dir) => place(dir, "sales-lead", "reports_to", "ann"),
  },
  {
    code: "cycle",
    severity: "error",
    agents: ["bob"],
    repairs: 1,
    plant: (dir) => place(dir, "bob", "reports_to", "bob"),
  },
  {
    code: "chain_too_deep",
    severity: "warning",
    agents: ["level-21"],
    plant(dir) {
      for (let level = 1; level <= 21; level++) addRow(dir, `level-${level}`, level > 1 ? `level-${level - 1}` : "ceo");
    },
  },
  { code: "reserved_id", severity: "error", agents: ["Cron"], plant: (dir) => addRow(dir, "Cron", "ceo") },
  { code: "reserved_id", severity: "error", agents: ["__proto__"], plant: (dir) => addRow(dir, "__proto__", "ceo") },
  {
    code: "lookalike_department",
    severity: "warning",
    agents: ["bob"],
    repairs: 1,
    plant: (dir) => place(dir, "bob", "department", "Sales"),
  },
  {
    code: "duplicate_name",
    severity: "warning",
    agents: ["ann", "bob"],
    plant: (dir) => setMirror(dir, "bob", "display_name", "ＡＮＮ"),
  },
  {
    code: "agent_unreadable",
    severity: "error",
    agents: ["bob"],
    plant: (dir) => write(dir, "agents/bob/agent.toml", "[agent"),
  },
  { code: "invalid_id", severity: "warning", plant: (dir) => addRow(dir, '"two words"') },
  { code: "invalid_id", severity: "warning", plant: (dir) => addFolder(dir, "two words") },
  { code: "pending_change", severity: "warning", plant: (dir) => write(dir, "orgate/journal.json", '{"steps":[]}') },
  { code: "pending_change", severity: "error", plant: (dir) => write(dir, "orgate/journal.json", "{") },
];
