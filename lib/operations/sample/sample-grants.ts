import { saveChange } from "@/lib/changes/change-operation";
import { call, type Context } from "@/lib/core/operation";
import { createGrant } from "@/lib/operations/grants/create-grant";
import { decide } from "@/lib/policy/decide";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

const SAMPLE_POLICIES = `// Nothing is allowed until a policy permits it.
// A forbid outranks every permit and every grant.

@id("assistant-works-on-customer-documents")
permit (
  principal == Agent::"acme-assist",
  action in [
    Action::"documents.search",
    Action::"documents.read",
    Action::"documents.summarize",
    Action::"email.send"
  ],
  resource
);

@id("support-reads-the-handbook")
permit (
  principal in Department::"support",
  action == Action::"documents.read",
  resource in Library::"handbook"
);

@id("research-stays-out-of-contracts")
forbid (
  principal in Department::"research",
  action,
  resource in Category::"contracts"
);
`;

/** The sample company's policies, unless the home has its own, and a grant for a week of research on one customer. */
export async function addSampleGrants(context: Context): Promise<void> {
  const { home } = context.instance;
  await saveChange(context, () => {
    const before = home.policies.current().value;
    const isBlank = before?.trim() === "";
    return { action: "edit_policies", edits: isBlank ? [{ type: "policies", before, after: SAMPLE_POLICIES }] : [] };
  });
  // The home's own delegation policy may rule the grant out, and the company is a sample without it too.
  if (!decide(home.snapshot(), "acme-assist", "research-agent").allowed) return;
  await call(createGrant, context, {
    delegator: "acme-assist",
    delegate: "research-agent",
    actions: ["documents.search", "documents.read", "documents.summarize"],
    resource_scope: { type: "CustomerDocs", id: "CustCo" },
    expires: new Date(Date.now() + WEEK_MS).toISOString(),
    stages: [{ name: "review", actions: ["email.send"] }],
  });
}
