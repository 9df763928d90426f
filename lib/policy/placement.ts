import { LIMITS } from "@/lib/common/limits";
import { defineRefusals, type Refusal } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";
import type { Org } from "./org";

const refusals = defineRefusals({
  cycle: ({ agents }: { agents: string[] }) => ({
    status: 422,
    en: `That would make a reporting loop: ${[...agents, agents[0]].join(" → ")}.`,
    zh: `這會造成主管關係的循環：${[...agents, agents[0]].join(" → ")}。`,
  }),
  dangling_manager: ({ agents, manager }: { agents: string[]; manager: string }) => ({
    status: 422,
    en: `${agents[0]} would report to ${quote(manager)}, who would not exist.`,
    zh: `${agents[0]} 的直屬主管會變成不存在的 ${quote(manager)}。`,
  }),
  chain_too_deep: ({ agents, hops }: { agents: string[]; hops: number }) => ({
    status: 422,
    en: `${agents[0]} would be ${hops} levels from the top, and the limit is ${LIMITS.hops}.`,
    zh: `${agents[0]} 距離最上層會有 ${hops} 層，超過 ${LIMITS.hops} 層的上限。`,
  }),
});

/**
 * The loops, missing managers and overlong chains that a change adds; each names its `agents` in `details`.
 * A fault that was already there is not among them, so it blocks neither other changes nor its own repair.
 */
export function addedFaults(
  before: Org,
  after: Org,
  touched: readonly string[],
  exists: (id: string) => boolean,
): Refusal[] {
  const moved = (id: string): boolean => before.managerOf(id) !== after.managerOf(id);
  const leftBehind = touched.filter((id) => !exists(id)).flatMap((id) => after.reportsOf(id));
  const dangles = (id: string): boolean => exists(id) && after.managerOf(id) !== "" && !exists(after.managerOf(id));
  const sinks = (id: string): boolean => exists(id) && after.depthOf(id) > before.depthOf(id);
  return [
    ...after
      .loops()
      .filter((loop) => loop.some(moved))
      .map((agents) => refusals.cycle({ agents })),
    ...[...new Set([...touched.filter(moved), ...leftBehind])]
      .filter(dangles)
      .map((id) => refusals.dangling_manager({ agents: [id], manager: after.managerOf(id) })),
    ...after
      .deeperThan(LIMITS.hops)
      .filter(sinks)
      .map((id) => refusals.chain_too_deep({ agents: [id], hops: after.depthOf(id) })),
  ];
}
