import * as z from "zod";
import { parsePolicies, type Parsed, type PolicyProblem } from "@/lib/cedar/parse-policies";
import { PolicySet } from "@/lib/cedar/policy-set";
import { readPolicies } from "@/lib/cedar/read-policies";
import { changeOperation } from "@/lib/changes/change-operation";
import { findEntries, SUBJECTS } from "@/lib/changes/history-index";
import { ADMINS, noInput, operation, OVERSEERS, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { revisionOf } from "@/lib/core/revision";
import { orThrow } from "@/lib/files/watched";
import { ofType, type Edit } from "@/lib/policy/edits";
import { currentPolicies } from "./current-policies";
import { policyWarnings } from "./policy-warnings";

export type PolicyReport = {
  policies: { id: string; line: number; effect: "permit" | "forbid" }[];
  problems: readonly PolicyProblem[];
  warnings: { line: number; message: string }[];
};
export type PoliciesView = PolicyReport & { text: string; revision: string };

const VERSIONS_SHOWN = 20;

function reportOn({ instance, t }: Context, { policies, problems }: Parsed): PolicyReport {
  return {
    policies: policies.map(({ id, line, json }) => ({ id, line, effect: json.effect })),
    problems,
    warnings: policyWarnings(instance.home.snapshot(), new PolicySet(policies, "draft")).map(({ line, text }) => ({
      line,
      message: t(text),
    })),
  };
}

function describePolicies(context: Context): PoliciesView {
  const file = orThrow(context.instance.home.policies.current());
  const policies = currentPolicies(context.instance).value?.policies;
  return {
    text: asTyped(file),
    revision: revisionOf(file),
    ...reportOn(context, policies ? { policies, problems: [] } : parsePolicies(file)),
  };
}

/** As a text area holds it: no BOM, and line feeds. */
function asTyped(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** Gives a text the BOM and line ends of the file that it replaces. */
function asSaved(text: string, file: string): string {
  if (asTyped(text) === asTyped(file)) return file;
  const bom = file.startsWith("\uFEFF") ? "\uFEFF" : "";
  return bom + asTyped(text).replaceAll("\n", file.includes("\r\n") ? "\r\n" : "\n");
}

export const getPolicies = operation({
  route: "GET /api/policies",
  summary: "The text of the Cedar policies, and what is wrong with it",
  roles: OVERSEERS,
  input: noInput,
  run: (context) => describePolicies(context),
});

export const checkPolicyText = operation({
  route: "POST /api/policies/check",
  summary: "What is wrong with a draft of the Cedar policies, by line",
  roles: OVERSEERS,
  input: z.strictObject({ text: z.string() }),
  run: (context, { text }) => reportOn(context, parsePolicies(text)),
});

export const savePolicies = changeOperation({
  route: "PUT /api/policies",
  summary: "Replace the Cedar policies. A text that does not parse is refused",
  roles: ADMINS,
  input: { text: z.string(), revision: z.string() },
  plan(context, _, { text, revision }) {
    const before = orThrow(context.instance.home.policies.current());
    if (revision !== revisionOf(before)) throw refusals.stale_revision({ current: describePolicies(context) });
    readPolicies(text, "draft");
    return { action: "edit_policies", edits: [{ type: "policies", before, after: asSaved(text, before) }] };
  },
  reply: (context) => describePolicies(context),
});

export const listPolicyVersions = operation({
  route: "GET /api/policies/versions",
  summary: "The latest changes to the Cedar policies, newest first, each with the text that it left",
  roles: OVERSEERS,
  input: noInput,
  async run({ instance }) {
    const ids = await findEntries(instance.db, { subjects: [SUBJECTS.policies], limit: VERSIONS_SHOWN });
    const rows = await instance.db
      .selectFrom("changes")
      .select(["id", "at", "actor", "via", "action", "note", "edits"])
      .where("id", "in", ids)
      .orderBy("id", "desc")
      .execute();
    const items = rows.flatMap(({ edits, ...change }) =>
      ofType(JSON.parse(edits) as Edit[], "policies").map(({ after }) => ({ ...change, text: asTyped(after) })),
    );
    return { items };
  },
});
