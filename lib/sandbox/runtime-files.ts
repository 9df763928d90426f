import { homedir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { parse as parseJsonc } from "jsonc-parser";
import { stringify } from "smol-toml";
import { readText } from "@/lib/files/read-text";
import { RUNTIMES, type AgentRuntime } from "@/lib/home/connect/runtimes";
import { isTable, parseToml, type Table } from "@/lib/toml/parse";
import { environmentFor } from "./environment";

type RuntimeFiles = {
  /** The user's own folder for this runtime. */
  userFolder(): string;
  /** The file there that holds the sign-in, and which of its keys a run gets, if not all. */
  signIn: { file: string; keys?: string[] };
  /** Folders there with sessions and memory. Each agent has its own, which last from run to run. */
  state: string[];
  /** A run's settings, by path in its HOME: how the user signs in, the model, and trust in the agent's folder. */
  settings(userFolder: string, agentFolder: string): Record<string, string>;
};

export const RUNTIME_FILES: Record<AgentRuntime, RuntimeFiles> = {
  claude: {
    userFolder: () => process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    signIn: { file: ".credentials.json", keys: ["claudeAiOauth"] },
    state: ["projects", "plans"],
    settings(userFolder, agentFolder) {
      const settings = readJson(userFolder, "settings.json");
      const account = readJson(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
      return {
        ".claude/settings.json": JSON.stringify({
          ...pick(settings, ["model", "apiKeyHelper", "forceLoginMethod"]),
          env: environmentFor({ runtime: "claude" }, tableOf(settings.env) as Record<string, string>),
        }),
        ".claude.json": JSON.stringify({
          ...pick(account, ["oauthAccount", "primaryApiKey", "customApiKeyResponses", "hasCompletedOnboarding"]),
          projects: { [agentFolder]: { hasTrustDialogAccepted: true } },
        }),
      };
    },
  },
  codex: {
    userFolder: () => process.env.CODEX_HOME || join(homedir(), ".codex"),
    signIn: { file: "auth.json" },
    state: ["sessions", "memories"],
    settings(userFolder, agentFolder) {
      const settings = parseToml(join(userFolder, "config.toml"), readText(userFolder, "config.toml") ?? "");
      const keys = Object.keys(settings).filter((key) => /^(model|forced_)|_base_url$/.test(key));
      const projects = { [agentFolder]: { trust_level: "trusted" } };
      // Codex skips a hook, in silence, unless its hash is here.
      const trusted = Object.entries(tableOf(tableOf(settings.hooks).state));
      const state = Object.fromEntries(trusted.filter(([hook]) => hook.startsWith(`${agentFolder}/.codex/`)));
      return { ".codex/config.toml": stringify({ ...pick(settings, keys), projects, hooks: { state } }) };
    },
  },
  gemini: {
    userFolder: () => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini"),
    signIn: { file: "oauth_creds.json" },
    state: ["tmp", "history"],
    settings(userFolder, agentFolder) {
      const settings = readJson(userFolder, "settings.json");
      const variables = environmentFor({ runtime: "gemini" }, { ...parseEnv(readText(userFolder, ".env") ?? "") });
      return {
        ".gemini/settings.json": JSON.stringify({
          ...pick(settings, ["model", "privacy"]),
          security: pick(tableOf(settings.security), ["auth"]),
        }),
        ".gemini/trustedFolders.json": JSON.stringify({ [agentFolder]: "TRUST_FOLDER" }),
        ".gemini/.env": Object.entries(variables)
          .map(([name, value]) => `${name}=${JSON.stringify(value)}\n`)
          .join(""),
      };
    },
  },
};

/** The agent's Gemini settings with Gemini's own sandbox off. It cannot always start inside this one, and has no flag. */
export function withoutToolSandbox(agentFolder: string): string {
  const settings = readJson(agentFolder, RUNTIMES.gemini.file);
  return JSON.stringify({ ...settings, security: { ...tableOf(settings.security), toolSandboxing: false } });
}

export function pick(table: Table, keys: readonly string[]): Table {
  return Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));
}

function readJson(folder: string, file: string): Table {
  return tableOf(parseJsonc(readText(folder, file) ?? "{}"));
}

function tableOf(value: unknown): Table {
  return isTable(value) ? value : {};
}
