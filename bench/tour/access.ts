import { GRANT, OTHER, POLICIES, REPORT, TOP, type Scene } from "./scene";

export const PASSWORD = "long enough to pass";

export async function signIn({ admin, browser, round }: Scene): Promise<void> {
  const email = `person-${round}@example.com`;
  const { id } = await admin("POST /api/accounts", { email, password: PASSWORD, role: "auditor" });
  await admin("PATCH /api/accounts/{id}", { id, role: "manager", agent: REPORT });
  await browser("POST /api/session", { email, password: PASSWORD });
  await browser("PUT /api/session/password", { current: PASSWORD, password: `${PASSWORD} again` });
  await browser("DELETE /api/session");
  await admin("GET /api/accounts");
  await admin("DELETE /api/accounts/{id}", { id });

  const token = await admin("POST /api/tokens", { role: "auditor" });
  await admin("GET /api/tokens");
  await admin("DELETE /api/tokens/{id}", { id: token.id });
}

export async function connect({ admin, round }: Scene): Promise<void> {
  const [id, name] = [OTHER, "notes"];
  await admin("POST /api/agents/{id}/connection", { id });
  const { capabilities } = await admin("GET /api/agents/{id}/connection", { id });
  await admin("PUT /api/agents/{id}/capabilities", {
    id,
    denied_tools: [`tool_${round}`],
    revision: capabilities.revision,
  });
  for (const status of ["paused", "active"]) await admin("PUT /api/agents/{id}/status", { id, status });
  await admin("PUT /api/agents/{id}/servers/{name}", { id, name, server: { command: "notes" } });
  const { servers } = await admin("GET /api/agents/{id}/connection", { id });
  const { revision } = servers.find((server: { name: string }) => server.name === name);
  await admin("DELETE /api/agents/{id}/servers/{name}", { id, name, revision });
  await admin("DELETE /api/agents/{id}/connection", { id, runtime: "claude" });
  await admin("POST /api/connections", { only: "guard_altered" });
}

export async function grant({ admin, tool, round }: Scene): Promise<void> {
  const text = `// Round ${round}\n${POLICIES}`;
  await admin("POST /api/policies/check", { text });
  await admin("PUT /api/policies", { text, revision: (await admin("GET /api/policies")).revision });
  await admin("GET /api/policies/versions");

  const { delegation_id: id } = await admin("POST /api/grants", { ...GRANT, delegator: TOP });
  await admin("POST /api/policies/try", {
    agent: REPORT,
    action: "documents.read",
    resource: GRANT.resource_scope,
    delegation_id: id,
  });
  await admin("GET /api/grants/{id}", { id });
  await admin("POST /api/grants/{id}/stages/{name}", { id, name: "review" });
  await admin("DELETE /api/grants/{id}", { id });

  const { delegation_id } = await tool(TOP, "grants_create", GRANT);
  await tool(TOP, "grants_list");
  await tool(TOP, "grants_confirm_stage", { delegation_id, name: "review" });
  await tool(TOP, "grants_revoke", { delegation_id });
}

export async function decide({ service }: Scene): Promise<void> {
  const [subject, resource] = [TOP, OTHER].map((id) => ({ type: "agent", id }));
  const question = { subject, action: { name: "delegate" }, resource };
  await service("POST /access/v1/evaluation", question);
  await service("POST /access/v1/evaluations", { evaluations: Array.from({ length: 1000 }, () => question) });
  await service("POST /access/v1/search/subject", { ...question, subject: { type: "agent" } });
  await service("POST /access/v1/search/resource", { ...question, resource: { type: "agent" } });
  await service("POST /access/v1/search/action", { subject, resource });
}
