import * as z from "zod";
import { boundAgent } from "@/lib/core/actor";
import { call } from "@/lib/core/operation";
import { createGrant } from "@/lib/operations/grants/create-grant";
import { grantInput } from "@/lib/operations/grants/grant-input";
import { listGrants } from "@/lib/operations/grants/list-grants";
import { confirmStage, revokeGrant } from "@/lib/operations/grants/manage-grant";
import { tool, type Tool } from "./tool";

const { delegate, actions, resource_scope, not_before, expires, stages, parent } = grantInput.shape;
const delegation_id = z.string().describe("The grant's id");

export const grantTools: Tool[] = [
  tool({
    name: "grants_create",
    description:
      "Let another agent do some of what you may do, on one scope, until a set time. It never adds authority. " +
      "Pass the delegation_id that it returns when you hand over the work, and that work runs under the grant.",
    input: z.strictObject({
      delegate: delegate.describe("The agent's id"),
      actions: actions.describe("Such as documents.read. A tool is the action tool.<name>, such as tool.Read"),
      resource_scope: resource_scope.describe(
        'Such as {"type": "CustomerDocs", "id": "CustCo"}, a Folder by its absolute path, or {"type": "Tool", "id": "*"} for any file, agent or tool',
      ),
      not_before,
      expires: expires.describe("ISO 8601 with a zone, such as 2030-03-31T18:00Z"),
      stages: stages.describe("Actions that join only once you confirm the step of that name"),
      parent: parent.describe("A grant that you hold, to pass on a part of it"),
    }),
    run: (context, input) => call(createGrant, context, { ...input, delegator: boundAgent(context.actor) }),
  }),
  tool({
    name: "grants_list",
    description: "The grants that you gave or hold, newest first.",
    readOnly: true,
    input: z.strictObject({
      state: z.enum(["active", "expiring", "ended", "all"]).default("active"),
      before: z.int().optional().describe("The `next` of the previous page"),
    }),
    run: (context, input) => call(listGrants, context, input),
  }),
  tool({
    name: "grants_revoke",
    description: "End a grant that you gave, every sub-grant below it and the runs under them, at once.",
    input: z.strictObject({ delegation_id }),
    run: (context, input) => call(revokeGrant, context, { id: input.delegation_id }),
  }),
  tool({
    name: "grants_confirm_stage",
    description: "Confirm a step of a grant that you gave, which adds that stage's actions to it.",
    input: z.strictObject({ delegation_id, name: z.string().describe("The stage's name") }),
    run: (context, input) => call(confirmStage, context, { id: input.delegation_id, name: input.name }),
  }),
];
