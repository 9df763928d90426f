import { groupBy } from "@/lib/common/collections";
import { quote } from "@/lib/common/text";
import { change, someOf, type Check, type Finding } from "@/lib/core/finding";
import type { Agent } from "@/lib/home/snapshot";
import { isReservedId } from "@/lib/policy/ids";
import { lookalikeKey, nameKey } from "@/lib/policy/names";

/** Ids, names and departments that can be taken for something else. */
export const checkNames: Check = (_, snapshot) => {
  const agents = [...snapshot.agents({ fresh: true }).values()];
  return [
    ...snapshot.ids().filter(isReservedId).map(reservedId),
    ...lookalikeDepartments(agents),
    ...duplicateNames(agents),
  ];
};

function reservedId(id: string): Finding {
  return {
    code: "reserved_id",
    severity: "error",
    agents: [id],
    text: {
      en: `The id ${quote(id)} is reserved, so this employee cannot sign in and may be taken for the system.`,
      zh: `${quote(id)} 是保留的 ID，這位 AI 員工無法登入，還可能被誤認為系統來源。`,
    },
    advice: {
      en: "Create the employee under another id, then remove this one.",
      zh: "請改用其他 ID 建立這位 AI 員工，再移除原本的。",
    },
  };
}

function lookalikeDepartments(agents: Agent[]): Finding[] {
  const departments = [...groupBy(agents, ({ department }) => department)]
    .filter(([name]) => name !== "")
    .map(([name, members]) => ({ name, ids: members.map(({ id }) => id) }))
    .sort((a, b) => b.ids.length - a.ids.length);
  return [...groupBy(departments, ({ name }) => lookalikeKey(name)).values()].flatMap(([largest, ...others]) =>
    others.map(({ name, ids }) => lookalike(name, largest!.name, ids)),
  );
}

function lookalike(from: string, to: string, agents: string[]): Finding {
  const label = { en: `Merge into ${to}`, zh: `併入 ${to}` };
  return {
    code: "lookalike_department",
    severity: "warning",
    agents,
    text: {
      en: `${quote(from)} looks like ${quote(to)}, but they count as two departments.`,
      zh: `${quote(from)} 與 ${quote(to)} 看起來相同，實際上卻是兩個部門。`,
    },
    advice: { en: "Merge them, or rename one.", zh: "請合併兩者，或為其中之一改名。" },
    repair: change("POST", "/api/departments/rename", { from, to }, label),
  };
}

function duplicateNames(agents: Agent[]): Finding[] {
  const labels = agents.flatMap(({ id, name, display_name }) =>
    [...new Set([display_name, name, id])].map((label) => ({ id, label })),
  );
  // Agents that share both their names are reported once.
  const clashes = new Map<string, Finding>();
  for (const same of groupBy(labels, ({ label }) => nameKey(label)).values()) {
    const ids = [...new Set(same.map(({ id }) => id))];
    if (ids.length > 1 && !clashes.has(ids.join())) clashes.set(ids.join(), duplicateName(same[0]!.label, ids));
  }
  return [...clashes.values()];
}

function duplicateName(name: string, agents: string[]): Finding {
  const who = someOf(agents);
  return {
    code: "duplicate_name",
    severity: "warning",
    agents,
    text: {
      en: `${quote(name)} names several employees: ${who.en}.`,
      zh: `有多位 AI 員工都叫 ${quote(name)}：${who.zh}。`,
    },
    advice: {
      en: "Give each a name of its own. Until then, forms and imports need the id.",
      zh: "請為每一位取不同的名稱。在此之前，表單與匯入都必須改用 ID。",
    },
  };
}
