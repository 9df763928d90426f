import { createRequire } from "node:module";
import type { Cedar } from "@/lib/cedar/engine";
import type { Context } from "@/lib/core/operation";
import { authorizeRequest } from "@/lib/gate/authorize-request";
import { checkToolCall } from "@/lib/gate/check-tool-call";
import { readTerms } from "@/lib/operations/grants/grant-input";
import { insertGrant } from "@/lib/store/grants";
import { adminContext, agentActor } from "@/tests/support/context";
import { write } from "@/tests/support/home";
import { race, report, withHome } from "./measure";

// npx tsx bench/grants.ts [ROUNDS]. Every request names a new document, so no answer could come from a cache.

const ROUNDS = Number(process.argv[2] ?? 60);
const BATCH = 200;
const MANY = 100_000;
const [DELEGATOR, DELEGATE] = ["agent-1", "agent-6"];
const SCOPE = { type: "CustomerDocs", id: "CustCo" };

const PERMITS = `
permit (principal == Agent::"${DELEGATOR}", action in [Action::"documents.search", Action::"documents.read", Action::"documents.summarize", Action::"email.send"], resource);
permit (principal in Department::"dept-2", action == Action::"documents.read", resource in Library::"handbook");`;
// Cedar is asked about the delegate only if a policy could refuse it and not its delegator, as the last two could.
const POLICY_FILES = {
  "sample policies": `${PERMITS}\nforbid (principal in Department::"dept-0", action, resource in Category::"contracts");`,
  "a forbid tests every resource": `${PERMITS}\nforbid (principal, action, resource) when { resource has secret };`,
  "a forbid tests every principal": `${PERMITS}\nforbid (principal, action, resource) when { principal == Agent::"agent-9" };`,
  "a forbid tests every department": `${PERMITS}\nforbid (principal, action, resource) when { principal in Department::"none" };`,
};

const load = createRequire(import.meta.url);
const cedarIsLoaded = (): boolean => Object.keys(load.cache).some((file) => file.includes("cedar-wasm"));
let documents = 0;
const nextDocument = (): { type: string; id: string } => ({ type: "Document", id: `document-${documents++}` });

/** Stores `count` grants, and gives the id of one in the middle. */
async function storeGrants(context: Context, count: number): Promise<string> {
  const parties = { delegator: DELEGATOR, delegate: DELEGATE };
  const terms = readTerms({
    ...parties,
    actions: ["documents.search", "documents.read", "documents.summarize"],
    resource_scope: SCOPE,
    expires: new Date(Date.now() + 3_600_000).toISOString(),
    stages: [{ name: "review", actions: ["email.send"] }],
  });
  const grant = { delegation_id: "grant-0", ...parties, ...terms, parent: null, revoked_at: null };
  await insertGrant(context.instance.db, grant, "bench", false);
  const { store } = context.instance;
  const copies = `with recursive numbers (number) as (select 1 union all select number + 1 from numbers where number < ?)
    insert into grants select 'grant-' || number, parent, delegator, delegate, terms, expires, inherited, created_at,
    created_by, null, null from numbers, grants`;
  store.statement(copies).run([count - 1]);
  store.statement("insert into grant_usage select id, 1, 0, created_at, '[]' from grants").run([]);
  return `grant-${count >> 1}`;
}

function orgate({ instance }: Context, delegationId: string): () => void {
  const request = {
    principal: { type: "agent", id: DELEGATE },
    action: "documents.read",
    parents: [SCOPE],
    delegationId,
  };
  return () => {
    for (let index = 0; index < BATCH; index++) {
      const { allowed, text } = authorizeRequest(instance, { ...request, resource: nextDocument() });
      if (!allowed) throw new Error(text.en);
    }
  };
}

/** The same two questions, each with only the entities that it needs. */
function plainCedar(policies: string): () => void {
  const cedar = load("@cedar-policy/cedar-wasm/nodejs") as Cedar;
  const ask = (id: string, resource: { type: string; id: string }): string => {
    const principal = { type: "Agent", id };
    const entities = [
      { uid: principal, attrs: {}, parents: [{ type: "Department", id: "dept-0" }] },
      { uid: resource, attrs: {}, parents: [SCOPE] },
    ];
    const action = { type: "Action", id: "documents.read" };
    const answer = cedar.isAuthorized({
      principal,
      action,
      resource,
      context: {},
      entities,
      policies: { staticPolicies: policies },
    });
    return answer.type === "success" ? answer.response.decision : "failure";
  };
  return () => {
    for (let index = 0; index < BATCH; index++) {
      const resource = nextDocument();
      if (ask(DELEGATOR, resource) !== "allow" || ask(DELEGATE, resource) !== "deny") throw new Error("Wrong answer.");
    }
  };
}

async function compare(smallHome: string, largeHome: string): Promise<void> {
  const [small, large] = [adminContext(smallHome), adminContext(largeHome)];
  write(smallHome, "orgate/policies.cedar", PERMITS);
  const [few, many] = [orgate(small, await storeGrants(small, 10)), orgate(large, await storeGrants(large, MANY))];
  await checkToolCall({ ...small, actor: agentActor(DELEGATE) }, "list_agents", {});
  console.log(
    `| A tool call with no grant loads Cedar | ${cedarIsLoaded() ? "yes" : "no"} | | | no, ${cedarIsLoaded() ? "missed" : "met"} |`,
  );

  const each = (batchMs: number): number => (batchMs * 1000) / BATCH;
  for (const [name, policies] of Object.entries(POLICY_FILES)) {
    for (const dir of [smallHome, largeHome]) write(dir, "orgate/policies.cedar", policies);
    const times = await race(ROUNDS, { few, many, plain: plainCedar(policies) });
    const ours = each(times.few);
    report(`Grant decision, ${name}`, {
      ours,
      theirs: each(times.plain),
      against: "two isAuthorized calls",
      unit: "µs",
      atMostTimes: 1,
    });
    report(`The same with 100,000 grants`, {
      ours: each(times.many),
      theirs: ours,
      against: "10 grants",
      unit: "µs",
      atMostTimes: 1.5,
    });
  }
  for (const { instance } of [small, large]) instance.close();
}

await withHome(100, "balanced", (small) => withHome(100, "balanced", (large) => compare(small, large)));
