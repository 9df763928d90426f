import { OPERATIONS, ROUTES } from "@/lib/server/api-routes";
import { listPages } from "@/scripts/pages";
import { GRANT, OTHER, REPORT, TOP, type Reader, type Scene } from "./scene";

/** These read the whole of the logs. They are timed once, and have no goal. */
export const WHOLE_LOG = ["GET /api/audit/export", "GET /api/audit/verify", "orgate audit verify"];

/** What each list is asked besides its first page. */
const FILTERS: Record<string, Record<string, string>[]> = {
  "/api/work": [
    { state: "done,failed" },
    { state: "pending,queued,running" },
    { state: "interrupted" },
    { source: "a2a" },
    { agent: REPORT },
    { agent: REPORT, state: "refused" },
    { before: "500000" },
  ],
  "/api/tasks": [{ status: "todo" }, { status: "blocked" }, { assigned_to: "" }, { assigned_to: REPORT }],
  "/api/plans": [{ state: "running" }, { state: "cancelled" }],
  "/api/grants": [{ state: "active" }, { state: "expiring" }, { state: "ended" }, { agent: REPORT }],
  "/api/history": [{ agent: REPORT }],
};

/** Every page, and every route and tool that only reads, as each role that may. */
export async function read(scene: Scene): Promise<void> {
  for (const reader of scene.readers) {
    const { role, agent, call } = reader;
    const inputs = await inputsFor(scene, reader);
    for (const { method, path, name } of ROUTES) {
      const route = `${method} ${path}`;
      if (method !== "GET" || WHOLE_LOG.includes(route) || !OPERATIONS[name].roles.includes(role)) continue;
      await call(route, inputs[path] ?? (path.includes("{id}") ? { id: agent } : {}));
      for (const filter of FILTERS[path] ?? []) await call(`${route}?${new URLSearchParams(filter)}`);
    }
    for (const page of listPages()) await call(`GET ${page}`, page.includes("{id}") ? { id: agent } : {});
  }
  for (const agent of [TOP, REPORT, OTHER]) await callTools(scene, agent);
  if (scene.round === 0) for (const route of WHOLE_LOG.slice(0, 2)) await scene.admin(route);
}

async function callTools({ tool }: Scene, agent: string): Promise<void> {
  for (const name of ["list_agents", "tasks_list", "schedules_list", "grants_list"]) await tool(agent, name);
  await tool(agent, "tasks_list?status=todo", { status: "todo" });
}

/** Makes one of each thing that the reader may see, and gives the input of each route that needs one. */
async function inputsFor({ admin, round }: Scene, { agent }: Reader): Promise<Record<string, Record<string, unknown>>> {
  const prompt = "Read this";
  const { revision, reports_to } = await admin("GET /api/agents/{id}", { id: agent });
  const renamed = await admin("PATCH /api/agents/{id}", { id: agent, revision, display_name: `${round} ${revision}` });
  const work = await admin("POST /api/work", { agent_id: agent, prompt });
  const plan = await admin("POST /api/plans", { goal: prompt, steps: [{ description: prompt, agent }] });
  const task = await admin("POST /api/tasks", { title: prompt, assigned_to: agent });
  const grant = await admin("POST /api/grants", { ...GRANT, delegator: agent, delegate: reports_to || REPORT });
  await admin("POST /api/work/{id}/cancel", { id: work.id });
  await admin("POST /api/plans/{id}/cancel", { id: plan.id });
  const { department } = await admin("GET /api/agents/{id}", { id: OTHER });
  return {
    "/api/work/{id}": { id: work.id },
    "/api/plans/{id}": { id: plan.id },
    "/api/tasks/{id}": { id: task.id },
    "/api/grants/{id}": { id: grant.delegation_id },
    "/api/history/{id}": { id: renamed.change_id },
    "/api/check": { from: agent, to: agent === TOP ? REPORT : TOP },
    "/api/matrix/names": { from: "", to: department },
    "/api/schedules/preview": { cron: "0 9 * * *" },
  };
}
