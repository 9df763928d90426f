import { statSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { read, readRows, replaceIn } from "../support/home";
import { apiClient, createToken, orgate, startServer } from "../support/processes";
import { serveHome } from "../support/serve-home";

const PASSWORD = "long enough";
const post = (url, body, headers) => fetch(url, { method: "POST", body: JSON.stringify(body), headers });
const cookieOf = (response) => ({ cookie: response.headers.getSetCookie()[0].split(";")[0] });

test("the first-admin link works once, and the session cookie is kept from scripts and other sites", async () => {
  const { dir, server } = await serveHome();
  const token = new URL(server.setupUrl).searchParams.get("token");
  const setUp = (fields) =>
    post(`${server.url}/api/setup`, { token, email: "A@Example.com", password: PASSWORD, ...fields });
  expect((await setUp({ token: "guess" })).status).toBe(403);
  expect((await setUp({ password: "short" })).status).toBe(422);
  const [first, second] = (await Promise.all([setUp(), setUp({ email: "b@example.com" })])).sort(
    (a, b) => a.status - b.status,
  );
  expect([first.status, second.status]).toEqual([200, 403]);
  expect(first.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await fetch(`${server.url}/api/delegation`, { headers: cookieOf(first) })).status).toBe(200);
  expect(statSync(join(dir, "orgate")).mode & 0o777).toBe(0o700);

  const restarted = await startServer(dir);
  onTestFinished(() => restarted.stop());
  expect(restarted.setupUrl).toBeUndefined();
});

test("a demotion, a new password and a revoked token hold from the next request", async () => {
  const { dir, server, admin } = await serveHome();
  for (const email of ["a@example.com", "b@example.com"])
    await admin("POST", "/api/accounts", { email, password: PASSWORD, role: "admin" });
  const headers = cookieOf(await post(`${server.url}/api/session`, { email: "a@example.com", password: PASSWORD }));
  const mayMakeToken = async () => (await post(`${server.url}/api/tokens`, { role: "service" }, headers)).status;
  expect(await mayMakeToken()).toBe(201);
  await admin("PATCH", "/api/accounts/a@example.com", { role: "auditor" });
  expect(await mayMakeToken()).toBe(403);
  expect((await admin("DELETE", "/api/accounts/b@example.com")).body.error.code).toBe("last_admin");

  const password = orgate(dir, ["user", "reset-password", "a@example.com"]).stdout.trim();
  expect(await mayMakeToken()).toBe(401);
  expect((await post(`${server.url}/api/session`, { email: "a@example.com", password })).status).toBe(200);

  const { id, token } = (await admin("POST", "/api/tokens", { role: "auditor" })).body;
  const auditor = apiClient(server.url, token);
  expect((await auditor("GET", "/api/agents/ann")).status).toBe(200);
  expect(orgate(dir, ["token", "revoke", id]).status).toBe(0);
  expect((await auditor("GET", "/api/agents/ann")).status).toBe(401);
  for (const file of ["orgate/orgate.db", "orgate/orgate.db-wal", "security_audit.jsonl"])
    expect(read(dir, file)).not.toContain(token);
});

test("sign-in attempts are limited and audited", async () => {
  const { dir, server, admin } = await serveHome();
  await admin("POST", "/api/accounts", { email: "a@example.com", password: PASSWORD, role: "admin" });
  const attempt = async (password) =>
    (await post(`${server.url}/api/session`, { email: "a@example.com", password })).status;
  const statuses = await Promise.all(Array.from({ length: 7 }, () => attempt("wrong password")));
  expect(statuses.sort()).toEqual([401, 401, 401, 401, 401, 429, 429]);
  expect(await attempt(PASSWORD)).toBe(429);
  expect(readRows(dir, "security_audit.jsonl").filter((row) => row.event_type === "sign_in_failed")).toHaveLength(5);
});

test("other hosts and origins are refused, and pages carry a content security policy", async () => {
  const { server } = await serveHome();
  const statusWith = (headers) =>
    new Promise((resolve) =>
      get(`${server.url}/api/health`, { headers }, (reply) => resolve(reply.resume().statusCode)),
    );
  expect(await statusWith({ host: "localhost:1", origin: "http://localhost:1" })).toBe(200);
  expect(await statusWith({ host: "rebound.example" })).toBe(403);
  expect(await statusWith({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await statusWith({ origin: "null" })).toBe(403);
  const page = await fetch(`${server.url}/sign-in`);
  const nonce = /script-src 'self' 'nonce-([^']+)'/.exec(page.headers.get("content-security-policy"))[1];
  expect(await page.text()).toContain(`nonce="${nonce}"`);
});

test("errors have a code, a status, and words in the asker's language", async () => {
  const { dir, server, admin } = await serveHome();
  const authorization = `Bearer ${orgate(dir, ["token", "create", "--role", "admin"]).stdout.trim()}`;
  const put = async (body, more) => {
    const reply = await fetch(`${server.url}/api/delegation`, {
      method: "PUT",
      body,
      duplex: "half",
      headers: { authorization, ...more },
    });
    return { status: reply.status, ...(await reply.json()).error };
  };
  const tooLong = " ".repeat(2 ** 20 + 1);
  expect(await put("{")).toMatchObject({ status: 422, code: "invalid_json" });
  expect(await put("{}")).toMatchObject({ status: 422, message: expect.stringContaining("revision") });
  expect(await put(tooLong)).toMatchObject({ status: 413, code: "request_too_large" });
  expect(await put(new Blob([tooLong]).stream())).toMatchObject({ status: 413 });
  expect(await put('{"revision":"old"}', { "accept-language": "zh-TW,en" })).toMatchObject({
    status: 409,
    message: expect.stringContaining("其他人"),
  });
  expect((await admin("GET", "/api/agents/%ff")).body.error.code).toBe("invalid_path");
});

test("bad input is listed field by field", async () => {
  const { admin } = await serveHome();
  const { body } = await admin("PATCH", "/api/agents", { ids: ["ann", 7], colour: "red" });
  expect(body.error.details.issues).toEqual([
    { path: "ids[1]", code: "invalid_type", message: expect.stringContaining("string") },
    { path: "", code: "unrecognized_keys", message: expect.stringContaining("colour") },
  ]);
});

test("a field that is given twice must agree with itself", async () => {
  const { admin } = await serveHome();
  const ann = (await admin("GET", "/api/agents/ann")).body;
  const refused = { status: 422, body: { error: { code: "conflicting_input" } } };
  expect(await admin("PATCH", "/api/agents/ann", { ...ann, id: "anna" })).toMatchObject(refused);
  expect(await admin("PATCH", "/api/agents/ann?dry_run=1&dry_run=0", ann)).toMatchObject(refused);
  expect(await admin("GET", "/api/agents/ann?id=bob")).toMatchObject(refused);
  expect((await admin("PATCH", "/api/agents/ann", { ...ann, department: "ops" })).body.department).toBe("ops");
  expect((await admin("POST", "/api/history/1/undo", { id: 1 })).status).toBe(200);
});

test("a file that is sent in a form is refused with the way to send it", async () => {
  const { dir, server } = await serveHome();
  const body = new FormData();
  body.set("file", new Blob(["id\nzed\n"]));
  const headers = { authorization: `Bearer ${createToken(dir, "admin")}` };
  const reply = await fetch(`${server.url}/api/org/import`, { method: "POST", body, headers });
  expect([reply.status, (await reply.json()).error.code]).toEqual([422, "form_upload"]);
});

test("a path or a method that the API does not have gets the API's own error", async () => {
  const { server } = await serveHome();
  const ask = async (method, path) => {
    const reply = await fetch(server.url + path, { method });
    return [reply.status, (await reply.json()).error.code, reply.headers.get("allow")];
  };
  for (const path of ["/api", "/api/no-such-thing", "/api/agents/ann/nothing"])
    expect(await ask("OPTIONS", path)).toEqual([404, "not_found", null]);
  expect(await ask("POST", "/api/delegation")).toEqual([405, "method_not_allowed", "GET, HEAD, PUT, OPTIONS"]);
  expect(await ask("GET", "/api/history/1/undo")).toEqual([405, "method_not_allowed", "POST, OPTIONS"]);
  expect(await ask("DELETE", "/api/schedules/preview")).toEqual([405, "method_not_allowed", "GET, HEAD, OPTIONS"]);
  expect(await ask("GET", "/a2a")).toEqual([405, "method_not_allowed", "POST"]);
  expect((await fetch(`${server.url}/api/health`, { method: "HEAD" })).status).toBe(200);
});

test("an outside edit shows in the next answer, and soon in the history", async () => {
  const { dir, admin } = await serveHome();
  const reason = async () => (await admin("GET", "/api/check?from=ann&to=cho")).body.reason;
  expect(await reason()).toBe("different_department");
  replaceIn(dir, "config.toml", '"department"', '"open"');
  expect(await reason()).toBe("open_policy");
  await expect.poll(() => read(dir, "security_audit.jsonl"), { timeout: 20_000 }).toContain("outside_edit");
});
