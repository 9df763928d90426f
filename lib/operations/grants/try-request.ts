import * as z from "zod";
import { operation, OVERSEERS } from "@/lib/core/operation";
import { orThrow } from "@/lib/files/watched";
import { groundsIn, groundsOf } from "@/lib/gate/authorize-request";
import { authorize } from "@/lib/grants/authorize";
import type { Verdict } from "@/lib/grants/verdict";
import { policiesIn } from "@/lib/home/policies-file";
import { entityInput } from "./grant-input";

export type Trial = Omit<Verdict, "text" | "passing" | "handOver"> & { message: string };

const record = z.record(z.string(), z.unknown()).optional();

export const tryRequest = operation({
  route: "POST /api/policies/try",
  summary: "How a request would be decided by the saved policies, and by a draft. Nothing is counted or audited",
  roles: OVERSEERS,
  input: z.strictObject({
    agent: z.string(),
    action: z.string().trim().min(1),
    resource: entityInput,
    parents: z.array(entityInput).max(100).optional(),
    attributes: record,
    subject_attributes: record,
    action_attributes: record,
    context: record,
    delegation_id: z.string().optional(),
    draft: z.string().optional(),
  }),
  run(
    { instance, t },
    { agent, delegation_id: delegationId, draft, subject_attributes, action_attributes, ...matter },
  ): { saved: Trial; draft: Trial | null } {
    const request = {
      ...matter,
      principal: { type: "Agent", id: agent },
      delegationId,
      principalAttributes: subject_attributes,
      actionAttributes: action_attributes,
    };
    const worded = ({ allowed, reason, policies, agent, grant, text }: Verdict): Trial => ({
      allowed,
      reason,
      policies,
      agent,
      grant,
      message: t(text),
    });
    const snapshot = instance.home.snapshot();
    const grounds = groundsOf(instance, snapshot);
    const drafted = draft === undefined ? undefined : policiesIn({ value: draft }, "draft");
    if (drafted) orThrow(drafted.all());
    return {
      saved: worded(authorize(grounds, request)),
      draft: drafted
        ? worded(authorize(groundsIn(grounds, { ...snapshot.state(), policies: drafted }), request))
        : null,
    };
  },
});
