import { homedir } from "node:os";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { plainToolName } from "@/lib/grants/capabilities";
import { auditToolDenial, toolDenial } from "@/lib/operations/grants/judge-tool";
import { Runtime } from "@/lib/operations/runtime";
import { optionalText, text, type ToolCall } from "./input";
import type { Objection } from "./objections";
import { absolutePath, resolvePath } from "./resolve-path";
import type { Caller } from "./zones";

const LOCK_WAIT_MS = 1500;

/** A denial of this kind has its audit row already. */
export type GrantObjection = Objection & { logged?: true };

/** The verdict of the run's grant on a call that the file guard has passed. */
export async function judgeUnderGrant(
  call: ToolCall,
  caller: Caller,
  grant: string,
): Promise<GrantObjection | undefined> {
  const { tool, input } = call;
  if (["Bash", "Monitor", "PowerShell"].includes(tool)) {
    const objection = (await import("./shedding")).checkShedding(call, caller);
    if (objection) return objection;
  }
  const use = { tool, args: input, files: filesNamedBy(call) };
  // Orgate's own MCP server judges the call again, and counts it.
  const countUse = plainToolName(tool) === tool;
  const worker = { agent: caller.agent, grant };
  const denial = withoutOptimizing(() => toolDenial(new Runtime(caller.home), worker, use, { countUse }));
  if (!denial) return undefined;
  await auditToolDenial(caller.home, denial, LOCK_WAIT_MS);
  const { reason, text: why } = denial.verdict;
  const advice = "If the work needs it, finish what you can and say so in your result.";
  return { reason, message: `Orgate blocked this: this run is under a grant. ${why.en} ${advice}`, logged: true };
}

/** V8 would spend several times the hook's whole run on optimizing Cedar, for one question. */
function withoutOptimizing<Result>(work: () => Result): Result {
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  try {
    return work();
  } finally {
    // The hook's compiled code is saved at exit, and is only of use under the flags that it was saved with.
    setFlagsFromString("--wasm-tier-up --wasm-dynamic-tiering");
  }
}

/** Every place where a path could lead: a tool may tidy `..` away before it follows a symlink, or after. */
function filesNamedBy(call: ToolCall): string[] {
  const readings = typedPaths(call).flatMap((typed) => {
    const path = typed.trim().replace(/^~(?=\/|$)/, () => homedir());
    return [resolve(call.cwd, path), absolutePath(path, call.cwd)];
  });
  return [...new Set(readings.map((path) => resolvePath(path).path))];
}

function typedPaths({ tool, input }: ToolCall): string[] {
  if (["Read", "Write", "Edit", "MultiEdit"].includes(tool)) return [text(input, "file_path")];
  if (tool === "NotebookEdit") return [text(input, "notebook_path")];
  if (tool !== "Grep" && tool !== "Glob") return [];
  const folder = optionalText(input, "path") ?? ".";
  if (tool === "Grep") return [folder];

  const names = text(input, "pattern").split("/");
  const firstWildcard = names.findIndex((name) => /[*?[{(]/.test(name));
  const rest = firstWildcard < 0 ? "" : names.splice(firstWildcard).join("/");
  // After a wildcard, a `..` or an alternative that starts afresh could lead anywhere.
  if (/\.\.|\.[{},]+\.|[{,][/~]|^\{.*,\}|^\{,/.test(rest)) return ["/"];
  const fixed = names.map((name) => `${name}/`).join("");
  return [/^[/~]/.test(fixed) ? fixed : `${folder}/${fixed}`];
}
