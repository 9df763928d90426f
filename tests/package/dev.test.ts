import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { read, write } from "../support/home";

const checkout = join(import.meta.dirname, "../..");
const SOURCES = "app components lib public scripts next.config.ts package.json postcss.config.mjs tsconfig.json";
const eventually = (look) => expect.poll(look, { timeout: 120_000, interval: 250 });

/** Inside the checkout, where it finds node_modules: Turbopack follows no link that leaves the project. */
function copyOfSources() {
  mkdirSync(join(checkout, ".dev"), { recursive: true });
  const copy = mkdtempSync(join(checkout, ".dev/test-"));
  onTestFinished(() => rmSync(copy, { recursive: true, force: true, maxRetries: 5 }));
  for (const name of SOURCES.split(" ")) cpSync(join(checkout, name), join(copy, name), { recursive: true });
  return copy;
}

async function startDev(cwd) {
  const child = spawn("npm", ["run", "dev", "--", "--port", "0"], { cwd, detached: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  let closed = once(child, "close");
  async function stop() {
    if (closed) process.kill(-child.pid, "SIGINT");
    await closed;
    closed = undefined;
  }
  onTestFinished(stop);
  await eventually(() => output).toContain("Sign in as");
  const [, url, email, password] = /running at (\S+).*Sign in as (\S+) with the password (\S+)/s.exec(output);
  const signedIn = await fetch(`${url}/api/session`, { method: "POST", body: JSON.stringify({ email, password }) });
  const headers = { cookie: signedIn.headers.getSetCookie()[0].split(";")[0] };
  const get = async (path) => (await fetch(url + path, { headers })).text();
  return { get, stop, password, output: () => output };
}

test("npm run dev shows edits to a page, a style and the server, survives a broken one, and keeps its home", async () => {
  const copy = copyOfSources();
  const dev = await startDev(copy);
  const { get } = dev;
  expect(JSON.parse(await get("/api/agents")).items.length).toBeGreaterThan(5);

  write(copy, "app/trial/page.tsx", "export default () => <p>An edited page</p>;");
  await eventually(() => get("/trial")).toContain("An edited page");

  write(copy, "app/globals.css", `${read(copy, "app/globals.css")}\n.edited-style { top: 0 }`);
  await eventually(async () => get(/href="([^"]+\.css)/.exec(await get("/trial"))[1])).toContain(".edited-style");

  const operations = read(copy, "lib/operations/index.ts");
  write(copy, "lib/operations/index.ts", `${operations} export {`);
  await eventually(dev.output).toContain("lib/operations/index.ts");
  expect(await get("/api/accounts")).toContain("admin@example.com");
  const edited = `import { listAccounts as original } from "./accounts";
export const listAccounts = { ...original, run: () => ({ items: ["An edited operation"] }) };`;
  write(copy, "lib/operations/index.ts", operations + edited);
  await eventually(() => get("/api/accounts")).toContain("An edited operation");

  await dev.stop();
  expect((await startDev(copy)).password).toBe(dev.password);
});
