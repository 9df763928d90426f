import { reportMissing } from "@/lib/audit/log";
import { writeToolCall, type ToolCall } from "@/lib/audit/tool-call";
import type { Entity } from "@/lib/cedar/entity";
import type { Instance } from "@/lib/core/instance";
import { authorize, type AccessRequest, type Grounds } from "@/lib/grants/authorize";
import { plainToolName, TOOL_ACTION, type ToolUse } from "@/lib/grants/capabilities";
import { showEntity } from "@/lib/grants/grant";
import { mappedMeaningOf, OWN_WORK_TOOLS, plainMeaningOf } from "@/lib/grants/tool-request";
import { deny, type Verdict } from "@/lib/grants/verdict";
import { settingsOf } from "@/lib/home/settings-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { canSee, meantBy } from "@/lib/policy/visibility";
import { agentsMeantBy } from "@/lib/visibility/names";
import { clip, countOnGrant, groundsOf } from "./authorize-request";

/** An agent, and the grant of its run if it has one. */
export type Worker = { agent: string; grant?: string };
export type Judged = { request: AccessRequest; verdict: Verdict };

/** The denial of a tool call, if any: by the agent's capabilities, a forbid, or the grant of its run. */
export function toolDenial(
  instance: Instance,
  worker: Worker,
  use: ToolUse,
  { countUse = true, snapshot = instance.home.snapshot() } = {},
): Judged | undefined {
  const tool = plainToolName(use.tool);
  const grounds = groundsOf(instance, snapshot);
  const judged = judgeEach(instance, snapshot, grounds, {
    principal: { type: "Agent", id: worker.agent },
    action: TOOL_ACTION + tool,
    resource: { type: "Tool", id: tool },
    context: { input: use.args },
    delegationId: OWN_WORK_TOOLS.has(tool) ? undefined : worker.grant,
    call: { ...use, tool },
  });
  if (countUse || !judged.verdict.allowed) countOnGrant(instance, judged.request, judged.verdict, grounds.now);
  return judged.verdict.allowed ? undefined : judged;
}

/** A call that names several things needs all of them. */
function judgeEach(
  instance: Instance,
  snapshot: Snapshot,
  grounds: Grounds,
  asked: AccessRequest & { call: ToolUse },
): Judged {
  // With no grant and no forbid, nothing depends on what the call names.
  if (asked.delegationId === undefined && !grounds.policies.forbidding()?.forbids.length)
    return { request: asked, verdict: authorize(grounds, asked) };
  const mappings = settingsOf(instance.dir).value?.tools;
  if (!mappings) return { request: asked, verdict: deny.settings_unavailable() };
  const mapped = mappedMeaningOf(asked.call, mappings);
  const { action, resources, fault } = mapped ?? plainMeaningOf(asked.call);
  if (fault) return { request: { ...asked, action }, verdict: deny.invalid_request({ cause: fault }) };

  const [{ world }, caller] = [grounds, asked.principal.id];
  const requestOn = (resource: Entity): AccessRequest => {
    if (resource.type !== "Agent") return { ...asked, action, resource };
    // The hook sees a call before Orgate's own tool has put an id in place of a name.
    const [only, another] = mapped ? [] : agentsMeantBy(snapshot, caller, resource.id);
    const id = meantBy(world, caller, only && !another ? only : resource.id);
    // Orgate's own tools refuse a hidden agent anyway, and must do so in the words that they have for a missing one.
    return { ...asked, action, resource: { type: "Agent", id }, hidden: !mapped && !canSee(world, caller, id) };
  };
  let judged: Judged | undefined;
  for (const resource of resources) {
    const request = requestOn(resource);
    judged = { request, verdict: authorize(grounds, request) };
    if (!judged.verdict.allowed) break;
  }
  return judged!;
}

/** Logs what was asked for and never the call's other arguments, which may hold anything. */
export async function auditToolDenial(dir: string, { request, verdict }: Judged, waitMs?: number): Promise<void> {
  const { principal, action, resource, delegationId, call } = request;
  const under = delegationId === undefined ? "" : ` under the grant ${delegationId}`;
  const denied: ToolCall = {
    caller: principal.id,
    path: clip(call?.tool ?? ""),
    refusal: "access_denied",
    summary: clip(`${action} on ${showEntity(resource)}${under}`),
    target: clip(resource.id),
    reason: verdict.reason,
    policy: verdict.policies.map(({ id }) => id).join(", ") || undefined,
    delegation_id: delegationId && clip(delegationId),
  };
  await writeToolCall(dir, denied, waitMs).catch(reportMissing("access_denied"));
}
