import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS } from "@/lib/core/operation";
import { signAllAgents } from "@/lib/operations/connect/sign-all";
import type { Edit } from "@/lib/policy/edits";
import { describeDelegation, requireSeen } from "./get-delegation";

export const saveSettings = changeOperation({
  route: "PUT /api/delegation/settings",
  summary: "Set the identity mode or the trust in A2A callers",
  roles: ADMINS,
  input: { require_identity_token: z.boolean().optional(), a2a_trusted: z.boolean().optional(), revision: z.string() },
  plan(context, snapshot, input) {
    requireSeen(context, snapshot, ({ status }) => status.revision === input.revision);
    const edits = (["require_identity_token", "a2a_trusted"] as const).flatMap((key): Edit[] => {
      const after = input[key];
      return after === undefined ? [] : [{ type: "setting", key, before: snapshot.requireConfig()[key], after }];
    });
    return { action: "change_settings", edits };
  },
  // Requiring tokens before the agents have them would lock every one of them out.
  beforeWrite: async (context, { require_identity_token }) =>
    require_identity_token ? signAllAgents(context) : undefined,
  reply: (context) => describeDelegation(context),
});
