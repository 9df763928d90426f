import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";
import type { Check, Finding, Repair } from "@/lib/core/finding";
import { attempt } from "@/lib/files/watched";
import { inspect, locationsOf, type Connection } from "@/lib/home/connect/connection";
import { readIdentityKey } from "@/lib/home/identity";
import { GAPS, hasGap, type Gap } from "@/lib/operations/connect/connect-agent";
import { connectableAgents, forEachAgent } from "@/lib/operations/connect/each-agent";

type Kind = Pick<Finding, "code" | "severity" | "advice"> & { text: (agents: number) => Text };

export const checkGuards: Check = async ({ dir }, snapshot) => {
  const { value: key = null, problem } = attempt(() => readIdentityKey(dir));
  const connections: Connection[] = [];
  await forEachAgent(connectableAgents(snapshot), (id) =>
    connections.push(...locationsOf(dir, id).map((location) => inspect(location, key))),
  );

  const finding = ({ text, ...kind }: Kind, applies: (connection: Connection) => boolean, only?: Gap): Finding[] => {
    const agents = [...new Set(connections.filter(applies).map(({ agent }) => agent))];
    const repair = only && connect(only);
    return agents.length > 0 ? [{ ...kind, agents, text: text(agents.length), repair }] : [];
  };
  const usesComputer = ({ agent }: Connection): boolean =>
    snapshot.profile(agent).value?.capabilities.computer_use === true;
  const isLockedOut = ({ protection, identity }: Connection): boolean =>
    snapshot.rules.strictIdentity && protection === "active" && identity === "invalid";

  return [
    ...(problem ? [{ ...WRONG_KEY, agents: [], text: problem.text }] : finding(WRONG_KEY, isLockedOut)),
    ...GAPS.flatMap((gap) => finding(BY_GAP[gap], (connection) => hasGap(connection, gap), gap)),
    ...finding(OUTDATED, ({ outdated }) => outdated),
    ...finding(COMPUTER_USE, (connection) => connection.sandbox !== null && usesComputer(connection)),
  ];
};

function connect(only: Gap): Repair {
  const label = { en: "Connect them", zh: "連接這些 AI 員工" };
  return { method: "POST", path: "/api/connections", body: { only }, reviewed: false, label };
}

const employees = (amount: number): string => count(amount, "employee");

const connectAgain: Text = {
  en: "Connect them again with orgate agent connect, and find out who changed it.",
  zh: "請以 orgate agent connect 重新連接，並查明是誰修改的。",
};
const connectThem: Text = {
  en: "Connect them with orgate agent connect --all.",
  zh: "請以 orgate agent connect --all 連接。",
};

// Never having been connected is a warning. Losing a protection, or switching it off, is an error.
const BY_GAP: Record<Gap, Kind> = {
  guard_altered: {
    code: "guard_missing",
    severity: "error",
    text: (amount) => ({
      en: `The file guard of ${employees(amount)} was removed, altered or switched off.`,
      zh: `有 ${number(amount)} 位 AI 員工的檔案防護已被移除、修改或停用。`,
    }),
    advice: connectAgain,
  },
  guard_missing: {
    code: "guard_missing",
    severity: "warning",
    text: (amount) => ({
      en: `Orgate's file guard is not installed for ${employees(amount)}, so it cannot stop them from editing the org's files.`,
      zh: `有 ${number(amount)} 位 AI 員工尚未安裝 Orgate 的檔案防護，無法阻止他們修改組織的檔案。`,
    }),
    advice: connectThem,
  },
  sandbox_altered: {
    code: "full_access_sandbox",
    severity: "error",
    text: (amount) => ({
      en: `The Codex or Gemini sandbox of ${employees(amount)} is off, or is open to the org's files.`,
      zh: `有 ${number(amount)} 位 AI 員工的 Codex 或 Gemini 沙箱已關閉，或開放了組織的檔案。`,
    }),
    advice: connectAgain,
  },
  sandbox_missing: {
    code: "full_access_sandbox",
    severity: "warning",
    text: (amount) => ({
      en: `No Codex or Gemini sandbox is set for ${employees(amount)}, so they may have full access.`,
      zh: `有 ${number(amount)} 位 AI 員工尚未設定 Codex 或 Gemini 沙箱，可能擁有完整的存取權。`,
    }),
    advice: connectThem,
  },
};

const OUTDATED: Kind = {
  code: "guard_outdated",
  severity: "info",
  text: (amount) => ({
    en: `The file guard of ${employees(amount)} is an earlier version's. It works, but each tool call waits longer.`,
    zh: `有 ${number(amount)} 位 AI 員工的檔案防護是舊版安裝的。它仍然有效，但每次工具呼叫都要等比較久。`,
  }),
  advice: {
    en: "Their next run replaces it. To do so now, run orgate agent connect --all.",
    zh: "下次執行時會自動更新。若要立即更新，請執行 orgate agent connect --all。",
  },
};

const WRONG_KEY: Kind = {
  code: "identity_key_unusable",
  severity: "error",
  text: (amount) => ({
    en: `identity.key is gone, or did not sign the token of ${employees(amount)}, so they cannot start Orgate's MCP server.`,
    zh: `identity.key 已遺失，或與 ${number(amount)} 位 AI 員工的權杖不符，因此他們無法啟動 Orgate 的 MCP 伺服器。`,
  }),
  advice: {
    en: "Put identity.key back from a backup. Or move a damaged one away, and sign everyone again with orgate agent connect --all.",
    zh: "請從備份放回 identity.key；或移走損毀的檔案，再以 orgate agent connect --all 重新簽發權杖。",
  },
};

const COMPUTER_USE: Kind = {
  code: "full_access_sandbox",
  severity: "warning",
  text: (amount) => ({
    en: `computer_use is on for ${employees(amount)} on Codex or Gemini, and DuDuClaw then gives full access whatever the sandbox.`,
    zh: `有 ${number(amount)} 位使用 Codex 或 Gemini 的 AI 員工開啟了 computer_use，DuDuClaw 會因此略過沙箱，給予完整的存取權。`,
  }),
  advice: {
    en: "Set computer_use = false under [capabilities] in their agent.toml.",
    zh: "請在他們的 agent.toml 的 [capabilities] 中設定 computer_use = false。",
  },
};
