import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { agentFolder, FILES } from "@/lib/files/paths";
import type { Protection, AgentLocation } from "./runtimes";
import { textOf, type SettingsFile } from "./settings-file";

// The sandboxes of Codex and Gemini keep their writes inside the agent's folder, a script's too.

/** What connecting sets. Gemini's is per tool: the container of `tools.sandbox` would cut Orgate's server off. */
export const SANDBOX_SETTINGS = {
  codex: { path: ["sandbox_mode"], value: "workspace-write" },
  gemini: { path: ["security", "toolSandboxing"], value: true },
};

const CODEX_CONFINED = ["workspace-write", "read-only"];
const EXTRA_FOLDERS = {
  codex: [["sandbox_workspace_write", "writable_roots"]],
  gemini: [
    ["tools", "sandboxAllowedPaths"],
    ["context", "includeDirectories"],
  ],
};

export function sandboxProtection(location: AgentLocation, settings: SettingsFile): Protection {
  if (extraFolders(location).some((path) => settings.list(...path).some((folder) => opensHome(folder, location))))
    return "altered";
  if (location.runtime === "gemini") {
    return settings.get("security", "toolSandboxing") === true || settings.get("tools", "sandbox")
      ? "active"
      : "missing";
  }
  const mode = settings.get("sandbox_mode");
  return mode === undefined ? "missing" : CODEX_CONFINED.includes(textOf(mode)) ? "active" : "altered";
}

export function setSandbox(location: AgentLocation, settings: SettingsFile): void {
  for (const path of extraFolders(location)) {
    const remaining = settings.list(...path).filter((folder) => !opensHome(folder, location));
    if (remaining.length < settings.list(...path).length) settings.set(path, remaining);
  }
  if (location.runtime === "codex" && CODEX_CONFINED.includes(textOf(settings.get("sandbox_mode")))) return;
  const { path, value } = SANDBOX_SETTINGS[location.runtime === "gemini" ? "gemini" : "codex"];
  settings.set(path, value);
}

function extraFolders({ runtime }: AgentLocation): string[][] {
  return runtime === "gemini" ? EXTRA_FOLDERS.gemini : EXTRA_FOLDERS.codex;
}

/** Whether a folder added to the sandbox holds the org's files, Orgate's own or a colleague's. */
function opensHome(folder: unknown, { dir, agent }: AgentLocation): boolean {
  const own = join(dir, agentFolder(agent), "/");
  const path = join(resolve(own, textOf(folder).replace(/^~(?=\/|$)/, homedir)), "/");
  const closed = [FILES.agents, FILES.own, FILES.org, FILES.config, FILES.identityKey].map((name) =>
    join(dir, name, "/"),
  );
  return !path.startsWith(own) && closed.some((place) => place.startsWith(path) || path.startsWith(place));
}
