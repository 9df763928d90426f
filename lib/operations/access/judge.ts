import { lazy } from "@/lib/common/collections";
import type { Context } from "@/lib/core/operation";
import { authorizeRequest, groundsOf } from "@/lib/gate/authorize-request";
import type { World } from "@/lib/policy/decide";
import { judgeWithinView, type Judge } from "./own-questions";

/** Answers the questions of one request, and audits nothing. `count` adds each answer to its grant's tally. */
export async function judgeFor(
  { instance, actor }: Context,
  questions: readonly Record<string, unknown>[],
  { count = true } = {},
): Promise<Judge> {
  const sweep = instance.home.sweepIfNamesMain(
    questions.map(({ resource }) => (resource as { id?: unknown } | null)?.id),
  );
  if (sweep) await sweep;
  const snapshot = instance.home.snapshot();
  const world: World = {
    rules: snapshot.rules,
    org: snapshot.org,
    standingOf: (id) => snapshot.standingOf(id),
    permissionsOf: (id) => snapshot.permissionsOf(id),
    forbids: lazy(() => snapshot.forbids()),
    // Finding it reads every agent's file, which a batch must not do a thousand times.
    mainAgent: lazy(() => snapshot.mainAgent()),
  };
  // While the sweep still counts as just done.
  if (sweep) world.mainAgent();
  const grounds = { ...groundsOf(instance, snapshot), world };

  const judge: Judge = ({ subject, action, resource, context }) => {
    const { parents, ...attributes } = resource.properties ?? {};
    const request = {
      principal: subject,
      action: action.name,
      resource,
      parents: parents ?? [],
      attributes,
      principalAttributes: subject.properties ?? undefined,
      actionAttributes: action.properties ?? undefined,
      context: context ?? undefined,
      delegationId: context?.delegation_id ?? undefined,
    };
    return authorizeRequest(instance, request, { count, grounds });
  };
  return actor.role === "agent" ? judgeWithinView(grounds, actor.agent, judge) : judge;
}
