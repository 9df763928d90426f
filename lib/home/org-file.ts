import { lazy } from "@/lib/common/collections";
import { LIMITS } from "@/lib/common/limits";
import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { isAgentId } from "@/lib/policy/ids";
import { Org, PLACEMENT_FIELDS, type Row, type Rows } from "@/lib/policy/org";
import { isTable, parseToml, type Table } from "@/lib/toml/parse";
import { renderKey, renderTable } from "@/lib/toml/render";

export type OrgFile = {
  org: Org;
  /** Null before the first start. */
  text: string | null;
  /** Keys of `[agents]` that cannot be ids. Their rows count for nothing. */
  invalidIds: string[];
  /** The first row that leaves out `reports_to` or `department`. */
  firstAbsentKey?: [id: string, key: string];
  /** Keys that Orgate does not evaluate, such as a misspelled `reports_to`. */
  otherKeys: () => string[];
  /** Those of one row, with their values. */
  othersIn: (id: string) => [key: string, value: unknown][];
};

export function readOrgFile(text: string | null): OrgFile {
  const { schema = 1, agents = {}, ...rest } = parseToml(FILES.org, text ?? "");
  if (typeof schema !== "number" && typeof schema !== "bigint") throw wrongType(["schema"], "integer");
  if (schema > 1) throw fileRefusals.org_schema({ schema: String(schema) });
  if (!isTable(agents)) throw wrongType(["agents"], "table");

  const rows = new Map<string, Row>();
  const invalidIds: string[] = [];
  let firstAbsentKey: OrgFile["firstAbsentKey"];
  for (const id of Object.keys(agents)) {
    const written = agents[id];
    if (!isTable(written)) throw wrongType(["agents", id], "table");
    if (isAgentId(id)) rows.set(id, readRow(id, written));
    else invalidIds.push(id);
    for (const key of PLACEMENT_FIELDS) if (written[key] === undefined) firstAbsentKey ??= [id, key];
  }
  if (rows.size > LIMITS.agents) throw fileRefusals.too_many_agents({ limit: LIMITS.agents });
  const othersIn: OrgFile["othersIn"] = (id) =>
    Object.entries(agents[id] ?? {}).filter(([key]) => !Object.hasOwn(rows.get(id) ?? {}, key));
  const otherKeys = lazy(() => [
    ...Object.keys(rest).map((key) => renderKey([key])),
    ...[...rows.keys()].flatMap((id) => othersIn(id).map(([key]) => renderKey(["agents", id, key]))),
  ]);
  return { org: new Org(rows), text, invalidIds, firstAbsentKey, otherKeys, othersIn };
}

function readRow(id: string, { reports_to = "", department = "", display_name }: Table): Row {
  const row: Row = {
    reports_to: asText(id, "reports_to", reports_to),
    department: asText(id, "department", department),
  };
  if (display_name !== undefined) row.display_name = asText(id, "display_name", display_name);
  return row;
}

function asText(id: string, key: keyof Row, value: unknown): string {
  if (typeof value !== "string") throw wrongType(["agents", id, key], "string");
  return value;
}

function wrongType(path: string[], expected: string): Error {
  return fileRefusals.file_value({ file: FILES.org, key: renderKey(path), expected });
}

export function renderOrgFile(rows: Rows): string {
  const tables = [...rows].map(([id, row]) => renderTable(["agents", id], Object.entries(row)));
  return ["schema = 1\n", ...tables].join("\n");
}
