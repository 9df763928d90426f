import { isAuthorized } from "@cedar-policy/cedar-wasm/nodejs";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { Instance } from "@/lib/core/instance";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { enqueue } from "@/lib/queue/enqueue";
import { agent, delegation } from "../access/serve";
import { stdioClient } from "../mcp/client";
import { anyForbids } from "../support/arbitraries";
import { read, readRows, replaceIn, write, writeHome } from "../support/home";
import { testHome } from "../support/open-home";
import { orgate } from "../support/processes";
import { serveHome } from "../support/serve-home";

const IDS = ["a", "b", "c", "d"];
const DEPARTMENTS = ["x", "y"];
const ROUTES = IDS.flatMap((from) => IDS.flatMap((to) => (from === to ? [] : [[from, to]])));
const PLAIN = { agents: IDS.map((id) => ({ id })) };
const WAITS = ["agent_inactive", "policy_error", "policies_unavailable"];

const member = fc.record({
  reports_to: fc.constantFrom("", ...IDS),
  department: fc.constantFrom("", ...DEPARTMENTS, ...DEPARTMENTS),
  status: fc.constantFrom("active", "active", "active", "active", "active", "paused"),
  sends: fc.constantFrom("true", "true", "true", "true", "false", '"false"'),
});
const anyOrg = fc.record({
  members: fc.tuple(...IDS.map(() => member)),
  policy: fc.constantFrom("department", "department", "hierarchy", "open"),
  pairs: fc.subarray(ROUTES, { maxLength: 2 }),
  forbids: fc.oneof({ weight: 15, arbitrary: anyForbids(IDS, DEPARTMENTS) }, fc.constant("forbid (principal")),
  sample: fc.constantFrom(...ROUTES),
});

function arrange(dir, { members, policy, pairs, forbids }) {
  writeHome({ agents: members.map((one, index) => ({ id: IDS[index], ...one })), policy, pairs }, dir);
  members.forEach(({ sends }, index) => {
    const file = `agents/${IDS[index]}/agent.toml`;
    write(dir, file, read(dir, file).replace("can_send_cross_agent = true", `can_send_cross_agent = ${sends}`));
  });
  write(dir, "orgate/policies.cedar", forbids);
}

/** The rules as the manual gives them, with Cedar alone on the whole text. */
function modelOf({ members, policy, pairs, forbids }, [from, to], { ignorePauses = false, text = forbids } = {}) {
  const of = (id) => members[IDS.indexOf(id)];
  const isAbove = (senior, junior, hops = IDS.length) =>
    hops > 0 &&
    of(junior).reports_to !== "" &&
    (of(junior).reports_to === senior || isAbove(senior, of(junior).reports_to, hops - 1));
  if (!ignorePauses && [from, to].some((id) => of(id).status !== "active")) return "agent_inactive";
  const related =
    policy === "open" ||
    isAbove(from, to) ||
    isAbove(to, from) ||
    (policy === "department" && of(from).department !== "" && of(from).department === of(to).department) ||
    pairs.some((pair) => pair.includes(from) && pair.includes(to));
  if (!related) return "unrelated";
  if (of(from).sends !== "true") return "permission_denied";
  const [principal, resource] = [from, to].map((id) => ({ type: "Agent", id }));
  const { response } = isAuthorized({
    principal,
    action: { type: "Action", id: "delegate" },
    resource,
    context: { now: { __extn: { fn: "datetime", arg: new Date().toISOString() } } },
    policies: { staticPolicies: text },
    entities: [principal, resource].map((uid) => ({
      uid,
      attrs: {},
      parents: of(uid.id).department ? [{ type: "Department", id: of(uid.id).department }] : [],
    })),
  });
  if (!response) return "policies_unavailable";
  if (response.diagnostics.errors.length > 0) return "policy_error";
  return response.diagnostics.reason.length > 0 ? "forbidden_by_policy" : "allowed";
}

test(
  "every channel gives the same verdict and reason, whatever the org, permissions, statuses and forbids",
  { timeout: 400_000 },
  async () => {
    const { dir, admin } = await serveHome(PLAIN);
    const ask = async (...request) => {
      const { status, body } = await admin(...request);
      expect(status, JSON.stringify(body)).toBeLessThan(300);
      return body;
    };
    const clients = {};
    for (const id of IDS) clients[id] = await stdioClient(dir, id);
    onTestFinished(() => Promise.all(Object.values(clients).map((client) => client.close())));
    // A pair of agents has one guardrail at most, so the two kinds take turns.
    for (const [index, [from, to]] of ROUTES.entries())
      await ask("POST", "/api/guardrails", {
        kind: index % 2 ? "never" : "always",
        from: { type: "agent", name: from },
        to: { type: "agent", name: to },
      });

    // A second home, whose queue moves only when the test says so.
    const idle = new Instance(testHome(PLAIN));
    onTestFinished(() => idle.close());
    write(idle.dir, "orgate/settings.toml", 'runner = ["true"]');
    const reasons = new Set();

    const property = fc.asyncProperty(anyOrg, async (org) => {
      for (const home of [dir, idle.dir]) arrange(home, org);
      const answers = new Map();
      for (const [from, to] of ROUTES) {
        const { allowed, reason, message } = await ask("GET", `/api/check?from=${from}&to=${to}`);
        const modelled = modelOf(org, [from, to]);
        expect(allowed).toBe(modelled === "allowed");
        if (!["allowed", "unrelated"].includes(modelled)) expect(reason).toBe(modelled);
        expect([reason, message]).toEqual([expect.stringMatching(/^\w+$/), expect.stringMatching(/\w/)]);
        answers.set(from + to, { allowed, reason });
        reasons.add(reason);
      }
      const answerOn = ([from, to]) => answers.get(from + to);
      const open = ROUTES.filter((route) => answerOn(route).allowed);

      for (const route of ROUTES) {
        const [[from, to], answer] = [route, answerOn(route)];
        const { decision, context } = await ask("POST", "/access/v1/evaluation", delegation(from, to));
        expect({ allowed: decision, reason: context.reason }).toEqual(answer);

        const draft = org.forbids.startsWith("//") ? org.forbids : undefined;
        const trial = await ask("POST", "/api/policies/try", {
          agent: from,
          action: "delegate",
          resource: { type: "Agent", id: to },
          draft,
        });
        expect(trial.saved).toMatchObject(answer);
        expect(trial.draft ?? trial.saved).toMatchObject(answer);

        const sent = await clients[from].call("send_to_agent", { agent_id: to, prompt: "Work" });
        const row = readRows(dir, "tool_calls.jsonl").at(-1);
        expect({ allowed: sent.ok, reason: row.reason }).toEqual(answer);
      }

      const [from, to] = org.sample;
      const checked = orgate(dir, ["check", from, to, "--json"]);
      expect(JSON.parse(checked.stdout)).toMatchObject(answerOn(org.sample));
      expect(checked.status).toBe(answerOn(org.sample).allowed ? 0 : 1);

      for (const id of IDS) {
        const targets = open.filter(([sender]) => sender === id);
        const { subject, action } = delegation(id, id);
        const resources = await ask("POST", "/access/v1/search/resource", {
          subject,
          action,
          resource: { type: "agent" },
        });
        expect(resources.results).toEqual(targets.map(([, target]) => agent(target)));
        const subjects = await ask("POST", "/access/v1/search/subject", {
          subject: { type: "agent" },
          action,
          resource: agent(id),
        });
        expect(subjects.results).toEqual(open.filter(([, target]) => target === id).map(([sender]) => agent(sender)));
        const { groups } = await ask("GET", `/api/chart/reach/${id}`);
        const lit = groups.flatMap(({ reason, ids }) => ids.map((target) => [target, reason]));
        expect(lit.sort()).toEqual(targets.map((route) => [route[1], answerOn(route).reason]));
      }
      const actions = await ask("POST", "/access/v1/search/action", { subject: agent(from), resource: agent(to) });
      expect(actions.results.some(({ name }) => name === "delegate")).toBe(answerOn(org.sample).allowed);

      const departments = ["", ...DEPARTMENTS];
      const matrix = await ask("GET", `/api/matrix?departments=${JSON.stringify(departments)}`);
      const departmentOf = (id) => org.members[IDS.indexOf(id)].department;
      for (const [row, senders] of departments.entries()) {
        for (const [column, targets] of departments.entries()) {
          const routes = open.filter(
            ([sender, target]) => departmentOf(sender) === senders && departmentOf(target) === targets,
          );
          expect(matrix.cells[row][column].allowed).toBe(routes.length);
          const { items } = await ask("GET", `/api/matrix/names?from=${senders}&to=${targets}`);
          expect(items.map(({ sender, target, reason }) => [sender, target, reason]).sort()).toEqual(
            routes.map((route) => [...route, answerOn(route).reason]),
          );
        }
      }

      const lasting = org.forbids.replaceAll(/^.*(context|trust).*$/gm, "");
      for (const { kind, from: sender, to: target, state } of (await ask("GET", "/api/guardrails")).items) {
        const route = [sender.name, target.name];
        const { allowed, reason } = answerOn(route);
        if (!org.forbids.startsWith("//")) expect(state).toBe("unknown");
        else if (kind === "always")
          expect(state).toBe(allowed ? "holds" : reason === "agent_inactive" ? "vacant" : "broken");
        else
          expect(state).toBe(
            modelOf(org, route, { ignorePauses: true, text: lasting }) === "allowed" ? "broken" : "holds",
          );
      }

      if (org.members[IDS.indexOf(from)].status === "active") {
        const pause = { status: "paused", dry_run: true, names: { side: "lost" } };
        const { impact } = await ask("PUT", `/api/agents/${from}/status`, pause);
        expect(impact.names.sort()).toEqual(open.filter((route) => route.includes(from)));
        expect([impact.gained, impact.lost]).toEqual([0, impact.names.length]);
      }

      await idle.db.deleteFrom("work").execute();
      const lineage = { source: "send_to_agent", prompt: "Work", depth: 1, by_autopilot: 0, delegation_id: null };
      for (const [sender, target] of ROUTES) await enqueue(idle.db, { ...lineage, sender, target });
      await new Dispatcher(idle).once();
      for (const { sender, target, state, reason } of await idle.db.selectFrom("work").selectAll().execute()) {
        const answer = answerOn([sender, target]);
        const ending = answer.allowed
          ? ["done", null]
          : WAITS.includes(answer.reason)
            ? ["queued", null]
            : ["refused", answer.reason];
        expect([state, reason]).toEqual(ending);
      }
    });
    await fc.assert(property, { numRuns: Number(process.env.ORGS ?? 30), endOnFailure: true });
    expect([...reasons]).toEqual(
      expect.arrayContaining([
        "permission_denied",
        "forbidden_by_policy",
        "policy_error",
        "agent_inactive",
        "same_department",
      ]),
    );
  },
);

test("a denial by a permission or a forbid says where to change it, and Explain offers no fix that would not help", async () => {
  const { dir, admin } = await serveHome();
  replaceIn(dir, "agents/ann/agent.toml", "can_send_cross_agent = true", "can_send_cross_agent = false");
  write(dir, "orgate/policies.cedar", '@id("quiet") forbid (principal == Agent::"bob", action, resource);');
  const contextOf = async (from, to) =>
    (await admin("POST", "/access/v1/evaluation", delegation(from, to))).body.context;
  expect((await contextOf("ann", "bob")).message).toMatch(
    /can_send_cross_agent.*\[permissions\] in agents\/ann\/agent.toml/,
  );
  expect(await contextOf("bob", "ann")).toMatchObject({
    policies: ["quiet"],
    message: expect.stringContaining("line 1"),
  });
  for (const from of ["ann", "bob"])
    expect((await admin("GET", `/api/check?from=${from}&to=cho`)).body).toMatchObject({
      reason: "different_department",
      fixes: [],
    });
});
