import { homedir } from "node:os";
import { resolve } from "node:path";
import { checkAccess, type Use } from "./access";
import { expandBraces } from "./braces";
import { optionalText, text, type ToolCall } from "./input";
import type { Objection } from "./objections";
import { absolutePath, resolvePath } from "./resolve-path";
import { layoutFor, type Caller, type Layout } from "./zones";

/** The file guard's verdict on one tool call. Parsers are loaded only by the calls that need them. */
export async function judge(call: ToolCall, caller: Caller): Promise<Objection | undefined> {
  const { tool, input, cwd } = call;
  const check = (use: Use, paths: string[]): Objection | undefined => {
    const layout = layoutFor(caller);
    return paths
      .flatMap((path) => readings(path, cwd))
      .map((path) => checkAccess(use, path, layout))
      .find(Boolean);
  };

  switch (tool) {
    case "Read":
      return check("read", [text(input, "file_path")]);
    case "Grep":
      return check("search", [optionalText(input, "path") ?? "."]);
    case "Glob":
      return check("search", globRoots(text(input, "pattern"), optionalText(input, "path") ?? "."));
    case "NotebookEdit":
      return check("write", [text(input, "notebook_path")]);
    case "Write":
    case "Edit":
    case "MultiEdit": {
      const path = text(input, "file_path");
      const objection = check("write", [path]);
      if (!objection || !isOwnAgentFile(readings(path, cwd), layoutFor(caller))) return objection;
      const { checkAgentFileEdit } = await import("./agent-file");
      return checkAgentFileEdit(call, caller);
    }
    case "Bash":
    case "Monitor":
    case "PowerShell": {
      // Monitor may watch a socket instead of running a command.
      const command = tool === "Monitor" ? (optionalText(input, "command") ?? "") : text(input, "command");
      const { checkBash, checkPowerShell } = await import("./shell/commands");
      return (tool === "PowerShell" ? checkPowerShell : checkBash)(command, cwd, layoutFor(caller));
    }
    default:
      return undefined;
  }
}

/** A tool may tidy a path before opening it or leave that to the kernel. After a symlink the two differ. */
function readings(path: string, cwd: string): string[] {
  if (path.includes("\0")) throw new Error("a path in its input holds a NUL character");
  const expanded = path.trim().replace(/^~(?=\/|$)/, () => homedir());
  return [resolve(cwd, expanded), absolutePath(expanded, cwd)];
}

function isOwnAgentFile(paths: string[], { ownFolder }: Layout): boolean {
  const own = resolvePath(`${ownFolder}/agent.toml`).path;
  return paths.every((path) => resolvePath(path).path === own);
}

/** The folders that a glob would search: its part before any wildcard, and wherever a later `..` could lead. */
function globRoots(pattern: string, folder: string): string[] {
  return expandBraces(pattern, "{,}").flatMap((alternative) => {
    const names = alternative.split("/");
    const firstWildcard = names.findIndex((name) => /[*?[(]/.test(name));
    const fixed = firstWildcard < 0 ? names : names.slice(0, firstWildcard);
    const upward = names.slice(fixed.length).filter((name) => name === "..");
    const start = /^[/~]/.test(alternative) ? "" : `${folder}/`;
    return [fixed, [...fixed, ...upward]].map((root) => start + root.join("/") || "/");
  });
}
