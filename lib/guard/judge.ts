import type { ToolCall } from "./input";
import { checkAccess } from "./paths/access";
import type { Block } from "./paths/blocks";
import { resolvePath } from "./paths/resolve-path";
import { layoutFor, type Caller, type Layout } from "./paths/zones";
import { commandOf, pathsOf } from "./tool-paths";

const TEXT_EDITORS = ["Write", "Edit", "MultiEdit"];

/** The file guard's verdict on one tool call. Parsers are loaded only by the calls that need them. */
export async function judge(call: ToolCall, caller: Caller): Promise<Block | undefined> {
  const command = commandOf(call);
  if (command !== undefined) {
    const { checkBash, checkPowerShell } = await import("./shell/commands");
    return (call.tool === "PowerShell" ? checkPowerShell : checkBash)(command, call.cwd, layoutFor(caller));
  }

  const used = pathsOf(call);
  if (!used) return undefined;
  const layout = layoutFor(caller);
  const block = used.paths.map((path) => checkAccess(used.use, path, layout)).find(Boolean);
  if (!block || !TEXT_EDITORS.includes(call.tool) || !isOwnAgentFile(used.paths, layout)) return block;
  const { checkAgentFileEdit } = await import("./agent-file");
  return checkAgentFileEdit(call, caller);
}

function isOwnAgentFile(paths: string[], { ownFolder }: Layout): boolean {
  const own = resolvePath(`${ownFolder}/agent.toml`).path;
  return paths.every((path) => resolvePath(path).path === own);
}
