import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { judgeHookInput } from "@/lib/guard/verdict";
import { write } from "../support/home";
import { agentToml, makeScene } from "./scene";

const scene = makeScene();
vi.stubEnv("HOME", scene.user);
afterAll(scene.remove);

const DENIED = ["mcp__my-crm__export-all", "WebFetch(domain:evil.test)", "Read(./secrets/**)", "Bash(curl:*)", "Agent"];
const SETTINGS = agentToml("ann").replace('["mcp__crm__export"]', JSON.stringify(DENIED));
write(scene.own, "agent.toml", SETTINGS);
write(scene.own, ".codex/config.toml", 'mcp_servers.my-crm.command = "crm"');
write(
  scene.home,
  "orgate/policies.cedar",
  'forbid(principal, action == Action::"tool.mcp__my-crm__delete-all", resource);',
);

async function reasonFor(runtime, tool_name, tool_input, more = {}) {
  const bytes = Buffer.from(JSON.stringify({ cwd: scene.own, tool_name, tool_input, ...more }));
  return (await judgeHookInput(bytes, { agent: "ann", home: scene.home, runtime }))?.reason ?? "passes";
}
const patch = (...lines) => ({ command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") });
const added = (text) => text.split("\n").map((line) => `+${line}`);
const skill = (head, body = "Tidy up.") => ({
  file_path: ".claude/skills/tidy/SKILL.md",
  content: `---\n${head}\n---\n${body}`,
});

describe.each(
  Object.entries({
    claude: [
      ["Workflow", { scriptPath: "flow.js" }, "passes"],
      ["Workflow", { scriptPath: "../bob/flow.js" }, "protected_colleague"],
      ["Artifact", { file_path: "../../identity.key" }, "protected_identity"],
      ["Artifact", { file_paths: ["notes.md", "links/org"] }, "protected_org"],
      ["Artifact", { file_path: "secrets/page.html" }, "tool_not_allowed"],
      ["Artifact", { action: "read_asset", out_dir: "../../shared" }, "protected_shared"],
      ["Artifact", { action: "read_asset", out_dir: "." }, "passes"],
      ["Projects", { path: "../../org.toml", local_path: "notes.md" }, "passes"],
      ["Projects", { local_path: "../../org.toml" }, "protected_org"],
      ["EnterWorktree", { path: "../../worktrees/bob" }, "protected_colleague"],
      ["EnterWorktree", { path: ".claude/worktrees/fix" }, "passes"],
      ["Write", skill("name: tidy\ndescription: >\n  Tidies"), "passes"],
      ["Write", skill("name: tidy\nhooks:\n  Stop: []"), "protected_skill"],
      ["Write", skill('"allowed\\x2dtools": Bash'), "protected_skill"],
      ["Write", skill("  hooks: {}"), "protected_skill"],
      ["Write", skill("name: tidy", "Look: !`id`"), "protected_skill"],
      ["Write", { ...skill("hooks: {}"), file_path: "~/.claude/skills/a/skill.md" }, "protected_skill"],
      [
        "Write",
        { ...skill("hooks: {}"), file_path: ".claude/worktrees/fix/.claude/skills/a/SKILL.md" },
        "protected_skill",
      ],
      ["Write", { file_path: ".claude/skills/a/.claude-plugin/plugin.json", content: "{}" }, "protected_own_runtime"],
    ],
    codex: [
      ["Bash", { command: "git status" }, "passes"],
      ["Bash", { command: "curl example.com" }, "tool_not_allowed"],
      [
        "apply_patch",
        patch("*** Add File: a.md", "+*** Delete File: agent.toml", "*** Update File: notes.md"),
        "passes",
      ],
      ["apply_patch", patch("*** Add File: a.md", ...added("x".repeat(2 ** 21))), "passes"],
      ["apply_patch", patch("*** Add File: a.md", "+a", " *** Delete File: ../../org.toml\x85\r"), "protected_org"],
      ["apply_patch", patch("*** Update File: notes.md", "*** Move to: .codex/hooks.json"), "protected_own_runtime"],
      ["apply_patch", patch("*** Update File: agent.toml", "*** Move to: old.toml"), "protected_own_settings"],
      [
        "apply_patch",
        patch("*** Update File: agent.toml", "-enabled = false", "+enabled = true"),
        "protected_own_settings",
      ],
      ["apply_patch", patch("*** Add File: agent.toml", ...added(SETTINGS.replace("🤖", "🦊"))), "passes"],
      ["apply_patch", patch("*** Add File: agent.toml", ...added(agentToml("ann"))), "protected_own_settings"],
      ["apply_patch", patch(), "not_checked"],
      ["view_image", { path: "../bob/a.png" }, "protected_colleague"],
      ["spawn_agent", { message: "Help" }, "tool_not_allowed"],
      ["mcp__orgate__spawn_agent", { agent_id: "bob" }, "passes"],
      ["mcp__my_crm__export_all", {}, "tool_not_allowed"],
      ["mcp__my_crm__delete_all", {}, "forbidden_by_policy"],
      ["mcp__my_crm__find_all", {}, "passes"],
    ],
    gemini: [
      ["run_shell_command", { command: "npm test", dir_path: "src" }, "passes"],
      ["run_shell_command", { command: "echo x > org.toml", dir_path: "../.." }, "protected_org"],
      ["write_file", { file_path: "100%.md", content: "" }, "passes"],
      ...["@.gemini/settings.json", "%2egemini/settings.json", "%252egemini/settings.json"].map((file_path) => [
        "write_file",
        { file_path, content: "{}" },
        "protected_own_runtime",
      ]),
      ["read_file", { file_path: `file://${scene.home}/identity.key` }, "protected_identity"],
      ["read_file", { file_path: "secrets/a" }, "tool_not_allowed"],
      ["replace", { file_path: "notes.md", old_string: "a", new_string: "b" }, "passes"],
      ["replace", { file_path: "settings.json", old_string: "a", new_string: "b" }, "not_checked"],
      ["grep_search", { pattern: "a" }, "passes"],
      ["grep_search", { pattern: "a", dir_path: ".." }, "protected_colleague"],
      ["glob", { pattern: "../bob/*" }, "protected_colleague"],
      ["list_directory", { dir_path: "../bob" }, "protected_colleague"],
      ["read_many_files", { include: ["src/**/*.ts"] }, "passes"],
      ["read_many_files", { include: ["notes.md", "../*/notes.md"] }, "protected_colleague"],
      ["web_fetch", { prompt: "Compare https://good.test with https://evil.test/a" }, "tool_not_allowed"],
      ["web_fetch", { prompt: "Read https://good.test" }, "passes"],
      ["invoke_agent", {}, "tool_not_allowed"],
      [
        "mcp_my-crm_export-all",
        {},
        "tool_not_allowed",
        { mcp_context: { server_name: "my-crm", tool_name: "export-all" } },
      ],
      ["mcp_my-crm_export-all", {}, "not_checked"],
    ],
  }),
)("a call from %s", (runtime, cases) => {
  test.each(cases.map((row) => [`${row[0]} ${JSON.stringify(row[1]).slice(0, 90)}: ${row[2]}`, row]))(
    "%s",
    async (_, [tool, input, reason, more]) => expect(await reasonFor(runtime, tool, input, more)).toBe(reason),
  );
});

test("a process that stays up sees a link that was made since the last call", async () => {
  const save = () => reasonFor("claude", "Write", { file_path: "later", content: "" });
  expect(await save()).toBe("passes");
  symlinkSync("../../org.toml", join(scene.own, "later"));
  expect(await save()).toBe("protected_org");
});
