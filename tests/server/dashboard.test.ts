import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { write } from "../support/home";
import { createToken } from "../support/processes";
import { serveHome } from "../support/serve-home";

const H2C = { connection: "Upgrade, HTTP2-Settings", upgrade: "h2c", "http2-settings": "AAMAAABkAAQCAAAAAAIAAAAA" };
const EVALUATION = {
  subject: { type: "agent", id: "sales-lead" },
  action: { name: "delegate" },
  resource: { type: "agent", id: "ann" },
};

test("a client that offers h2c is answered in HTTP/1.1, also after a page was opened", async () => {
  const { dir, server } = await serveHome();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const headers = { ...H2C, authorization: `Bearer ${createToken(dir, "admin")}`, "content-type": "application/json" };
  async function ask(method, path, body, { late = false } = {}) {
    const options = { method, agent, headers: { ...headers, ...(late && { expect: "100-continue" }) } };
    const asked = request(server.url + path, options);
    if (late) await once(asked, "continue");
    const [response] = await once(asked.end(JSON.stringify(body)), "response");
    return json(response);
  }

  expect((await fetch(`${server.url}/sign-in`)).status).toBe(200);
  expect(await ask("GET", "/api/agents/ann")).toMatchObject({ id: "ann" });
  for (const late of [false, true]) {
    const padded = { ...EVALUATION, context: { note: "x".repeat(late ? 200_000 : 1) } };
    expect(await ask("POST", "/access/v1/evaluation", padded, { late })).toMatchObject({ decision: true });
    expect(await ask("POST", "/api/tokens", { role: "service" }, { late })).toMatchObject({ role: "service" });
  }
});

test("the files of public/ need no sign-in, and the pages use them", async () => {
  const { server } = await serveHome();
  const page = await (await fetch(`${server.url}/sign-in`)).text();
  for (const [path, type] of Object.entries({ "/logo.svg": "image/svg+xml", "/apple-touch-icon.png": "image/png" })) {
    expect(page).toContain(`href="${path}"`);
    expect((await fetch(server.url + path)).headers.get("content-type")).toBe(type);
  }
  expect(await (await fetch(`${server.url}/robots.txt`)).text()).toContain("Disallow: /");
});

test.runIf(process.platform === "linux")("the build's settings hold, with no compiler loaded", async () => {
  const { dir, server, admin } = await serveHome();
  expect((await fetch(`${server.url}/sign-in`)).headers.has("x-powered-by")).toBe(false);
  write(dir, "orgate/settings.toml", 'runner = ["env"]');
  const { id } = (await admin("POST", "/api/work", { agent_id: "ann", prompt: "Hello" })).body;
  const output = async () => (await admin("GET", `/api/work/${id}`)).body.output;
  await expect.poll(output, { timeout: 45_000 }).toContain("ORGATE_WORK_ID");
  expect(await output()).not.toContain("STANDALONE_CONFIG");
  expect(readFileSync(`/proc/${server.dashboardPid()}/maps`, "utf8")).not.toContain("next-swc");
});
