import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { connectAgent, getConnection, removeServer, saveServer, setCapabilities } from "@/lib/operations/connect";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { read, SECRET, sharedFiles, write } from "../support/home";
import { openHome } from "../support/open-home";

const TEAM = { agents: [{ id: "chief" }, { id: "ann", reports_to: "chief" }, { id: "bob" }] };

const RUNTIMES = {
  claude: (dir) => JSON.parse(read(dir, "agents/ann/.mcp.json")).mcpServers,
  codex: (dir) => parse(read(dir, "agents/ann/.codex/config.toml")).mcp_servers,
  gemini: (dir) => JSON.parse(read(dir, "agents/ann/.gemini/settings.json")).mcpServers,
};

describe("MCP servers", () => {
  test.each(Object.keys(RUNTIMES))(
    "under %s, secrets go in, stay when untouched, and never come out",
    async (runtime) => {
      const { dir, run } = openHome(TEAM);
      const replies = [await run(connectAgent, { id: "ann", runtime })];
      const which = () => ({
        id: "ann",
        name: "crm",
        revision: replies.at(-1).servers.find(({ name }) => name === "crm")?.revision,
      });
      const save = async (server, discard = []) => replies.push(await run(saveServer, { ...which(), server, discard }));
      const saved = () => RUNTIMES[runtime](dir).crm;

      await save({
        command: "crm",
        env: [
          { name: "KEY", value: SECRET },
          { name: "OLD", value: "1" },
        ],
      });
      await save({ command: "crm", args: ["--fast", 'a "b"'], env: [{ name: "KEY" }, { name: "NEW", value: "2" }] }, [
        "env.OLD",
      ]);
      expect(saved()).toEqual({ command: "crm", args: ["--fast", 'a "b"'], env: { KEY: SECRET, NEW: "2" } });

      await save({ url: "https://example.com/mcp", headers: [{ name: "Authorization", value: SECRET }] }, [
        "env.KEY",
        "env.NEW",
      ]);
      await save({ url: "https://example.com/v2", headers: [{ name: "Authorization" }] });
      const [url, headers] = ["https://example.com/v2", { Authorization: SECRET }];
      const remote = {
        claude: { type: "http", url, headers },
        codex: { url, http_headers: headers },
        gemini: { httpUrl: url, headers },
      };
      expect(saved()).toEqual(remote[runtime]);

      await run(removeServer, which());
      expect(Object.keys(RUNTIMES[runtime](dir))).toEqual(["orgate"]);
      expect(JSON.stringify(replies) + read(dir, "security_audit.jsonl")).not.toContain(SECRET);
    },
  );

  test.each([
    ["server_managed", { name: "orgate", server: { command: "x" } }],
    [
      "server_managed",
      { name: "twin", server: { command: "x", env: [{ name: "DUDUCLAW_AGENT_ID", value: "chief" }] } },
    ],
    ["server_exists", { name: "crm", server: { command: "x" } }],
    ["stale_revision", { name: "crm", revision: "old", server: { command: "x" } }],
    ["invalid_server_name", { name: "a b", server: { command: "x" } }],
    ["secret_needs_value", { name: "new", server: { command: "x", env: [{ name: "KEY" }] } }],
    ["invalid_input", { name: "new", server: { url: "javascript:alert(1)" } }],
  ])("refuses with %s: %j", async (code, input) => {
    const { dir, run } = openHome(TEAM);
    write(dir, "agents/ann/.mcp.json", '{"mcpServers": {"crm": {"command": "crm"}}}');
    const before = sharedFiles(dir);
    await expect(run(saveServer, { id: "ann", ...input })).rejects.toMatchObject({ code });
    expect(sharedFiles(dir)).toEqual(before);
  });

  test("__proto__ is a name like any other", async () => {
    const { run } = openHome(TEAM);
    const { servers } = await run(saveServer, { id: "ann", name: "__proto__", server: { command: "x" } });
    expect(servers).toMatchObject([{ name: "__proto__", command: "x" }]);
    expect({}.command).toBeUndefined();
  });

  test("an auditor sees no arguments, a manager no servers, and neither may edit", async () => {
    const { run } = openHome(TEAM);
    const input = { id: "ann", name: "db", server: { command: "db", args: [SECRET] } };
    await run(saveServer, input);
    const audited = await run(getConnection, { id: "ann" }, AUDITOR);
    expect(audited).toMatchObject({ editable: false, servers: [{ name: "db", args: [] }] });
    expect(await run(getConnection, { id: "ann" }, managerOf("chief"))).toMatchObject({
      servers: null,
      capabilities: null,
    });
    await expect(run(getConnection, { id: "bob" }, managerOf("chief"))).rejects.toMatchObject({ status: 404 });
    for (const actor of [AUDITOR, managerOf("chief"), agentActor("ann")]) {
      await expect(run(saveServer, input, actor)).rejects.toMatchObject({ status: 403 });
    }
  });
});

test("capabilities are an admin's change, recorded and safe from a stale tab", async () => {
  const { dir, run } = openHome(TEAM);
  const original = read(dir, "agents/ann/agent.toml");
  const { revision } = (await run(getConnection, { id: "ann" })).capabilities;
  const input = { id: "ann", allowed_tools: [], denied_tools: [" WebFetch", "Bash(rm *)", "WebFetch"], revision };
  await expect(run(setCapabilities, input, managerOf("chief"))).rejects.toMatchObject({ status: 403 });

  const saved = await run(setCapabilities, input);
  expect(saved).toMatchObject({ denied_tools: ["WebFetch", "Bash(rm *)"], change_id: expect.any(Number) });
  expect(read(dir, "agents/ann/agent.toml")).toBe(
    `${original}\n[capabilities]\ndenied_tools = ["WebFetch", "Bash(rm *)"]\n`,
  );
  await expect(run(setCapabilities, input)).rejects.toMatchObject({ status: 409 });
  expect((await run(setCapabilities, { ...input, revision: saved.revision })).change_id).toBeNull();
});
