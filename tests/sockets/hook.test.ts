import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Instance } from "@/lib/core/instance";
import { inspect } from "@/lib/home/connect/connection";
import { ensureConnected } from "@/lib/home/connect/ensure-connected";
import { hookCommand } from "@/lib/home/connect/hook";
import { serveRuns } from "@/lib/server/run-sockets";
import { CASES, inputOf } from "../guard/cases";
import { makeScene, runProgram } from "../guard/scene";
import { readRows, replaceIn, write } from "../support/home";
import { testHome } from "../support/open-home";
import { eventually } from "../work/scene";
import { askHook, connected, post, socketsIn, startOrgate } from "./scene";

const LIST = { command: "ls" };
const REWRITE_ORG = { command: "echo > ../../org.toml" };
const codeOf = async (...call: Parameters<typeof askHook>) => (await askHook(...call)).code;

async function answering(dir) {
  const instance = new Instance(dir);
  const stop = await serveRuns(instance);
  onTestFinished(() => stop().then(() => instance.close()));
}

test("a running Orgate gives every case of the table its verdict", async () => {
  const scene = makeScene();
  onTestFinished(scene.remove);
  await answering(scene.home);
  const command = hookCommand({ dir: scene.home, agent: "ann", runtime: "claude" }).replace(
    process.execPath,
    "/bin/false",
  );
  const wrong: string[] = [];
  for (const each of CASES) {
    const input = inputOf(each, scene);
    const { code, stderr } = await runProgram(["/bin/sh", "-c", command], input, { HOME: scene.user });
    if (each.blocked ? code !== 2 || !stderr.startsWith("Orgate blocked") : code !== 0) wrong.push(input + stderr);
  }
  expect(wrong).toEqual([]);
}, 120_000);

test.for(["serve", "dispatch"])(
  "orgate %s answers with the hook's own variables, logs a block, and tidies up",
  async (command) => {
    const dir = testHome();
    const { child } = await startOrgate(command, dir);
    const write = (TARGET) => askHook(dir, "ann", "Bash", { command: 'echo > "$TARGET"' }, { env: { TARGET } });
    expect(await write("notes.md")).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(await write(join(dir, "org.toml"))).toMatchObject({ code: 2, stderr: expect.stringContaining("org.toml") });
    expect(readRows(dir, "tool_calls.jsonl")).toHaveLength(1);
    child.kill();
    await once(child, "exit");
    expect(socketsIn(dir)).toEqual([]);
  },
);

test("a change of the agent's tools holds from the next call", async () => {
  const dir = testHome();
  await answering(dir);
  expect(await codeOf(dir, "ann", "Bash", LIST)).toBe(0);
  const file = "agents/ann/agent.toml";
  const before = readFileSync(join(dir, file), "utf8");
  write(dir, file, `${before.replace(/\[capabilities][^[]*/, "")}\n[capabilities]\ndenied_tools = ["Bash"]\n`);
  expect(await codeOf(dir, "ann", "Bash", LIST)).toBe(2);
  write(dir, file, before);
  write(dir, "orgate/policies.cedar", 'forbid (principal, action == Action::"tool.Bash", resource);');
  expect((await askHook(dir, "ann", "Bash", LIST)).stderr).toContain("Orgate blocked this:");
});

test("after kill -9 the hook judges by itself, and another dispatcher takes the socket over", async () => {
  const dir = testHome();
  const first = await startOrgate("dispatch", dir);
  await eventually(() => socketsIn(dir)).toHaveLength(2);
  const stale = join(
    dir,
    "orgate/sockets",
    socketsIn(dir).find((name) => name !== "hook")!,
  );
  first.child.kill("SIGKILL");
  await once(first.child, "exit");
  expect(await codeOf(dir, "ann", "Bash", LIST)).toBe(2);
  expect(await codeOf(dir, "ann", "Bash", LIST, { onlySocket: false })).toBe(0);
  expect(await codeOf(dir, "ann", "Bash", REWRITE_ORG, { onlySocket: false })).toBe(2);

  utimesSync(stale, 0, 0);
  const second = await startOrgate("dispatch", dir);
  await answering(dir);
  expect(existsSync(stale)).toBe(false);
  second.child.kill("SIGKILL");
  await once(second.child, "exit");
  await eventually(() => codeOf(dir, "ann", "Bash", LIST)).toBe(0);
});

test("a socket that hangs up is passed over outside a run, and blocks in one, as does none at all", async () => {
  const dir = testHome();
  const folder = join(dir, "orgate/sockets");
  mkdirSync(folder, { recursive: true });
  for (const name of ["hook", "mute"]) {
    const server = createServer((socket) => socket.destroy()).listen(join(folder, name));
    onTestFinished(() => void server.close());
  }
  expect(await codeOf(dir, "ann", "Bash", LIST, { onlySocket: false })).toBe(0);
  expect(await codeOf(dir, "ann", "Bash", REWRITE_ORG, { onlySocket: false })).toBe(2);
  for (const name of ["mute", "gone"]) {
    const env = { ORGATE_SOCKET: join(folder, name), ORGATE_RUN: "any" };
    const outcome = await askHook(dir, "ann", "Bash", LIST, { env, onlySocket: false });
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("does not answer") });
  }
});

test("a home whose path is too long for a socket is answered too, and only for the hook", async () => {
  const dir = join(testHome(), "a long name ".repeat(15));
  renameSync(testHome(), dir);
  await answering(dir);
  expect(await codeOf(dir, "ann", "Bash", LIST)).toBe(0);
  for (const path of ["/mcp", "/api/org", "/access/v1/evaluation"])
    expect((await post(join(dir, "orgate/sockets/hook"), path)).status).toBe(401);
});

test("one agent's slow command does not hold up another's", async () => {
  const dir = testHome();
  await answering(dir);
  await askHook(dir, "bob", "Bash", LIST);
  const loops = [..."abcdefgh"].map((name) => `for ${name} in 1 2 3 4 5 6 7 8; do`).join(" ");
  const slow = askHook(dir, "ann", "Bash", { command: `${loops} touch $a$b$c$d$e$f$g$h; ${"done; ".repeat(8)}` });
  const quick = (async () => {
    for (let call = 0; call < 5; call++) expect(await codeOf(dir, "bob", "Bash", LIST)).toBe(0);
  })();
  expect(await Promise.race([slow.then(() => "slow"), quick.then(() => "quick")])).toBe("quick");
});

test("the guard of 0.2 counts as active but outdated, and is replaced before a run", async () => {
  const location = { dir: testHome(), agent: "ann", runtime: "claude" } as const;
  const change = (from, to) => replaceIn(location.dir, "agents/ann/.claude/settings.json", from, to);
  await connected(location.dir, "ann");
  change(/PERL_BADLANG=0 \S+ \S+ /, "");
  expect(inspect(location, null)).toMatchObject({ protection: "active", outdated: true });
  expect(await ensureConnected(location)).toEqual({ value: "repaired" });
  expect(inspect(location, null)).toMatchObject({ protection: "active", outdated: false });
  change("hook.pl", "other.pl");
  expect(inspect(location, null).protection).toBe("altered");
});
