import { containersOf, isWithin } from "@/lib/cedar/entity";
import type { Text } from "@/lib/common/text";
import type { Org } from "@/lib/policy/org";
import { allActions, openActions, showEntity, type Grant } from "./grant";

export type Excess = Text & { field: "actions" | "resource_scope" | "not_before" | "expires" };

/** Each way in which a sub-grant would give more than its parent. */
export function excessesOf(org: Org | null, child: Grant, parent: Grant): Excess[] {
  const excesses: Excess[] = [];
  const [eventual, open] = [allActions(parent), openActions(parent)];
  const extra = allActions(child).filter((action) => !eventual.includes(action));
  if (extra.length > 0) {
    const [en, zh] = [`the parent does not list ${extra.join(", ")}`, `上層授權不包含 ${extra.join("、")}`];
    excesses.push({ field: "actions", en, zh });
  }
  const early = child.actions.filter((action) => eventual.includes(action) && !open.includes(action));
  if (early.length > 0) {
    const en = `the parent gives ${early.join(", ")} only after a step that is not confirmed yet`;
    excesses.push({ field: "actions", en, zh: `上層授權的 ${early.join("、")} 還在等待步驟確認` });
  }
  if (!isWithin(parent.resource_scope, child.resource_scope, containersOf(org, child.resource_scope))) {
    const [own, outer] = [showEntity(child.resource_scope), showEntity(parent.resource_scope)];
    excesses.push({ field: "resource_scope", en: `${own} is not within ${outer}`, zh: `${own} 不在 ${outer} 之內` });
  }
  if (parent.not_before && (child.not_before ?? "") < parent.not_before) {
    const [en, zh] = [`it starts before ${parent.not_before}`, `生效時間早於 ${parent.not_before}`];
    excesses.push({ field: "not_before", en, zh });
  }
  if (child.expires > parent.expires)
    excesses.push({ field: "expires", en: `it expires after ${parent.expires}`, zh: `到期時間晚於 ${parent.expires}` });
  return excesses;
}
