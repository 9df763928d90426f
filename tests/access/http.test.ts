import { beforeAll, expect, test } from "vitest";
import { replaceIn } from "@/tests/support/home";
import { apiClient, createToken } from "@/tests/support/processes";
import { delegation, servedHome } from "./serve";

const EVALUATION = "/access/v1/evaluation";
const home = servedHome();
let token: string;
beforeAll(() => void (token = createToken(home.dir, "service")));

const post = (body, { path = EVALUATION, bearer = token, headers = {} } = {}) =>
  fetch(home.server.url + path, {
    method: "POST",
    headers: { authorization: `Bearer ${bearer}`, "content-type": "application/json", ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });

test("discovery needs no token, and every endpoint that it lists answers", async () => {
  const { body } = await apiClient(home.server.url)("GET", "/.well-known/authzen-configuration");
  const { policy_decision_point, ...endpoints } = body;
  expect(policy_decision_point).toBe(home.server.url);
  expect(Object.keys(endpoints)).toHaveLength(5);
  for (const url of Object.values<string>(endpoints)) {
    const path = url.slice(home.server.url.length);
    expect((await post(delegation("ann", "bob"), { path })).status).toBe(200);
    expect((await post(delegation("ann", "bob"), { path, bearer: "wrong" })).status).toBe(401);
  }
});

test("a denial is a 200, and the next request obeys an edit", async () => {
  const ask = async () => (await post(delegation("ann", "cho"))).json();
  expect(await ask()).toEqual({ decision: false, context: { reason: "different_department" } });
  replaceIn(home.dir, "config.toml", "allow = [", 'allow = [["ann", "cho"]');
  expect(await ask()).toEqual({ decision: true, context: { reason: "pair" } });
});

test.each([
  [["admin"], 200],
  [["auditor"], 200],
  [["service", "--scope", "webhook"], 403],
  [["manager", "--agent", "ceo"], 403],
  [["agent", "--agent", "ann"], 200],
])("a token of %j gets %i everywhere", async ([role, ...more], status) => {
  const bearer = createToken(home.dir, role, ...more);
  for (const path of [EVALUATION, `${EVALUATION}s`, "/access/v1/search/subject"])
    expect((await post(delegation("ann", "bob"), { path, bearer })).status).toBe(status);
});

test("a revoked token is refused from its next request", async () => {
  const admin = apiClient(home.server.url, createToken(home.dir, "admin"));
  const { body: made } = await admin("POST", "/api/tokens", { role: "service" });
  expect((await post(delegation("ann", "bob"), { bearer: made.token })).status).toBe(200);
  await admin("DELETE", `/api/tokens/${made.id}`);
  const refused = await post(delegation("ann", "bob"), { bearer: made.token });
  expect([refused.status, refused.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
});

test.each([
  ["broken JSON", "{", 400, "JSON"],
  ["no action", { ...delegation("ann", "bob"), action: undefined }, 400, "action"],
  ["a numeric id", { ...delegation("ann", "bob"), subject: { type: "agent", id: 7 } }, 400, "subject.id"],
  [
    "a grant id that is no string",
    { ...delegation("ann", "bob"), context: { delegation_id: 7 } },
    400,
    "delegation_id",
  ],
  ["over 1 MiB", { padding: "x".repeat(2 ** 20) }, 413, "1 MiB"],
])("%s is refused with its cause and the request's id", async (_name, body, status, cause) => {
  const response = await post(body, { headers: { "x-request-id": "r-1" } });
  expect([response.status, response.headers.get("x-request-id")]).toEqual([status, "r-1"]);
  expect((await response.json()).error.message).toContain(cause);
});

test("an answer carries the request's id, and only POST is taken", async () => {
  const answered = await post(delegation("ann", "bob"), { headers: { "x-request-id": "r-2" } });
  expect(answered.headers.get("x-request-id")).toBe("r-2");
  const wrong = await fetch(home.server.url + EVALUATION);
  expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, "POST"]);
});
