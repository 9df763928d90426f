import { rmSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ROUTES } from "@/lib/server/api-routes";
import { listPages } from "@/scripts/pages";
import { read, replaceIn, SECRET, writeHome } from "../support/home";
import { apiClient, createToken, startServer } from "../support/processes";

const ROLES = ["admin", "auditor", "manager", "agent", "service", "nobody"];

/** Who gets past the role check of each route. Written out by hand, so that a new route has to be thought about. */
const AUDIENCES = {
  "admin auditor manager agent service nobody": `GET health, GET session, POST session, DELETE session, POST setup`,
  "admin auditor manager": `GET agents, GET agents/{id}, GET agents/{id}/connection, GET audit/denials, GET chart/pairs,
    GET chart/reach/{id}, GET check, GET dispatch, GET grants, GET grants/{id}, GET history, GET history/{id}, GET plans,
    GET plans/{id}, GET pulse, GET requests, GET schedules, GET schedules/preview, GET tasks, GET tasks/{id}, GET work,
    PUT session/password`,
  "admin auditor": `GET accounts, GET audit, GET audit/export, GET audit/verify, GET autopilot, GET delegation,
    GET delegation/review, GET doctor, GET guardrails, GET settings, GET matrix, GET matrix/names, GET org/export, GET policies,
    GET policies/versions, GET recovery, GET teams, GET tokens, POST policies/check, POST policies/try`,
  "admin manager": `POST agents, PATCH agents, PATCH agents/{id}, DELETE agents/{id}, POST departments/rename,
    POST history/{id}/undo, POST plans, POST plans/{id}/cancel, PATCH schedules/{id}, DELETE schedules/{id}, POST tasks,
    PATCH tasks/{id}, POST work, POST work/{id}/retry`,
  admin: `POST accounts, PATCH accounts/{id}, DELETE accounts/{id}, POST agents/{id}/adopt, PUT agents/{id}/capabilities,
    PUT agents/{id}/status, POST agents/{id}/connection, DELETE agents/{id}/connection, PUT agents/{id}/servers/{name}, DELETE agents/{id}/servers/{name}, POST autopilot,
    PATCH autopilot/{id}, DELETE autopilot/{id}, POST connections, PUT delegation, PATCH delegation/pairs,
    POST delegation/prune, PUT delegation/settings, POST grants, DELETE grants/{id}, POST grants/{id}/stages/{name},
    POST guardrails, PUT guardrails/{id}, DELETE guardrails/{id}, PATCH settings, POST org/import, GET org/import/progress,
    GET org/versions, POST recovery/accept, POST recovery/end, POST recovery/resume,
    POST org/restore, POST org/sync, PUT policies, POST requests/{id}/approve, POST requests/{id}/decline, POST sample,
    POST schedules, POST teams, POST teams/read, POST teams/{front_desk}/members, POST tokens, DELETE tokens/{id}`,
  manager: `POST requests, POST requests/{id}/withdraw`,
  "admin service": `POST webhook`,
  "admin auditor manager service": `GET work/{id}`,
  "admin manager service": `POST work/{id}/cancel`,
};
const TABLE = Object.entries(AUDIENCES).flatMap(([roles, routes]) =>
  routes.split(/,\s+/).map((route) => [route.replace(" ", " /api/"), roles.split(" ")]),
);

let dir, server, tokens;
beforeAll(async () => {
  dir = writeHome();
  replaceIn(dir, "agents/ann/agent.toml", "[model]", `[channels]\nbot_token = "${SECRET}"\n\n[model]`);
  const flags = { manager: ["--agent", "sales-lead"], agent: ["--agent", "ann"], service: ["--scope", "webhook"] };
  tokens = Object.fromEntries(ROLES.slice(0, -1).map((role) => [role, createToken(dir, role, ...(flags[role] ?? []))]));
  server = await startServer(dir);
  await apiClient(server.url, tokens.admin)("PATCH", "/api/agents", { ids: ["ann", "cho"], department: "moved" });
});
afterAll(async () => {
  await server.stop();
  const traces = [
    server.output(),
    ...["security_audit.jsonl", "orgate/orgate.db", "orgate/orgate.db-wal"].map((file) => read(dir, file)),
  ];
  rmSync(dir, { recursive: true });
  for (const trace of traces) expect(trace).not.toContain(SECRET);
});

const fill = (path) => path.replaceAll(/\{\w+\}/g, "ann");

function expectDiscreet(role, text) {
  expect(text).not.toContain(SECRET);
  if (role !== "admin" && role !== "auditor") expect(text).not.toContain("ops-lead");
}

test("every route is in the table", () => {
  const routes = ROUTES.map(({ method, path }) => `${method} ${path}`);
  expect(routes.sort()).toEqual(TABLE.map(([route]) => route).sort());
});

test.for(TABLE)("%s is for %j", async ([route, admitted]) => {
  const [method, path] = route.split(" ");
  for (const role of ROLES) {
    const { status, body } = await apiClient(server.url, tokens[role])(
      method,
      fill(path),
      method === "GET" ? undefined : {},
    );
    const refusal = ["unauthenticated", "forbidden"].includes(body.error?.code) ? status : null;
    expect(refusal, role).toBe(admitted.includes(role) ? null : role === "nobody" ? 401 : 403);
    expect(status, role).toBeLessThan(500);
    expectDiscreet(role, JSON.stringify(body));
  }
});

test.for(TABLE.filter(([route]) => !route.startsWith("GET")))(
  "%s passes over no unknown field",
  async ([route, [role]]) => {
    const [method, path] = route.split(" ");
    const { body } = await apiClient(server.url, tokens[role])(method, `${fill(path)}?dryrun=1`, {});
    expect(body.error.message).toContain('"dryrun"');
  },
);

test.for([
  ["/mcp", ["agent"]],
  ["/access/v1/evaluation", ["admin", "auditor", "agent"]],
  ["/access/v1/evaluations", ["admin", "auditor", "agent"]],
  ["/access/v1/search/subject", ["admin", "auditor", "agent"]],
  ["/access/v1/search/resource", ["admin", "auditor", "agent"]],
  ["/access/v1/search/action", ["admin", "auditor", "agent"]],
])("%s is for %j, or a service with its scope", async ([path, admitted]) => {
  const question = {
    subject: { type: "agent", id: "ann" },
    action: { name: "delegate" },
    resource: { type: "agent", id: "bob" },
  };
  for (const role of ROLES) {
    const { status } = await apiClient(server.url, tokens[role])("POST", path, question);
    expect([401, 403].includes(status) ? status : null, role).toBe(
      admitted.includes(role) ? null : role === "nobody" ? 401 : 403,
    );
  }
});

test.for(listPages().filter((path) => !["/sign-in", "/setup"].includes(path)))(
  "the page %s is for people who are signed in",
  async (path) => {
    for (const role of ROLES) {
      const headers = tokens[role] ? { authorization: `Bearer ${tokens[role]}` } : {};
      const page = await fetch(server.url + fill(path), { headers, redirect: "manual" });
      const isPerson = ["admin", "auditor", "manager"].includes(role);
      expect(page.headers.get("location")?.split("?")[0] ?? page.status, role).toBe(isPerson ? 200 : "/sign-in");
      expectDiscreet(role, await page.text());
    }
  },
);
