import { resolve } from "node:path";
import { userFolder } from "@/lib/files/viewpoint";
import { optionalText, text, type ToolCall } from "./input";
import type { Use } from "./paths/access";
import { expandBraces } from "./paths/braces";
import { absolutePath } from "@/lib/files/resolve-path";

export type ToolPaths = { use: Use; paths: string[] };

/** The absolute paths that one of Claude Code's file tools would use, or undefined for any other tool. */
export function pathsOf({ tool, input, cwd }: ToolCall): ToolPaths | undefined {
  const using = (use: Use, ...typed: string[]): ToolPaths => ({
    use,
    paths: [...new Set(typed.flatMap((path) => readings(path, cwd)))],
  });
  switch (tool) {
    case "Read":
      return using("read", text(input, "file_path"));
    case "Grep":
      return using("search", optionalText(input, "path") ?? ".");
    case "Glob":
      return using("search", ...globRoots(text(input, "pattern"), optionalText(input, "path") ?? "."));
    case "NotebookEdit":
      return using("write", text(input, "notebook_path"));
    case "Write":
    case "Edit":
    case "MultiEdit":
      return using("write", text(input, "file_path"));
    default:
      return undefined;
  }
}

/** The fields in which Claude Code's other tools name a file that they read, such as Workflow and Artifact. */
const READ_FIELDS = ["file_path", "file_paths", "filePath", "scriptPath", "local_path", "files", "attachments"];

/** The reading and writing that a built-in tool other than the file tools would do. */
export function callsImpliedBy(call: ToolCall): ToolCall[] {
  const { tool, input, cwd } = call;
  if (tool.startsWith("mcp__") || pathsOf(call)) return [];
  const pathsIn = (...fields: string[]): string[] =>
    fields
      .flatMap((field) => input[field])
      .filter((value): value is string => typeof value === "string" && value !== "");
  const each = (name: string, paths: string[]): ToolCall[] =>
    paths.map((file_path) => ({ tool: name, input: { file_path }, cwd, implied: true, inexact: true }));
  const folders = pathsIn("out_dir", ...(tool === "EnterWorktree" ? ["path"] : []));
  return [...each("Read", pathsIn(...READ_FIELDS)), ...each("Write", folders)];
}

/** The command that a shell tool would run, or undefined for any other tool. */
export function commandOf({ tool, input }: ToolCall): string | undefined {
  // Monitor may watch a socket instead of running a command.
  if (tool === "Monitor") return optionalText(input, "command");
  return tool === "Bash" || tool === "PowerShell" ? text(input, "command") : undefined;
}

/** A tool may tidy a path before opening it or leave that to the kernel. After a symlink the two differ. */
function readings(path: string, cwd: string): string[] {
  if (path.includes("\0")) throw new Error("a path in its input holds a NUL character");
  const expanded = path.trim().replace(/^~(?=\/|$)/, () => userFolder());
  return [resolve(cwd, expanded), absolutePath(expanded, cwd)];
}

/** The folders that a glob would search: its part before any wildcard, and wherever a later `..` could lead. */
function globRoots(pattern: string, folder: string): string[] {
  return expandBraces(pattern, "{,}").flatMap((alternative) => {
    const names = alternative.split("/");
    const firstWildcard = names.findIndex((name) => /[*?[(]/.test(name));
    const fixed = firstWildcard < 0 ? names : names.slice(0, firstWildcard);
    const upward = names.slice(fixed.length).flatMap((name) => (/(?:^|[(|])\.\.(?:$|[)|])/.test(name) ? ".." : []));
    const start = /^[/~]/.test(alternative) ? "" : `${folder}/`;
    return [fixed, [...fixed, ...upward]].map((root) => start + root.join("/") || "/");
  });
}
