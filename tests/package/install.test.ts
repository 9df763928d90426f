import { execFile } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { read, temporaryFolder, write } from "../support/home";
import { testHome } from "../support/open-home";
import { startServer } from "../support/processes";

const checkout = join(import.meta.dirname, "../..");
const npm = (cwd, ...args) => promisify(execFile)("npm", args, { cwd, maxBuffer: 2 ** 26 });

const SOURCES = {
  "npm pack": async (project) => {
    await npm(checkout, "pack", "--pack-destination", project);
    return join(
      project,
      readdirSync(project).find((name) => name.endsWith(".tgz")),
    );
  },
  "a git URL": () => `git+file://${checkout}`,
};

test.for(Object.keys(SOURCES))("installed from %s, orgate serve signs in and saves", async (source) => {
  const project = temporaryFolder();
  onTestFinished(() => rmSync(project, { recursive: true }));
  write(project, "package.json", "{}");
  await npm(project, "install", await SOURCES[source](project));
  const shipped = readdirSync(join(project, "node_modules/orgate"), { recursive: true });
  expect(shipped.filter((name) => /^(\.dev|\.next\/dev|scripts|next\.config)/.test(name))).toEqual([]);
  // It needs no compiler, and the settings of a Next project that it is installed in are not its own.
  for (const name of readdirSync(join(project, "node_modules/@next")).filter((name) => name.startsWith("swc")))
    rmSync(join(project, "node_modules/@next", name), { recursive: true });
  write(project, "next.config.js", 'throw new Error("Not for Orgate");');

  const dir = testHome();
  const server = await startServer(dir, [], join(project, "node_modules/.bin/orgate"));
  onTestFinished(() => server.stop());
  const account = {
    email: "admin@example.com",
    password: "long enough",
    token: new URL(server.setupUrl).searchParams.get("token"),
  };
  const signedIn = await fetch(`${server.url}/api/setup`, { method: "POST", body: JSON.stringify(account) });
  const headers = { cookie: signedIn.headers.getSetCookie()[0].split(";")[0] };

  const page = await (await fetch(`${server.url}/delegation`, { headers })).text();
  expect(page).toContain("<title>Delegation");
  expect((await fetch(server.url + /src="(\/_next[^"]+\.js)/.exec(page)[1])).status).toBe(200);
  expect(await (await fetch(`${server.url}/logo.svg`)).text()).toContain("<svg");

  const { revision } = await (await fetch(`${server.url}/api/delegation`, { headers })).json();
  await fetch(`${server.url}/api/delegation`, {
    method: "PUT",
    headers,
    body: JSON.stringify({ allow: [["Ann", "cho"]], revision }),
  });
  expect(read(dir, "config.toml")).toContain('["ann", "cho"]');
});
