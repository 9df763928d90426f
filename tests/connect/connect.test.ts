import { spawnSync } from "node:child_process";
import { createHmac } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { parse } from "smol-toml";
import { describe, expect, onTestFinished, test } from "vitest";
import { createAgent, getAgent, removeAgent } from "@/lib/operations/agents";
import { connectAgent, connectAgents, getConnection } from "@/lib/operations/connect";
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
const GEMINI = "agents/ann/.gemini/settings.json";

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
    expect(reply.runtimes).toEqual([{ runtime: "claude", identity: "signed", protection: "active", problem: null }]);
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
    expect(await findings(instance)).toEqual(["warning guard_missing chief,bob", "warning unguarded_runtime ann"]);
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
    expect(runtimes).toEqual([{ runtime: "gemini", identity: "signed", protection: "active", problem: null }]);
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
    expect(await findings(instance)).toEqual(["warning full_access_sandbox ann", "warning unguarded_runtime ann"]);
    replaceIn(dir, GEMINI, '"toolSandboxing": true', '"toolSandboxing": false');
    expect(await findings(instance)).toContain("error full_access_sandbox ann");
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
