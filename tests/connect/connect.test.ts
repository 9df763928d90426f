import { spawnSync } from "node:child_process";
import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "smol-toml";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { ensureConnected } from "@/lib/home/connect/ensure-connected";
import { createAgent, getAgent, removeAgent } from "@/lib/operations/agents";
import { connectAgent, connectAgents, disconnectAgent, getConnection } from "@/lib/operations/connect";
import { getDelegation, saveSettings } from "@/lib/operations/delegation";
import { checkGuards } from "@/lib/operations/doctor/checks/guard";
import { AUDITOR, managerOf } from "../support/context";
import { DUDUCLAW_BIN, duduclawCommand } from "../support/duduclaw";
import { read, readRows, replaceIn, SECRET, sharedFiles, temporaryFolder, write } from "../support/home";
import { openHome } from "../support/open-home";
import { orgate } from "../support/processes";

const TEAM = { agents: [{ id: "chief" }, { id: "ann", reports_to: "chief" }, { id: "bob", reports_to: "chief" }] };
const MCP = "agents/ann/.mcp.json";
const SETTINGS = "agents/ann/.claude/settings.json";
const CODEX = "agents/ann/.codex/config.toml";
const CODEX_HOOKS = "agents/ann/.codex/hooks.json";
const GEMINI = "agents/ann/.gemini/settings.json";
const WORKING = { identity: "signed", protection: "active", connected: true, problem: null };
const { CODEX_HOME, GEMINI_CLI_HOME } = process.env as Record<string, string>;
beforeEach(() => rmSync(GEMINI_CLI_HOME, { recursive: true, force: true }));

const json = (dir, file) => JSON.parse(read(dir, file).replace("\uFEFF", ""));
const modeOf = (dir, file) => statSync(join(dir, file)).mode & 0o777;
const identityOf = (dir, id) => ({
  DUDUCLAW_AGENT_ID: id,
  DUDUCLAW_AGENT_TOKEN: createHmac("sha256", readFileSync(join(dir, "identity.key")))
    .update(id)
    .digest("hex"),
});
const findings = async (instance) =>
  (await checkGuards(instance, instance.home.snapshot())).map(
    ({ code, severity, agents }) => `${severity} ${code} ${agents}`,
  );

function runInstalledHook(dir, command) {
  const installed = json(dir, SETTINGS).hooks.PreToolUse.at(-1).hooks[0].command;
  const input = JSON.stringify({ cwd: join(dir, "agents/ann"), tool_name: "Bash", tool_input: { command } });
  return spawnSync("/bin/sh", ["-c", installed], { input, env: {} }).status;
}

describe("connecting Claude Code", () => {
  test("the command signs the agent and installs a guard that works, whatever the home is called", () => {
    const { dir: plain } = openHome(TEAM);
    const dir = `${plain} it's $HOME`;
    renameSync(plain, dir);
    onTestFinished(() => rmSync(dir, { recursive: true }));

    expect(orgate(dir, ["agent", "connect", "ann"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("passed its test"),
    });
    expect(json(dir, MCP).mcpServers.orgate).toEqual({
      command: process.execPath,
      args: [expect.stringMatching(/orgate\.cjs$/), "mcp", "--home", dir],
      env: identityOf(dir, "ann"),
    });
    expect([modeOf(dir, MCP), modeOf(dir, "identity.key"), modeOf(dir, "orgate")]).toEqual([0o600, 0o600, 0o700]);
    expect(existsSync(join(dir, "tool_calls.jsonl")), "the test is not logged against the agent").toBe(false);
    expect(readRows(dir, "security_audit.jsonl")).toMatchObject([{ event_type: "agent_connected", agent_id: "ann" }]);
    expect([runInstalledHook(dir, "git status"), runInstalledHook(dir, "rm ../../org.toml")]).toEqual([0, 2]);

    replaceIn(dir, SETTINGS, "orgate.cjs", "uninstalled.cjs");
    expect(runInstalledHook(dir, "git status")).toBe(2);
  });

  test("keeps other servers, hooks and the file's style, and changes nothing the second time", async () => {
    const { dir, run } = openHome(TEAM);
    const other = { command: "crm", env: { KEY: SECRET } };
    const theirs = { matcher: "Bash", hooks: [{ type: "command", command: "duduclaw hook agent-file-guard" }] };
    write(dir, MCP, `\uFEFF${JSON.stringify({ mcpServers: { other } }, null, "\t").replaceAll("\n", "\r\n")}`);
    write(
      dir,
      SETTINGS,
      JSON.stringify({ permissions: { allow: ["Read"] }, hooks: { PreToolUse: [theirs], Stop: [] } }),
    );

    const reply = await run(connectAgent, { id: "ann" });
    expect(reply.runtimes).toEqual([{ ...WORKING, runtime: "claude", sandbox: null }]);
    expect(JSON.stringify(reply)).not.toMatch(new RegExp(`${SECRET}|${identityOf(dir, "ann").DUDUCLAW_AGENT_TOKEN}`));
    expect(json(dir, MCP).mcpServers.other).toEqual(other);
    expect(read(dir, MCP)).toMatch(/^\uFEFF\{\r\n\t"mcpServers"/);
    expect(modeOf(dir, MCP)).toBe(0o600);
    expect(json(dir, "agents/ann/.claude/settings.local.json")).toEqual({
      enabledMcpjsonServers: ["orgate"],
      permissions: { allow: ["mcp__orgate"] },
    });
    expect(json(dir, SETTINGS)).toMatchObject({
      permissions: { allow: ["Read"] },
      hooks: { PreToolUse: [theirs, { matcher: "*" }], Stop: [] },
    });

    const before = sharedFiles(dir);
    await run(connectAgent, { id: "ann" });
    expect(sharedFiles(dir)).toEqual(before);
  });

  test.each([
    [MCP, `{\n"token": "${SECRET}",\n}`, /\.mcp\.json is not a plain JSON object \(see line 3\)/],
    [MCP, `{"token": ${SECRET}}`, /not a plain JSON object/],
    [MCP, '{"mcpServers": []}', /mcpServers must be of type object/],
    [SETTINGS, "{\n// Ours\n}", /see line 2.*remove any comments/],
    [SETTINGS, "[]", /settings\.json is not a plain JSON object/],
    [SETTINGS, '{"hooks": {"PreToolUse": {}}}', /hooks\.PreToolUse must be of type array/],
    ["agents/ann/.claude", "a file", /cannot be read/],
  ])("writes nothing when %s holds %s", async (file, content, message) => {
    const { dir, run } = openHome(TEAM);
    write(dir, "identity.key", Buffer.alloc(32));
    write(dir, file, content);
    const before = sharedFiles(dir);
    const error = await run(connectAgent, { id: "ann" }).catch((refusal) => refusal);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain(SECRET.slice(0, 8));
    expect(sharedFiles(dir)).toEqual(before);
  });

  test.each([
    [MCP, "../bob/.mcp.json"],
    [MCP, "../bob/missing.json"],
    ["agents/ann/.claude", "../bob"],
  ])("does not follow %s to %s", async (link, target) => {
    const { dir, run } = openHome(TEAM);
    await run(connectAgent, { id: "bob" });
    symlinkSync(target, join(dir, link));
    const before = sharedFiles(dir);
    await expect(run(connectAgent, { id: "ann" })).rejects.toMatchObject({ code: "link_leaves_folder" });
    expect(sharedFiles(dir)).toEqual(before);
    expect((await run(getConnection, { id: "ann" })).servers).toEqual([]);
  });

  test("is for admins and real agents, and never replaces a damaged key", async () => {
    const { dir, run } = openHome(TEAM);
    for (const actor of [AUDITOR, managerOf("chief")]) {
      await expect(run(connectAgent, { id: "ann" }, actor)).rejects.toMatchObject({ status: 403 });
    }
    await expect(run(connectAgent, { id: "../bob" })).rejects.toMatchObject({ status: 404 });
    mkdirSync(join(dir, "agents/dashboard"));
    await expect(run(connectAgent, { id: "dashboard" })).rejects.toMatchObject({ code: "reserved_id" });
    expect(orgate(dir, ["agent", "connect", "ann"], { env: { DUDUCLAW_AGENT_ID: "bob" } }).status).toBe(2);
    write(dir, "identity.key", "short");
    await expect(run(connectAgent, { id: "ann" })).rejects.toThrow("32 bytes");
    expect(read(dir, "identity.key")).toBe("short");
  });
});

describe("connecting Codex and Gemini", () => {
  test("Codex gets the server and a workspace-only sandbox, and keeps its comments", async () => {
    const { dir, run, instance } = openHome(TEAM);
    const roots = `[sandbox_workspace_write]\nwritable_roots = ["/srv/data", "${dir}", "${dir}/orgate", "../bob"]\n`;
    write(
      dir,
      CODEX,
      `# Ours\nsandbox_mode = "danger-full-access"\n\n${roots}\n[mcp_servers.docs]\nurl = "https://example.com"\n`,
    );
    expect(await findings(instance)).toContain("error full_access_sandbox ann");

    await run(connectAgent, { id: "ann" });
    expect(read(dir, CODEX)).toMatch(/^# Ours\n/);
    expect(parse(read(dir, CODEX))).toMatchObject({
      sandbox_mode: "workspace-write",
      sandbox_workspace_write: { writable_roots: ["/srv/data"] },
      mcp_servers: { docs: { url: "https://example.com" }, orgate: { env: identityOf(dir, "ann") } },
    });
    expect(modeOf(dir, CODEX)).toBe(0o600);
    expect(await findings(instance)).toEqual(["warning guard_missing chief,bob"]);
  });

  test("a new Codex file is complete, and a stricter sandbox stays", async () => {
    const { dir, run } = openHome(TEAM);
    await run(connectAgent, { id: "ann", runtime: "codex" });
    replaceIn(dir, CODEX, /^sandbox_mode = "workspace-write"/, 'sandbox_mode = "read-only"');
    const { runtimes } = await run(connectAgent, { id: "ann" });
    expect(runtimes).toMatchObject([{ runtime: "codex", identity: "signed", protection: "active" }]);
    expect(parse(read(dir, CODEX)).sandbox_mode).toBe("read-only");
  });

  test("Gemini's settings keep their comments", async () => {
    const { dir, run } = openHome(TEAM);
    const [top, end] = ['// Ours\n{\n  "limit": 12.0, /* a day */\n  "theme": "dark"', " // for the night\n"];
    write(dir, GEMINI, `${top}${end}}\n`);
    const { runtimes } = await run(connectAgent, { id: "ann" });
    expect(runtimes).toEqual([{ ...WORKING, runtime: "gemini", sandbox: "active" }]);
    expect(read(dir, GEMINI)).toContain(`${top},${end}  "mcpServers": {\n    "orgate": {\n      "command"`);
  });

  test("an agent that DuDuClaw runs on Gemini is connected as one", async () => {
    const { dir, run, instance } = openHome(TEAM);
    const extra = '\n[runtime]\nprovider = "gemini"\n\n[capabilities]\ncomputer_use = true\n';
    write(dir, "agents/ann/agent.toml", read(dir, "agents/ann/agent.toml") + extra);
    await run(connectAgents);
    expect(json(dir, GEMINI)).toMatchObject({
      security: { toolSandboxing: true },
      mcpServers: { orgate: { env: identityOf(dir, "ann") } },
    });
    expect(await findings(instance)).toEqual(["warning full_access_sandbox ann"]);
    replaceIn(dir, GEMINI, '"toolSandboxing": true', '"toolSandboxing": false');
    expect(await findings(instance)).toContain("error full_access_sandbox ann");
  });
});

describe("the guard of Codex and Gemini", () => {
  const guardOf = (dir) => json(dir, GEMINI).hooks.BeforeTool[0].hooks[0].command;

  test.each([
    ["codex", "a lost trust", () => replaceIn(CODEX_HOME, "config.toml", "sha256:", "sha256:0")],
    [
      "codex",
      "its own switch",
      () => replaceIn(CODEX_HOME, "config.toml", "trusted_hash", "enabled = false\ntrusted_hash"),
    ],
    ["codex", "hooks switched off", (dir) => replaceIn(dir, CODEX, "hooks = true", "hooks = false")],
    ["codex", "a hook put before it", (dir) => replaceIn(dir, CODEX_HOOKS, "[", '[{"hooks": []},')],
    ["codex", "a deleted file", (dir) => rmSync(join(dir, CODEX_HOOKS))],
    ["gemini", "a folder no longer trusted", () => write(GEMINI_CLI_HOME, ".gemini/trustedFolders.json", "{}")],
    ["gemini", "a time-out in seconds", (dir) => replaceIn(dir, GEMINI, "30000", "30")],
    ["gemini", "another runtime's command", (dir) => replaceIn(dir, GEMINI, " --runtime gemini", "")],
    [
      "gemini",
      "the user's list of disabled hooks",
      (dir) =>
        write(GEMINI_CLI_HOME, ".gemini/settings.json", JSON.stringify({ hooksConfig: { disabled: [guardOf(dir)] } })),
    ],
  ])("under %s is found altered by %s, and repaired before a run", async (runtime, _, tamper) => {
    const { dir, instance } = openHome(TEAM);
    const ensure = async () => (await ensureConnected({ dir, agent: "ann", runtime })).value;
    expect([await ensure(), await ensure()]).toEqual(["connected", "unchanged"]);
    tamper(dir);
    expect(await findings(instance)).toContain("error guard_missing ann");
    expect([await ensure(), await ensure()]).toEqual(["repaired", "unchanged"]);
    expect(await findings(instance)).toEqual(["warning guard_missing chief,bob"]);
  });

  test("is only missing for an agent that an earlier version connected", async () => {
    const { dir, instance } = openHome(TEAM);
    write(dir, CODEX, 'sandbox_mode = "workspace-write"');
    write(dir, "orgate/connected/ann", "codex");
    expect(await findings(instance)).toEqual(["warning guard_missing chief,ann,bob"]);
  });

  test("is not installed in a folder that the user distrusts, or that is gone", async () => {
    const { dir } = openHome(TEAM);
    const problem = async () => (await ensureConnected({ dir, agent: "ann", runtime: "codex" })).problem?.code;
    write(CODEX_HOME, "config.toml", `projects."${dir}/agents/ann".trust_level = "untrusted"`);
    expect([await problem(), existsSync(join(dir, CODEX))]).toEqual(["folder_distrusted", false]);
    rmSync(join(dir, "agents/ann"), { recursive: true });
    expect([await problem(), existsSync(join(dir, "agents/ann"))]).toEqual(["agent_folder_gone", false]);
  });
});

describe("several runtimes", () => {
  const ALL = ["claude", "codex", "gemini"];

  test.each(ALL)("all show their servers, and disconnecting %s leaves the others as they were", async (runtime) => {
    const { dir, run } = openHome(TEAM);
    const others = ALL.filter((other) => other !== runtime);
    for (const other of others) await run(connectAgent, { id: "ann", runtime: other });
    const before = sharedFiles(dir);
    const { servers } = await run(connectAgent, { id: "ann", runtime });
    expect(servers.map((server) => server.runtime).sort()).toEqual(ALL);

    expect(orgate(dir, ["agent", "disconnect", "ann"]).stderr).toContain("Name one with --runtime");
    expect(orgate(dir, ["agent", "disconnect", "ann", "--runtime", runtime]).status).toBe(0);
    expect(sharedFiles(dir)).toEqual(before);
    const { runtimes } = await run(getConnection, { id: "ann" });
    expect(runtimes).toMatchObject(others.reverse().map((other) => ({ ...WORKING, runtime: other })));
    await expect(run(disconnectAgent, { id: "ann", runtime })).rejects.toMatchObject({ code: "not_connected" });
  });

  test("disconnecting keeps other servers and settings, and the place by which Codex trusts a later hook", async () => {
    const { dir, run } = openHome(TEAM);
    const theirs = { hooks: [{ type: "command", command: "lint" }] };
    write(CODEX_HOME, "config.toml", '# Mine\nmodel = "m"\n');
    write(dir, CODEX, '[mcp_servers.docs]\nurl = "https://example.com"\n');
    await run(connectAgent, { id: "ann" });
    write(
      dir,
      CODEX_HOOKS,
      JSON.stringify({ hooks: { PreToolUse: [...json(dir, CODEX_HOOKS).hooks.PreToolUse, theirs] } }),
    );

    const { runtimes, servers } = await run(disconnectAgent, { id: "ann", runtime: "codex" });
    expect(runtimes).toMatchObject([{ runtime: "codex", protection: "missing", connected: false }]);
    expect(servers).toMatchObject([{ name: "docs" }]);
    expect(json(dir, CODEX_HOOKS).hooks.PreToolUse).toEqual([{ hooks: [] }, theirs]);
    expect(read(CODEX_HOME, "config.toml")).toMatch(/^# Mine\nmodel = "m"\n/);
    expect(read(CODEX_HOME, "config.toml")).not.toContain("trusted_hash");
  });
});

describe("doctor", () => {
  test("only warns of agents that were never connected, and its repair connects them all", async () => {
    const { run, instance } = openHome(TEAM);
    expect(await findings(instance)).toEqual(["warning guard_missing chief,ann,bob"]);
    const [{ repair }] = await checkGuards(instance, instance.home.snapshot());
    expect(await run(connectAgents, repair.body)).toEqual({ connected: 3 });
    expect(await findings(instance)).toEqual([]);
  });

  test.each([
    ["deleted settings", (dir) => [SETTINGS, MCP].forEach((file) => rmSync(join(dir, file)))],
    ["a dropped || exit 2", (dir) => replaceIn(dir, SETTINGS, "|| exit 2", "|| true")],
    ["another agent's id", (dir) => replaceIn(dir, SETTINGS, "--agent ann", "--agent chief")],
    ["another program", (dir) => replaceIn(dir, SETTINGS, process.execPath, "/bin/true")],
    ["a narrower matcher", (dir) => replaceIn(dir, SETTINGS, '"*"', '"Glob"')],
    ["a hook made asynchronous", (dir) => replaceIn(dir, SETTINGS, '"timeout"', '"async": true, "timeout"')],
    ["hooks switched off", (dir) => write(dir, SETTINGS.replace(".json", ".local.json"), '{"disableAllHooks": true}')],
  ])("finds and repairs %s", async (_, tamper) => {
    const { dir, run, instance } = openHome(TEAM);
    await run(connectAgent, { id: "ann" });
    tamper(dir);
    expect(await findings(instance)).toEqual(["warning guard_missing chief,bob", "error guard_missing ann"]);
    expect(await run(connectAgents, { only: "guard_altered" })).toEqual({ connected: 1 });
    expect(await findings(instance)).toEqual(["warning guard_missing chief,bob"]);
    expect(json(dir, SETTINGS).hooks.PreToolUse).toHaveLength(1);
  });

  test("no shape of settings makes it crash", async () => {
    const { dir, instance } = openHome(TEAM);
    const keys = fc.constantFrom(
      ..."hooks PreToolUse command args env url orgate mcpServers tools __proto__".split(" "),
    );
    const { shape } = fc.letrec((tie) => ({
      shape: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 1, "orgate hook"),
        fc.array(tie("shape"), { maxLength: 2 }),
        fc.dictionary(keys, tie("shape"), { maxKeys: 4 }),
      ),
    }));
    const property = fc.asyncProperty(shape, shape, async (first, second) => {
      const settings = { ...first, mcpServers: { orgate: second }, hooks: { PreToolUse: [{ hooks: [second] }] } };
      for (const file of [MCP, SETTINGS, GEMINI]) write(dir, file, JSON.stringify(settings));
      expect((await findings(instance)).join()).toMatch(/guard_missing [\w,]*ann/);
    });
    await fc.assert(property, { numRuns: 150 });
  });

  test("one broken file does not keep the others from being repaired", async () => {
    const { dir, run, instance } = openHome(TEAM);
    write(dir, SETTINGS, "{");
    await expect(run(connectAgents)).rejects.toMatchObject({ code: "not_all_connected", details: { agents: ["ann"] } });
    expect(await findings(instance)).toEqual(["warning guard_missing ann"]);
  });
});

describe("requiring tokens", () => {
  const requireTokens = async (run) =>
    run(saveSettings, { require_identity_token: true, revision: (await run(getDelegation)).status.revision });
  const gateway = (id) => ({
    command: "/usr/bin/duduclaw",
    args: ["mcp-server"],
    env: { DUDUCLAW_AGENT_ID: id, KEEP: "1" },
  });

  test("signs DuDuClaw's server as the folder's own agent, and gives no token to other servers", async () => {
    const { dir, run } = openHome(TEAM);
    write(dir, MCP, JSON.stringify({ mcpServers: { duduclaw: gateway("chief"), other: { command: "crm" } } }));
    await requireTokens(run);
    expect(json(dir, MCP).mcpServers).toEqual({
      duduclaw: { ...gateway("ann"), env: { ...identityOf(dir, "ann"), KEEP: "1" } },
      other: { command: "crm" },
    });
    expect(json(dir, "agents/bob/.mcp.json").mcpServers.orgate.env).toEqual(identityOf(dir, "bob"));
    expect(read(dir, "config.toml")).toContain("require_identity_token = true");
  });

  test("is refused while an agent cannot be signed", async () => {
    const { dir, run } = openHome(TEAM);
    write(dir, "identity.key", Buffer.alloc(32));
    write(dir, MCP, "{");
    const before = sharedFiles(dir);
    await expect(requireTokens(run)).rejects.toMatchObject({ code: "not_all_signed", details: { agents: ["ann"] } });
    expect(sharedFiles(dir)).toEqual(before);
  });

  test.skipIf(!DUDUCLAW_BIN)("lets the real DuDuClaw start in strict mode, and only then", async () => {
    const { dir, run } = openHome(TEAM);
    write(dir, MCP, JSON.stringify({ mcpServers: { duduclaw: gateway("ann") } }));
    await requireTokens(run);
    const user = temporaryFolder();
    onTestFinished(() => rmSync(user, { recursive: true }));
    const { command, args } = duduclawCommand("mcp-server");
    const start = (identity) =>
      spawnSync(command, args, {
        env: { HOME: user, DUDUCLAW_HOME: dir, DUDUCLAW_MCP_ALLOW_UNAUTHENTICATED: "1", ...identity },
        input: '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}\n',
        encoding: "utf8",
      });
    expect(start(json(dir, MCP).mcpServers.duduclaw.env).stdout).toContain("serverInfo");
    expect(start({ DUDUCLAW_AGENT_ID: "ann" }).stdout).not.toContain("serverInfo");
  });
});

test("a new agent with a removed one's id starts as never connected", async () => {
  const { run } = openHome(TEAM);
  await run(connectAgent, { id: "ann", runtime: "codex" });
  await run(removeAgent, { id: "ann", revision: (await run(getAgent, { id: "ann" })).revision });
  await run(createAgent, { id: "ann", display_name: "Another Ann", reports_to: "chief", reuse_id: true });
  expect((await run(getConnection, { id: "ann" })).runtimes).toMatchObject([
    { runtime: "claude", identity: "unsigned", protection: "missing" },
  ]);
});
