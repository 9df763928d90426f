import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type Database from "libsql";
import { CHAIN_START, hashLine } from "@/lib/audit/lines";
import { FILES } from "@/lib/files/paths";
import type { Edit } from "@/lib/policy/edits";
import { inserter, type Chance } from "./chance";

const [ENTRIES, REQUESTS, AUDIT_ROWS] = [50_000, 5000, 1_000_000];
const FILE_BYTES = 16 * 1024 * 1024;

/** Also writes the managers' requests. Gives the audit row of each entry. */
export function writeHistory(db: Database.Database, chance: Chance): object[] {
  const insertRequest = inserter(db, "requests");
  for (let index = 0; index < REQUESTS; index++) {
    const [at, { id, name }, agent] = [chance.time(index / REQUESTS), chance.person(), chance.agent()];
    const status = index >= REQUESTS - 10 ? "pending" : chance.weighted({ approved: 70, declined: 20, withdrawn: 10 });
    const asked = { operation: "createAgent", input: JSON.stringify({ id: `wanted-${index}`, reports_to: agent }) };
    const closing = status === "pending" ? { closed_at: null, closed_by: null } : { closed_at: at, closed_by: name };
    insertRequest({ at, requester_id: id, requester: name, agent, ...asked, note: "", status, ...closing });
  }

  const insert = inserter(db, "changes");
  return Array.from({ length: ENTRIES }, (_, index) => {
    const [at, actor] = [chance.time(index / ENTRIES), chance.person().name];
    const size = Number(chance.weighted({ 1: 90, 5: 9, 100: 1 }));
    const touched = [...new Set(Array.from({ length: size }, () => chance.agent()))];
    const edits = touched.map((id): Edit => ({
      type: "field",
      id,
      field: "department",
      before: `team-${index}`,
      after: `team-${index + 1}`,
    }));
    const action = size === 1 ? "update_agent" : "bulk_update";
    const change = {
      actor,
      via: "dashboard",
      action,
      gained: chance.below(50),
      lost: chance.below(50),
      edit_count: edits.length,
    };
    insert({ uid: chance.uuid(), at, role: "admin", ...change, conflicts: "[]", edits: JSON.stringify(edits) });
    const details = { ...change, change_id: index + 1, edits: edits.slice(0, 20), touched };
    return {
      timestamp: at,
      event_type: "org_changed",
      agent_id: size === 1 ? touched[0] : "",
      severity: "info",
      details,
    };
  });
}

export function writeLogs(dir: string, chance: Chance, events: object[]): void {
  writeChain(dir, FILES.securityAudit, events.length, (index) => events[index]!, Infinity);
  const calls = AUDIT_ROWS - events.length;
  const call = (index: number): object => {
    const success = chance.next() < 0.9;
    const { sender, target } = success ? chance.route() : { sender: chance.agent(), target: chance.agent() };
    const path_kind = chance.weighted({ send_to_agent: 55, tasks_create: 30, spawn_agent: 15 });
    return {
      timestamp: chance.time(index / calls),
      agent_id: sender,
      tool_name: success ? path_kind : "delegation_denied",
      params_summary: `${sender} -> ${target}`,
      success,
      target,
      reason: success ? "same_department" : "different_department",
      policy: "department",
      path_kind,
    };
  };
  writeChain(dir, FILES.toolCalls, calls, call, FILE_BYTES);
}

/** In files of about `fileBytes`, named as rotation names them. */
function writeChain(dir: string, log: string, rows: number, rowAt: (index: number) => object, fileBytes: number): void {
  let [text, hash] = ["", CHAIN_START];
  for (let index = 0; index < rows; index++) {
    const row = rowAt(index) as { timestamp: string };
    if (text.length > fileBytes) {
      writeFileSync(join(dir, `${log}.${row.timestamp.replaceAll(/[-:.]/g, "")}.old`), text, { mode: 0o600 });
      [text, hash] = ["", CHAIN_START];
    }
    const line = JSON.stringify({ _prev_hash: hash, ...row });
    [text, hash] = [`${text}${line}\n`, hashLine(line)];
  }
  writeFileSync(join(dir, log), text, { mode: 0o600 });
}
