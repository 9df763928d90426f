import type { Text } from "@/lib/common/text";
import type { Pair } from "@/lib/policy/rules";

export const text = {
  title: { en: "Delegation", zh: "委派權限" },
  description: {
    en: "Who may hand work to whom. A saved change holds from the next decision, with no restart.",
    zh: "決定誰可以把工作交給誰。儲存後從下一次判定起生效，不必重新啟動。",
  },
  readOnly: { en: "Read-only", zh: "唯讀" },
  review: { en: "Review delegation changes", zh: "檢視委派權限的變更" },
  brokenTitle: { en: "The rules cannot be read, so they cannot be edited", zh: "無法讀取委派規則，因此無法編輯" },
  brokenHint: {
    en: "Employees cannot delegate until the file is repaired. This page catches up by itself.",
    zh: "檔案修好之前，AI 員工之間無法委派。修好後這個頁面會自動更新。",
  },

  policy: { en: "Policy", zh: "委派政策" },
  inForce: { en: "In force", zh: "生效中" },
  openShort: { en: "Gives up every check.", zh: "等於放棄所有檢查。" },
  openTitle: { en: "Let everyone delegate to everyone?", zh: "要讓所有人都能互相委派嗎？" },
  openWarning: {
    en: "Reporting lines, departments and pairs stop counting. One misled employee could hand work to any other, however sensitive its tools.",
    zh: "上下級、部門與配對都不再有作用。只要有一位 AI 員工被誤導，就能把工作交給任何人，不論對方的工具有多敏感。",
  },
  openConfirm: { en: "Choose Open", zh: "選擇完全開放" },

  pairs: { en: "Cross-department pairs", zh: "跨部門協作" },
  pairsMeaning: { en: "The two in a pair may delegate to each other.", zh: "配對的兩位 AI 員工可以互相委派。" },
  addPair: { en: "Add pair", zh: "新增配對" },
  newPairs: { en: "New pairs", zh: "新的配對" },
  firstMember: { en: "First employee", zh: "第一位 AI 員工" },
  secondMember: { en: "Second employee", zh: "第二位 AI 員工" },
  employee: { en: "Employee", zh: "AI 員工" },
  partner: { en: "Paired with", zh: "配對對象" },
  sender: { en: "Sender", zh: "委派者" },
  target: { en: "Target", zh: "委派對象" },
  direction: { en: "Direction", zh: "方向" },
  remove: { en: "Remove", zh: "移除" },
  removePair: ([first, second]: Pair): Text => ({
    en: `Remove the pair of ${first} and ${second}`,
    zh: `移除 ${first} 與 ${second} 的配對`,
  }),
  removeNewPair: { en: "Remove this new pair", zh: "移除這組新配對" },
  repeated: { en: "These two are already a pair. It will be saved once.", zh: "這兩位已經配對，只會儲存一次。" },
  incomplete: {
    en: "Choose both employees of each new pair, or remove its row.",
    zh: "請為每組新配對選好兩位 AI 員工，或移除該列。",
  },
  unknownId: { en: "Unknown id", zh: "找不到這個 ID" },
  full: (limit: number): Text => ({
    en: `There can be at most ${limit} pairs. Remove one first.`,
    zh: `最多只能有 ${limit} 組配對，請先移除一組。`,
  }),
  searchPairs: { en: "Search pairs", zh: "搜尋配對" },
  noMatchingPairs: { en: "No pair matches", zh: "沒有符合的配對" },
  noPairs: { en: "No pairs yet", zh: "還沒有配對" },
  noPairsHint: {
    en: "A pair lets two employees work together, such as the sales lead and the warehouse lead, without opening their departments to each other.",
    zh: "配對能讓兩位 AI 員工（例如業務主管與倉儲主管）直接合作，而不必開放整個部門。",
  },
  oneWay: { en: "One-way pairs", zh: "單向配對" },
  oneWayMeaning: {
    en: "These count in every decision and are kept when you save. Older gateways ignore them, so they are edited only in config.toml.",
    zh: "這些配對會納入判定，儲存時也會保留。舊版閘道不支援，因此只能在 config.toml 中修改。",
  },

  status: { en: "Status", zh: "狀態" },
  policyInForce: { en: "Policy in force", zh: "生效中的政策" },
  noPolicy: { en: "All denied", zh: "全部拒絕" },
  pairCount: { en: "Pairs", zh: "配對數" },
  warnings: { en: "Warnings", zh: "警告" },
  noWarnings: { en: "None", zh: "無" },
  identity: { en: "Identity", zh: "身分驗證" },
  strict: { en: "Strict", zh: "嚴格" },
  soft: { en: "Soft", zh: "寬鬆" },
  identityUnset: {
    en: "config.toml does not set the identity mode. Orgate takes that as strict, but DuDuClaw before 1.80 takes it as soft.",
    zh: "config.toml 沒有設定身分驗證模式。Orgate 視為嚴格，但 1.80 之前的 DuDuClaw 會視為寬鬆。",
  },
  makeExplicit: { en: "Make it strict everywhere", zh: "一律改為嚴格" },
  signsFirst: {
    en: "Every employee is signed first, so that none is locked out.",
    zh: "會先為每位 AI 員工簽發權杖，以免有人被擋在門外。",
  },
  requireTokens: { en: "Require identity tokens", zh: "要求身分權杖" },
  a2a: { en: "A2A callers", zh: "A2A 呼叫端" },
  trusted: { en: "Trusted", zh: "信任" },
  untrusted: { en: "Not trusted", zh: "不信任" },
  trustA2a: { en: "Trust A2A callers", zh: "信任 A2A 呼叫端" },
  distrustA2a: { en: "Stop trusting A2A callers", zh: "不再信任 A2A 呼叫端" },
  a2aWarning: {
    en: "Outside callers will then reach the employees that their tokens name, whatever the policy and the pairs say.",
    zh: "外部呼叫端將能委派給其權杖指定的 AI 員工，不受政策與配對的限制。",
  },
  relaxIdentity: { en: "Stop requiring identity tokens", zh: "不再要求身分權杖" },
  softWarning: {
    en: "Any program on this machine can then act as any employee, just by claiming its id.",
    zh: "這台機器上的任何程式只要宣稱某個 ID，就能冒充那位 AI 員工。",
  },
};
