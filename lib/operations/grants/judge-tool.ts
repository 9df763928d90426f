import { authorize, TOOL_ACTION, type AccessRequest, type Grounds } from "@/lib/grants/authorize";
import { hasGatewayTool, plainToolName } from "@/lib/grants/capabilities";
import type { Entity } from "@/lib/cedar/entity";
import { showEntity } from "@/lib/grants/grant";
import { meaningOf, OWN_WORK_TOOLS, type ToolUse } from "@/lib/grants/tool-request";
import { deny, type Verdict } from "@/lib/grants/verdict";
import { appendToolCall } from "@/lib/home/audit-log";
import { settingsOf } from "@/lib/home/settings-file";
import { meantBy } from "@/lib/policy/visibility";
import type { Runtime } from "../runtime";
import { clip, countOnGrant, groundsOf } from "./authorize-request";

/** An agent, and the grant of its run if it has one. */
export type Worker = { agent: string; grant?: string };
export type Judged = { request: AccessRequest; verdict: Verdict };

/** The denial of a tool call, if any. With no grant only `[capabilities]` count, so Cedar is not loaded. */
export function toolDenial(
  runtime: Runtime,
  worker: Worker,
  use: ToolUse,
  { countUse = true, snapshot = runtime.home.snapshot() } = {},
): Judged | undefined {
  const { agent, grant } = worker;
  const tool = plainToolName(use.tool);
  if (OWN_WORK_TOOLS.has(tool)) return undefined;
  const request: AccessRequest = {
    principal: { type: "Agent", id: agent },
    action: TOOL_ACTION + tool,
    resource: { type: "Tool", id: tool },
    delegationId: grant,
    tool,
  };
  if (grant === undefined) {
    const allowed = hasGatewayTool(snapshot.profile(agent).value, tool);
    return allowed ? undefined : { request, verdict: deny.tool_not_allowed({ agent, tool }) };
  }
  const grounds = groundsOf(runtime, snapshot);
  const judged = judgeEach(runtime, grounds, request, { ...use, tool });
  if (countUse || !judged.verdict.allowed) countOnGrant(runtime, judged.request, judged.verdict, grounds.now);
  return judged.verdict.allowed ? undefined : judged;
}

/** A call that names several things needs all of them. */
function judgeEach(runtime: Runtime, grounds: Grounds, call: AccessRequest, use: ToolUse): Judged {
  const mappings = settingsOf(runtime.dir).value?.tools;
  if (!mappings) return { request: call, verdict: deny.settings_unavailable() };
  const { action, resources, fault } = meaningOf(use, mappings);
  if (fault) return { request: { ...call, action }, verdict: deny.invalid_request({ cause: fault }) };
  const resolved = ({ type, id }: Entity): Entity => ({
    type,
    id: type === "Agent" ? meantBy(grounds.snapshot, call.principal.id, id) : id,
  });

  let judged: Judged | undefined;
  for (const resource of resources) {
    const request = { ...call, action, resource: resolved(resource) };
    judged = { request, verdict: authorize(grounds, request) };
    if (!judged.verdict.allowed) break;
  }
  return judged!;
}

/** Logs what was asked for and never the call's other arguments, which may hold anything. */
export async function auditToolDenial(dir: string, { request, verdict }: Judged, waitMs?: number): Promise<void> {
  const { principal, action, resource, delegationId, tool = "" } = request;
  const under = delegationId === undefined ? "" : ` under the grant ${delegationId}`;
  const row = {
    agent_id: principal.id,
    tool_name: "access_denied",
    params_summary: clip(`${action} on ${showEntity(resource)}${under}`),
    success: false,
    target: clip(resource.id),
    reason: verdict.reason,
    policy: verdict.policies.map(({ id }) => id).join(", ") || undefined,
    path_kind: clip(tool),
    delegation_id: delegationId && clip(delegationId),
  };
  await appendToolCall(dir, row, waitMs).catch((error: Error) =>
    console.error(`A denial is missing from the audit log. ${error.message}`),
  );
}
