import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { agentFolder } from "@/lib/files/paths";
import { RUNTIMES, type AgentLocation, type AgentRuntime } from "./runtimes";
import { ORGATE_SERVER } from "./servers";

/** Longer than the hook's own deadline, since a runtime lets the tool run after a timeout. */
export const TIMEOUT_SECONDS = 30;

/** One setting. `file` is in the agent's folder, or absolute if it is one of the user's. */
export type Setting = { file: string; path: string[]; value: unknown };

/** What one runtime needs in order to run the guard. Each skips it in silence if any of this is missing. */
type HookSettings = {
  /** The list of hook groups, and the guard's fields beside its command. */
  file: string;
  path: string[];
  fields: object;
  /** In the agent's folder, where they override the user's own settings. */
  switches: Setting[];
  /** Lists that must hold a value. An unattended agent has nobody to approve Orgate's tools. */
  approvals?: Setting[];
  /** Lists that must not hold the guard's command. */
  disabledIn?: () => Omit<Setting, "value">[];
  folderTrust?: (location: AgentLocation) => Setting;
  /** `place` is the guard's index in its list. */
  hookTrust?: (location: AgentLocation, command: string, place: number) => Setting;
};

export const CLAUDE_LOCAL = ".claude/settings.local.json";

const codexConfig = (): string => resolve(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml");
const geminiFile = (name: string): string => resolve(process.env.GEMINI_CLI_HOME || homedir(), ".gemini", name);
const folderOf = ({ dir, agent }: AgentLocation): string => realpathSync(join(dir, agentFolder(agent)));

export const HOOK_SETTINGS: Record<AgentRuntime, HookSettings> = {
  claude: {
    file: ".claude/settings.json",
    path: ["hooks", "PreToolUse"],
    fields: { timeout: TIMEOUT_SECONDS, onFailure: "block" },
    switches: [{ file: ".claude/settings.json", path: ["disableAllHooks"], value: false }],
    // Claude Code ignores approvals in the shared file until the folder is trusted.
    approvals: [
      { file: CLAUDE_LOCAL, path: ["enabledMcpjsonServers"], value: ORGATE_SERVER },
      { file: CLAUDE_LOCAL, path: ["permissions", "allow"], value: `mcp__${ORGATE_SERVER}` },
    ],
  },
  codex: {
    file: ".codex/hooks.json",
    path: ["hooks", "PreToolUse"],
    fields: { timeout: TIMEOUT_SECONDS },
    switches: [{ file: RUNTIMES.codex.file, path: ["features", "hooks"], value: true }],
    folderTrust: (location) => ({
      file: codexConfig(),
      path: ["projects", folderOf(location), "trust_level"],
      value: "trusted",
    }),
    hookTrust(location, command, place) {
      // Codex hashes the group as JSON, with its defaults filled in and its keys sorted.
      const hooks = [{ async: false, command, timeout: TIMEOUT_SECONDS, type: "command" }];
      const hash = createHash("sha256").update(JSON.stringify({ event_name: "pre_tool_use", hooks, matcher: "*" }));
      return {
        file: codexConfig(),
        path: ["hooks", "state", `${folderOf(location)}/.codex/hooks.json:pre_tool_use:${place}:0`, "trusted_hash"],
        value: `sha256:${hash.digest("hex")}`,
      };
    },
  },
  gemini: {
    file: RUNTIMES.gemini.file,
    path: ["hooks", "BeforeTool"],
    fields: { timeout: TIMEOUT_SECONDS * 1000 },
    switches: [{ file: RUNTIMES.gemini.file, path: ["hooksConfig", "enabled"], value: true }],
    disabledIn: () =>
      [RUNTIMES.gemini.file, geminiFile("settings.json")].map((file) => ({ file, path: ["hooksConfig", "disabled"] })),
    folderTrust: (location) => ({
      file: resolve(process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || geminiFile("trustedFolders.json")),
      path: [folderOf(location)],
      value: "TRUST_FOLDER",
    }),
  },
};
