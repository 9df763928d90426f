import { LIMITS } from "@/lib/common/limits";
import { quote, type Text } from "@/lib/common/text";
import type { Finding } from "@/lib/core/finding";
import { FILES } from "@/lib/files/paths";
import { CONFIG_PATHS, type ConfigFile } from "@/lib/home/config-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { suggestPolicy } from "@/lib/policy/explain";
import { PAIR_LISTS, readPair, type Json } from "@/lib/policy/rules";

const error = (code: string, text: Text, advice: Text): Finding => ({
  code,
  severity: "error",
  agents: [],
  text,
  advice,
});
const warning = (code: string, text: Text, advice: Text, agents: string[] = []): Finding => ({
  code,
  severity: "warning",
  agents,
  text,
  advice,
});
const show = (written: Json): string => JSON.stringify(written).slice(0, 200);

/** What is wrong with the two files that decisions rest on. The status panel and doctor both show these. */
export function configFindings(snapshot: Snapshot): Finding[] {
  const { configFile, orgFile } = snapshot;
  const findings = configFile.problem
    ? [error("config_unreadable", configFile.problem.text, advice.repairConfig)]
    : [...settingFindings(snapshot, configFile.value), ...pairFindings(snapshot, configFile.value)];
  if (orgFile.problem) {
    const { code, text } = orgFile.problem;
    findings.unshift(error(code === "org_missing" ? code : "org_unreadable", text, advice.repairOrg));
  }
  return findings;
}

function* settingFindings({ rules, orgFile }: Snapshot, { config, otherKeys }: ConfigFile): Generator<Finding> {
  if (rules.policy === null) yield error("unknown_policy", words.unknownPolicy(config.policy), advice.choosePolicy);
  if (rules.policy === "open") yield warning("open_policy", words.open, advice.closePolicy);
  if (rules.policy === "none") yield warning("delegation_disabled", words.none, advice.choosePolicy);
  if (!rules.strictIdentity) yield warning("soft_identity", words.soft, REQUIRE_TOKENS);
  for (const key of ["require_identity_token", "a2a_trusted"] as const) {
    if (config[key] !== null && typeof config[key] !== "boolean")
      yield warning("invalid_setting", words.notBoolean(key, config[key]), advice.writeBoolean);
  }
  for (const key of otherKeys) yield warning("unknown_key", words.otherKey(FILES.config, key), advice.checkSpelling);
  for (const key of orgFile.value?.otherKeys().slice(0, 10) ?? [])
    yield warning("unknown_key", words.otherKey(FILES.org, key), advice.checkSpelling);
}

function* pairFindings(snapshot: Snapshot, { config }: ConfigFile): Generator<Finding> {
  const { allow, allow_one_way } = snapshot.rules;
  for (const list of PAIR_LISTS) {
    for (const entry of config[list]) {
      if (!readPair(entry)) yield warning("malformed_pair", words.malformed(list, entry), advice.removeEntry);
    }
  }
  // Without org.toml it cannot be told who exists.
  for (const id of snapshot.org ? new Set([...allow, ...allow_one_way].flat()) : []) {
    if (snapshot.standingOf(id) === "missing")
      yield warning("unknown_pair_member", words.unknownMember(id), advice.removeEntry, [id]);
  }
  if (allow.length > LIMITS.pairs) yield warning("too_many_pairs", words.tooMany(allow.length), advice.removePairs);
}

const words = {
  unknownPolicy: (written: Json): Text => {
    const guess = typeof written === "string" ? suggestPolicy(written) : undefined;
    return {
      en: `The policy ${show(written)} is not a known one, so no employee may delegate.${guess ? ` Did you mean "${guess}"?` : ""}`,
      zh: `無法辨識政策 ${show(written)}，所有 AI 員工都不能委派。${guess ? `是否應為 "${guess}"？` : ""}`,
    };
  },
  open: {
    en: "The policy is open: any employee may delegate to any other.",
    zh: "目前的政策是完全開放：任何 AI 員工都能委派給任何人。",
  },
  none: {
    en: "The policy is none: no employee may delegate. DuDuClaw before 1.82 reads it as department.",
    zh: "目前的政策是 none：所有 AI 員工都不能委派。1.82 之前的 DuDuClaw 會把它當成 department。",
  },
  soft: {
    en: "Identity is soft: an agent can claim to be another without a token.",
    zh: "身分驗證為寬鬆模式：AI 員工不需權杖就能冒用他人的身分。",
  },
  notBoolean: (key: "require_identity_token" | "a2a_trusted", written: Json): Text => {
    const [name, taken] = [CONFIG_PATHS[key].join("."), key === "require_identity_token"];
    return {
      en: `${name} is ${show(written)}, but must be true or false with no quotes. It counts as ${taken}.`,
      zh: `${name} 的值是 ${show(written)}，但必須是不加引號的 true 或 false，目前視為 ${taken}。`,
    };
  },
  otherKey: (file: string, key: string): Text => ({
    en: `${file} has ${key}, which Orgate keeps but does not evaluate.`,
    zh: `${file} 中有 ${key} 這個設定，Orgate 會保留它，但不會採用。`,
  }),
  malformed: (list: string, entry: Json): Text => ({
    en: `${list} holds ${show(entry)}, which is not two different ids, so it is skipped.`,
    zh: `${list} 中的 ${show(entry)} 不是兩個不同的 ID，已略過。`,
  }),
  unknownMember: (id: string): Text => ({
    en: `A pair names ${quote(id)}, which is no employee's id.`,
    zh: `配對清單中的 ${quote(id)} 不是任何 AI 員工的 ID。`,
  }),
  tooMany: (pairs: number): Text => ({
    en: `There are ${pairs} pairs. All of them count, but a saved list holds at most ${LIMITS.pairs}.`,
    zh: `目前有 ${pairs} 組配對，全部有效，但儲存時最多只能有 ${LIMITS.pairs} 組。`,
  }),
};

export const REQUIRE_TOKENS: Text = {
  en: "Require tokens on the Doctor or Delegation page, which signs every employee first.",
  zh: "請在「健康檢查」或「委派權限」頁面改為要求權杖，Orgate 會先為所有 AI 員工簽發權杖。",
};

const advice = {
  repairConfig: { en: "Correct config.toml in an editor.", zh: "請用編輯器修正 config.toml。" },
  repairOrg: {
    en: "Correct org.toml, or restore its last good state.",
    zh: "請修正 org.toml，或還原到最後一次完好的狀態。",
  },
  choosePolicy: { en: "Choose a policy on the delegation page.", zh: "請在「委派權限」頁面選擇政策。" },
  closePolicy: {
    en: "Switch to department, and list the exceptions as pairs.",
    zh: "請改用「同部門」政策，並把例外設為配對。",
  },
  checkSpelling: { en: "Check its spelling.", zh: "請檢查拼字是否正確。" },
  writeBoolean: { en: "Write true or false, with no quotes.", zh: "請填入 true 或 false，不要加引號。" },
  removeEntry: { en: "Correct or remove that entry.", zh: "請修正或移除該項目。" },
  removePairs: { en: "Remove the pairs that are not needed.", zh: "請移除不需要的配對。" },
};
