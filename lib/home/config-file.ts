import { distance } from "fastest-levenshtein";
import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { PAIR_LISTS, type Config, type Json, type PairList, type Setting } from "@/lib/policy/rules";
import { toJson } from "@/lib/toml/json";
import { isTable, valueAt, type Table } from "@/lib/toml/parse";
import { renderKey } from "@/lib/toml/render";
import { outlineOf, parseWhole, type ReadExpected } from "./outline";

export const CONFIG_PATHS: Record<Setting | PairList, [string, string]> = {
  policy: ["delegation", "policy"],
  allow: ["delegation", "allow"],
  allow_one_way: ["delegation", "allow_one_way"],
  require_identity_token: ["delegation", "require_identity_token"],
  a2a_trusted: ["acp", "trusted"],
};

const DELEGATION_KEYS = new Set(
  Object.values(CONFIG_PATHS).flatMap(([table, key]) => (table === "delegation" ? [key] : [])),
);

/** The rest of config.toml holds secrets, and none of it is kept here. */
export type ConfigFile = {
  config: Config;
  /** Keys of `[delegation]` that Orgate does not evaluate, and misspellings of that table itself. */
  otherKeys: string[];
};

export const readConfigFile: ReadExpected<ConfigFile> = (text, expected) => {
  const table = parseWhole(FILES.config, text, expected);
  // The other settings are strictest when absent.
  const limits = valueAt(table, CONFIG_PATHS.policy) === undefined ? [] : [CONFIG_PATHS.policy];
  return { value: configIn(table), outline: outlineOf(table, limits) };
};

function configIn(table: Table): ConfigFile {
  const delegation = table.delegation ?? {};
  if (!isTable(delegation)) throw fileRefusals.file_value({ file: FILES.config, key: "delegation", expected: "table" });
  const written = (key: Setting | PairList): Json => toJson(valueAt(table, CONFIG_PATHS[key]));
  const [allow = [], allow_one_way = []] = PAIR_LISTS.map((list) => entriesOf(written(list)));
  return {
    config: {
      policy: written("policy"),
      require_identity_token: written("require_identity_token"),
      a2a_trusted: written("a2a_trusted"),
      allow,
      allow_one_way,
    },
    otherKeys: [
      ...Object.keys(table)
        .filter((key) => key !== "delegation" && distance(key.toLowerCase(), "delegation") <= 2)
        .map((key) => renderKey([key])),
      ...Object.keys(delegation)
        .filter((key) => !DELEGATION_KEYS.has(key))
        .map((key) => renderKey(["delegation", key])),
    ],
  };
}

/** A list that is no array counts as one malformed entry. */
export function entriesOf(written: Json): Json[] {
  return written === null ? [] : Array.isArray(written) ? written : [written];
}
