import { PAIR_LISTS, type Config, type Json, type PairList, type Setting } from "@/lib/policy/rules";
import { FILES } from "./paths";
import { fileRefusals } from "./refusals";
import { toJson } from "./toml/json";
import { isTable, parseToml, valueAt } from "./toml/parse";

export const CONFIG_PATHS: Record<Setting | PairList, [string, string]> = {
  policy: ["delegation", "policy"],
  allow: ["delegation", "allow"],
  allow_one_way: ["delegation", "allow_one_way"],
  require_identity_token: ["delegation", "require_identity_token"],
  a2a_trusted: ["acp", "trusted"],
};

/** The rest of config.toml holds secrets, and none of it is kept here. */
export type ConfigFile = {
  config: Config;
  /** Keys of `[delegation]` that Orgate does not evaluate. */ otherKeys: string[];
};

export function readConfigFile(text: string | null): ConfigFile {
  const table = parseToml(FILES.config, text ?? "");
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
    otherKeys: Object.keys(delegation).filter((key) => key === "a2a_trusted" || !Object.hasOwn(CONFIG_PATHS, key)),
  };
}

/** A list that is no array counts as one malformed entry. */
export function entriesOf(written: Json): Json[] {
  return written === null ? [] : Array.isArray(written) ? written : [written];
}
