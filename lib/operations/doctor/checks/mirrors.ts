import { number } from "@/lib/common/number";
import { count, quote, type Text } from "@/lib/common/text";
import { change, type Check, type Finding, type Repair } from "@/lib/core/finding";
import { wasNeverStarted } from "@/lib/home/never-started";
import { differencesIn, type Difference } from "@/lib/operations/agents/sync-org";
import { differingFields } from "@/lib/policy/mirror";
import type { Placement } from "@/lib/policy/org";

const sync = (body: object, label: Text): Repair => change("POST", "/api/org/sync", body, label);

/** By code, the repairs that settle every finding of that code as one change. */
export const MIRROR_REPAIRS: ReadonlyMap<string, Repair[]> = new Map([
  [
    "drift",
    [
      sync({ keep: "org", only: "drift" }, { en: "Keep org.toml for all", zh: "全部以 org.toml 為準" }),
      sync({ keep: "mirror", only: "drift" }, { en: "Adopt every agent.toml", zh: "全部採用 agent.toml" }),
    ],
  ],
  ["unregistered", [sync({ keep: "mirror", only: "unregistered" }, { en: "Adopt all", zh: "全部納入組織" })]],
]);

/** Where the agents' own files and org.toml disagree. */
export const checkMirrors: Check = (_, snapshot) => {
  if (!snapshot.org) return [];
  const differences = differencesIn(snapshot);
  if (wasNeverStarted(snapshot) && differences.length > 0) return [neverStarted(differences)];
  return differences.map(({ id, row, mirror }) => (row ? drift(id, row, mirror) : unregistered(id, mirror)));
};

function drift(id: string, row: Placement, mirror: Placement): Finding {
  const fields = differingFields(row, mirror);
  const [claimed, actual] = [mirror, row].map((side) => fields.map((key) => `${key} = ${quote(side[key])}`).join(", "));
  return {
    code: "drift",
    severity: "warning",
    agents: [id],
    text: {
      en: `The agent.toml of ${id} says ${claimed}, but org.toml says ${actual}.`,
      zh: `${id} 的 agent.toml 寫的是 ${claimed}，但 org.toml 是 ${actual}。`,
    },
    advice: {
      en: "org.toml decides. Keep it, or adopt the employee's own file (orgate org sync) if you made that edit.",
      zh: "實際以 org.toml 為準。可以維持不變；若那是你做的修改，則採用該員工的檔案（orgate org sync）。",
    },
    repair: sync({ keep: "org", ids: [id] }, { en: "Keep org.toml", zh: "以 org.toml 為準" }),
    alternative: sync({ keep: "mirror", ids: [id] }, { en: "Adopt agent.toml", zh: "採用 agent.toml" }),
  };
}

function unregistered(id: string, { reports_to, department }: Placement): Finding {
  const claimed = `reports_to = ${quote(reports_to)}, department = ${quote(department)}`;
  return {
    code: "unregistered",
    severity: "error",
    agents: [id],
    text: {
      en: `${id} has a folder but no row in org.toml. Its own file claims ${claimed}.`,
      zh: `${id} 有資料夾，但不在 org.toml 中。它自己的檔案寫的是 ${claimed}。`,
    },
    advice: {
      en: "Adopt it (orgate org sync), or place it yourself. Until then Orgate gives it no manager or department, while DuDuClaw trusts its claim.",
      zh: "請將它納入組織（orgate org sync），或自行指定位置。在此之前 Orgate 視它為沒有主管與部門，DuDuClaw 卻會採信它的說法。",
    },
    repair: sync({ keep: "mirror", ids: [id] }, { en: "Adopt", zh: "納入組織" }),
  };
}

function neverStarted(differences: Difference[]): Finding {
  return {
    code: "unregistered",
    severity: "error",
    agents: differences.map(({ id }) => id),
    text: {
      en: `There is no org.toml yet, which leaves ${count(differences.length, "employee")} with no manager or department.`,
      zh: `還沒有 org.toml，因此 ${number(differences.length)} 位 AI 員工都沒有主管與部門。`,
    },
    advice: {
      en: "Run orgate org sync, or start orgate serve. Either imports every agent.toml.",
      zh: "請執行 orgate org sync 或 orgate serve，兩者都會匯入所有 agent.toml。",
    },
  };
}
