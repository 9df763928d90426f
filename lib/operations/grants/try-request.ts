import * as z from "zod";
import { authorize } from "@/lib/grants/authorize";
import { entityInput } from "@/lib/cedar/entity";
import { PolicySet } from "@/lib/cedar/policy-set";
import type { Verdict } from "@/lib/grants/verdict";
import { orThrow } from "@/lib/home/watched";
import { operation, OVERSEERS } from "../operation";
import { groundsOf } from "./authorize-request";
import { checked } from "./current-policies";

export type Trial = Omit<Verdict, "text" | "passing"> & { message: string };

const record = z.record(z.string(), z.unknown()).optional();

export const tryRequest = operation({
  summary: "How a request would be decided by the saved policies, and by a draft. Nothing is counted or audited",
  roles: OVERSEERS,
  input: z.strictObject({
    agent: z.string(),
    action: z.string().trim().min(1),
    resource: entityInput,
    parents: z.array(entityInput).max(100).optional(),
    attributes: record,
    context: record,
    delegation_id: z.string().optional(),
    draft: z.string().optional(),
  }),
  run({ runtime, t }, { agent, delegation_id: delegationId, draft, ...matter }): { saved: Trial; draft: Trial | null } {
    const request = { ...matter, principal: { type: "Agent", id: agent }, delegationId };
    const worded = ({ text, passing: _passing, ...verdict }: Verdict): Trial => ({ ...verdict, message: t(text) });
    const grounds = groundsOf(runtime);
    const drafted = draft === undefined ? undefined : orThrow(checked(new PolicySet(draft, "draft")));
    return {
      saved: worded(authorize(grounds, request)),
      draft: drafted ? worded(authorize({ ...grounds, policies: () => drafted }, request)) : null,
    };
  },
});
