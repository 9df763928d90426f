import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { agentFolder, FILES } from "@/lib/files/paths";
import type { Protection, AgentLocation } from "./runtimes";
import { textOf, type SettingsFile } from "./settings-file";

// Codex and Gemini do not run the guard. Their own sandboxes keep their writes inside the agent's folder.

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
  if (location.runtime === "gemini") {
    // Per tool rather than `tools.sandbox`, whose container would cut Orgate's MCP server off from the home.
    settings.set(["security", "toolSandboxing"], true);
  } else if (!CODEX_CONFINED.includes(textOf(settings.get("sandbox_mode")))) {
    settings.set(["sandbox_mode"], "workspace-write");
  }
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
