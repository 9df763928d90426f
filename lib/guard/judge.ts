import type { ToolCall } from "./input";
import { checkAccess } from "./paths/access";
import type { Block } from "./paths/blocks";
import { resolvePath } from "@/lib/files/resolve-path";
import { layoutFor, zoneOf, type Caller } from "@/lib/home/zones";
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
  if (!block || !TEXT_EDITORS.includes(call.tool)) return block;
  const [path, ...others] = new Set(used.paths.map((each) => resolvePath(each).path));
  if (others.length > 0) return block;
  if (path === resolvePath(`${layout.ownFolder}/agent.toml`).path)
    return (await import("./checked-files")).checkAgentFileEdit(call, caller);
  const isSkill = zoneOf(path!, layout) === "skill";
  return isSkill && (await import("./checked-files")).leavesPlainSkill(call, path!) ? undefined : block;
}
