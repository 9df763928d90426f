import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { reachable } from "@/lib/files/resolve-path";
import { optionalText, text, type ToolCall, type ToolInput } from "./input";
import type { Caller } from "@/lib/home/zones";

// Rules name tools as Claude Code does, so a call of another runtime is judged as the calls that would do the same.

type Translation = string | ((call: ToolCall) => ToolCall[]);

const MCP_RESOURCES = { list_mcp_resources: "ListMcpResourcesTool", read_mcp_resource: "ReadMcpResourceTool" };

const CODEX: Record<string, Translation> = {
  ...MCP_RESOURCES,
  apply_patch: callsOfPatch,
  view_image: (call) => [as(call, "Read", { file_path: text(call.input, "path") })],
  spawn_agent: "Agent",
  update_plan: "TodoWrite",
  request_user_input: "AskUserQuestion",
};

const GEMINI: Record<string, Translation> = {
  ...MCP_RESOURCES,
  run_shell_command: (call) =>
    spellingsOf(call, "dir_path").map((dir) => ({ ...as(call, "Bash"), cwd: resolve(call.cwd, dir) })),
  read_file: (call) => onFile(call, "Read"),
  write_file: (call) => onFile(call, "Write"),
  replace(call) {
    const path = text(call.input, "file_path");
    // Gemini would search the workspace for a file of that name, and edit that.
    if (call.input.old_string !== "" && !isAbsolute(path) && !existsSync(reachable(resolve(call.cwd, path))))
      throw new Error(`there is no ${path} in ${call.cwd}. Give the file's full path`);
    return onFile({ ...call, inexact: true }, "Edit");
  },
  glob: (call) => inFolder(call, "Glob"),
  grep_search: (call) => inFolder(call, "Grep"),
  list_directory: (call) => inFolder(as(call, call.tool, { pattern: "*" }), "Glob"),
  read_many_files(call) {
    const { include } = call.input;
    if (!Array.isArray(include) || include.length === 0) throw new Error("include in its input is not a list of paths");
    return include
      .flatMap((pattern: unknown) => spellingsOf({ ...call, input: { include: pattern } }, "include"))
      .flatMap((pattern) => [as(call, "Read", { file_path: pattern }), as(call, "Glob", { pattern })]);
  },
  web_fetch(call) {
    const words = `${optionalText(call.input, "url") ?? ""} ${optionalText(call.input, "prompt") ?? ""}`.split(/\s+/);
    const urls = [...new Set(words.filter((word) => word.includes("://")))];
    return urls.length > 0 ? urls.map((url) => as(call, "WebFetch", { url })) : [as(call, "WebFetch")];
  },
  google_web_search: "WebSearch",
  activate_skill: (call) => [as(call, "Skill", { skill: call.input.name })],
  invoke_agent: "Agent",
  write_todos: "TodoWrite",
  ask_user: "AskUserQuestion",
};

export async function translate(call: ToolCall, caller: Caller): Promise<ToolCall[]> {
  const { runtime } = caller;
  if (call.mcp) return [as(call, `mcp__${text(call.mcp, "server_name")}__${text(call.mcp, "tool_name")}`)];
  if (call.tool.startsWith("mcp_")) {
    // Gemini's name does not show where the server's ends and the tool's starts.
    if (runtime === "gemini") throw new Error("its input does not say which MCP server the tool is of");
    if (call.tool.startsWith("mcp__orgate__")) return [call];
    return (await import("./codex-mcp-names")).mcpNamesBehind(call.tool, caller).map((tool) => as(call, tool));
  }
  const table = runtime === "codex" ? CODEX : GEMINI;
  // Only a runtime's own tools have a capital, so none of them can pass for one of Orgate's.
  const translation = Object.hasOwn(table, call.tool)
    ? table[call.tool]!
    : call.tool.replaceAll(/(?:^_*|_+)(.)/g, (_, letter: string) => letter.toUpperCase());
  return typeof translation === "string" ? [as(call, translation)] : translation(call);
}

function as(call: ToolCall, tool: string, fields: ToolInput = {}): ToolCall {
  return { ...call, tool, input: { ...call.input, ...fields } };
}

/** Codex trims each line before it looks for a heading, and counts U+0085 as a space. */
const PATCH_HEADING = /^[\s\x85]*\*\*\* (Add File|Update File|Delete File|Move to): (.*[^\s\x85])/s;

/** A patch as a Write of each file that it adds, deletes or moves, and an Edit of each that it updates. */
function callsOfPatch({ input, cwd }: ToolCall): ToolCall[] {
  const parts: { kind: string; path: string; added: string; removed: string }[] = [];
  for (const line of text(input, "command").split("\n")) {
    const [, kind, path] = PATCH_HEADING.exec(line) ?? [];
    const last = parts.at(-1);
    if (kind === "Move to" && last) last.kind = "Delete File";
    if (kind) parts.push({ kind, path: path!, added: "", removed: "" });
    else if (last && line.startsWith("+")) last.added += `${line.slice(1)}\n`;
    else if (last && line.startsWith("-")) last.removed += `${line.slice(1)}\n`;
  }
  if (parts.length === 0) throw new Error("the patch names no file");
  return parts.map(({ kind, path: file_path, added, removed }) =>
    kind === "Update File"
      ? { tool: "Edit", input: { file_path, old_string: removed, new_string: added }, cwd, inexact: true }
      : { tool: "Write", input: { file_path, content: added }, cwd, inexact: kind !== "Add File" },
  );
}

function onFile(call: ToolCall, tool: string): ToolCall[] {
  text(call.input, "file_path");
  return spellingsOf(call, "file_path").map((file_path) => as(call, tool, { file_path }));
}

function inFolder(call: ToolCall, tool: string): ToolCall[] {
  return spellingsOf(call, "dir_path").map((path) => as(call, tool, { path }));
}

/** Gemini may drop a leading @ or file:// from a path, and decodes percent signs, some more than once. */
function spellingsOf({ input }: ToolCall, field: string): string[] {
  const spellings = new Set([optionalText(input, field) ?? "."]);
  for (const path of spellings) {
    spellings.add(path.replace(/^@[\\/]*(?=.)|^file:\/\/[^/]*(?=\/)/, ""));
    spellings.add(
      path.replaceAll(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString()),
    );
    if (spellings.size > 16) throw new Error(`${field} in its input can be read in too many ways`);
  }
  return [...spellings];
}
