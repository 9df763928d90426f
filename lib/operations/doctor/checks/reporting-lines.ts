import { groupBy } from "@/lib/common/collections";
import { LIMITS } from "@/lib/common/limits";
import { quote, type Text } from "@/lib/common/text";
import { change, someOf, type Check, type Finding, type Repair } from "@/lib/core/finding";
import { headOfLoop } from "@/lib/policy/forest";
import type { Org } from "@/lib/policy/org";

const LOOP_MEMBERS_NAMED = 8;

export const checkReportingLines: Check = (_, snapshot) => {
  const { org } = snapshot;
  if (!org) return [];
  const ids = snapshot.ids();
  const exists = (id: string): boolean => org.rows.has(id) || snapshot.hasFolder(id);
  const orphans = ids.filter((id) => org.managerOf(id) !== "" && !exists(org.managerOf(id)));
  const tooDeep = ids.filter((id) => org.depthOf(id) > LIMITS.hops);
  return [
    ...org.loops().map((loop) => cycle(org, loop)),
    ...[...groupBy(orphans, (id) => org.managerOf(id))].map(([manager, agents]) => danglingManager(manager, agents)),
    ...(tooDeep.length > 0 ? [chainTooDeep(tooDeep)] : []),
  ];
};

/** Cutting a reporting line gives nobody access, which makes it the safe repair. */
function moveToTop(ids: string[], label: Text): Repair {
  return change("PATCH", "/api/agents", { ids, reports_to: "" }, label);
}

function cycle(org: Org, loop: string[]): Finding {
  const named = loop.length > LOOP_MEMBERS_NAMED ? [...loop.slice(0, LOOP_MEMBERS_NAMED), "…"] : loop;
  const line = [...named, loop[0]].join(" → ");
  const head = headOfLoop(org, loop);
  return {
    code: "cycle",
    severity: "error",
    agents: loop,
    text: { en: `A reporting line runs in a loop: ${line}.`, zh: `主管關係形成循環：${line}。` },
    advice: {
      en: "Give one of them a manager outside the loop, or none.",
      zh: "請把其中一位的直屬主管改為循環以外的人，或移到最上層。",
    },
    repair: moveToTop([head], { en: `Move ${head} to the top`, zh: `把 ${head} 移到最上層` }),
  };
}

function danglingManager(manager: string, agents: string[]): Finding {
  const who = someOf(agents);
  return {
    code: "dangling_manager",
    severity: "error",
    agents,
    text: {
      en: `${who.en} ${agents.length === 1 ? "reports" : "report"} to ${quote(manager)}, who does not exist.`,
      zh: `${who.zh} 的直屬主管 ${quote(manager)} 不存在。`,
    },
    advice: {
      en: "Choose another manager, or none. Otherwise whoever gets that id next becomes the manager.",
      zh: "請改選其他主管，或移到最上層；否則下一位使用該 ID 的人就會成為主管。",
    },
    repair: moveToTop(agents, { en: "Move to the top", zh: "移到最上層" }),
  };
}

function chainTooDeep(agents: string[]): Finding {
  const who = someOf(agents);
  return {
    code: "chain_too_deep",
    severity: "warning",
    agents,
    text: {
      en: `More than ${LIMITS.hops} levels from the top, and so out of its reach: ${who.en}.`,
      zh: `${who.zh} 距離最上層超過 ${LIMITS.hops} 層，已超出其權限範圍。`,
    },
    advice: { en: "Move them under a manager nearer the top.", zh: "請改由更接近上層的主管管理。" },
  };
}
