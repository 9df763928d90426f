import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { renderAgentFile } from "@/lib/home/agent-file";
import { renderOrgFile } from "@/lib/home/org-file";
import { SMALL_ORG, type TestOrg } from "./org";

/** Planted in every test home's config.toml. It must never be seen anywhere else. */
export const SECRET = "sk-planted-secret-4f9a";

export function temporaryFolder(): string {
  return mkdtempSync(join(tmpdir(), "orgate-test-"));
}

export function write(dir: string, file: string, content: string | Uint8Array): void {
  mkdirSync(dirname(join(dir, file)), { recursive: true });
  writeFileSync(join(dir, file), content);
}

export function read(dir: string, file: string): string {
  return readFileSync(join(dir, file), "utf8");
}

/** Edits a file as another program would. */
export function replaceIn(dir: string, file: string, from: string | RegExp, to: string): void {
  const before = read(dir, file);
  if (before.replace(from, to) === before) throw new Error(`${file} has no ${from}`);
  write(dir, file, before.replace(from, to));
}

/** The rows of a JSON Lines file, such as an audit log. */
export function readRows<Row = Record<string, unknown>>(dir: string, file: string): Row[] {
  return read(dir, file)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Row);
}

/** A home that DuDuClaw loads too. The caller removes it. */
export function writeHome(
  { agents, pairs = [], policy = "department" }: TestOrg = SMALL_ORG,
  dir = temporaryFolder(),
): string {
  const rows = new Map(agents.map(({ id, reports_to = "", department = "" }) => [id, { reports_to, department }]));
  for (const { id, display_name = id, role, status = "active" } of agents) {
    const text = renderAgentFile(id, { display_name, role }, rows.get(id)!)
      .replace('status = "active"', `status = "${status}"`)
      .replace("can_create_agents = false", "can_create_agents = true");
    write(dir, `agents/${id}/agent.toml`, text);
  }
  write(dir, "org.toml", renderOrgFile(rows));
  write(dir, ".org-seeded", "");
  const allow = pairs.map(([first, second]) => `  ["${first}", "${second}"],\n`).join("");
  const others = `[api]\nanthropic_api_key = "${SECRET}"\n\n[evolution]\nmax_silence_hours = 12.0\n`;
  write(
    dir,
    "config.toml",
    `# Kept by hand.\n[delegation]\npolicy = "${policy}"  # see the handbook\nallow = [\n${allow}]\n\n${others}`,
  );
  return dir;
}

/** The bytes of every file that Orgate shares with others, by name, to show that a refusal changed nothing. */
export function sharedFiles(dir: string): Record<string, string> {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const names = files.map((entry) => relative(dir, join(entry.parentPath, entry.name)));
  const shared = names.filter((name) => !/^orgate\/|\.(lock|jsonl)$/.test(name));
  return Object.fromEntries(shared.map((name) => [name, readFileSync(join(dir, name), "latin1")]));
}
