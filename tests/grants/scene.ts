import { authorizeRequest } from "@/lib/gate/authorize-request";
import { createGrant } from "@/lib/operations/grants";
import { read, write } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";

export const POLICIES = "orgate/policies.cedar";
export const CUSTCO = { type: "CustomerDocs", id: "CustCo" };
export const READING = ["documents.search", "documents.read", "documents.summarize"];
export const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

const ORG = {
  agents: [
    { id: "boss", role: "main" },
    { id: "acme-assist", reports_to: "boss", department: "executive" },
    { id: "research-agent", reports_to: "acme-assist", department: "research" },
    { id: "market-watch", reports_to: "research-agent", department: "research" },
    { id: "outsider", reports_to: "boss", department: "ops" },
  ],
};

export const ASSISTANT_MAY_ALL = `@id("assistant")\npermit (principal == Agent::"acme-assist", action, resource);\n`;

export const RECORD = {
  delegator: "acme-assist",
  delegate: "research-agent",
  actions: READING,
  resource_scope: CUSTCO,
  expires: inHours(48),
  stages: [{ name: "review", actions: ["email.send"] }],
};
export const SUB_RECORD = {
  delegator: "research-agent",
  delegate: "market-watch",
  actions: ["documents.read"],
  stages: [],
};

/** A home in which acme-assist may do anything. `grant` and `ask` default to the research on CustCo's documents. */
export function openScene(policies = ASSISTANT_MAY_ALL) {
  const home = openHome(ORG);
  write(home.dir, POLICIES, policies);
  const grant = async (changes = {}, actor = undefined) =>
    (await home.run(createGrant, { ...RECORD, ...changes }, actor)).delegation_id;
  const ask = (delegationId, { agent = "research-agent", ...changes } = {}) =>
    authorizeRequest(home.instance, {
      principal: { type: "agent", id: agent },
      action: "documents.read",
      resource: { type: "Document", id: "q3" },
      parents: [CUSTCO],
      delegationId,
      ...changes,
    });
  return { ...home, grant, ask };
}

export function setCapabilities(dir, agent, toml) {
  const file = `agents/${agent}/agent.toml`;
  write(dir, file, `${read(dir, file).split("\n[capabilities]")[0]}\n[capabilities]\n${toml}\n`);
}
