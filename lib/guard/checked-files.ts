import { isDeepStrictEqual } from "node:util";
import { isRefusal } from "@/lib/common/refusal";
import { agentFile } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { isTable, parseToml, type Table } from "@/lib/toml/parse";
import { reachable } from "@/lib/files/resolve-path";
import { isObject, text, type ToolCall, type ToolInput } from "./input";
import { frozenSettings, type Block } from "./paths/blocks";
import type { Caller } from "@/lib/home/zones";

// Frozen files that an edit may change all the same, if its result can be told and is harmless.

/** All that an agent may change in its own agent.toml. */
const FREE = [["agent", "display_name"], ["agent", "icon"], ["agent", "trigger"], ["heartbeat"], ["evolution"]];

/** Compares the file with what it would be after the call, as parsed values, so that no spelling hides a change. */
export function checkAgentFileEdit(call: ToolCall, { agent, home }: Caller): Block | undefined {
  const file = agentFile(agent);
  try {
    const current = readText(home, file);
    if (current === null) return frozenSettings(file, "the file is missing, and only an admin may create it.");
    if (call.inexact)
      return frozenSettings(file, "its result cannot be told beforehand. Write the whole file instead.");
    const before = parseToml("agent.toml", current);
    const results = resultsOf(call, current);
    if (results.length === 0) return frozenSettings(file, "the text to replace is not in the file exactly as given.");
    const changed = new Set(results.flatMap((result) => changedKeys(before, parseToml("The result", result), [])));
    return changed.size > 0 ? frozenSettings(file, `it changes ${[...changed].slice(0, 10).join(", ")}.`) : undefined;
  } catch (error) {
    if (isRefusal(error)) return frozenSettings(file, error.message);
    throw error;
  }
}

/** A line in the head of a skill that gives it no hook, permission or subagent. An indented one continues a value. */
const PLAIN_KEY =
  /^(?:name|description|when_to_use|argument-hint|arguments|license|version|metadata|compatibility|paths|user-invocable|disable-model-invocation):/;

/** Whether an edit leaves a SKILL.md as instructions and no more. */
export function leavesPlainSkill(call: ToolCall, path: string): boolean {
  const results = call.inexact ? [] : resultsOf(call, readText("/", reachable(path)) ?? "");
  return results.length > 0 && results.every(isPlainSkill);
}

function isPlainSkill(skill: string): boolean {
  // Claude Code runs these as shell commands when it loads the skill.
  if (/(?:^|\s)!`|```!/.test(skill)) return false;
  const [opening, ...lines] = skill.trim().split(/\r\n|[\n\r]/);
  if (!opening!.startsWith("---")) return true;
  const end = lines.indexOf("---");
  const head = lines.slice(0, end).filter((line) => line.trim());
  return (
    opening === "---" &&
    end >= 0 &&
    head.every((line, index) => PLAIN_KEY.test(line) || (index > 0 && line.startsWith(" ")))
  );
}

/** Every text that the file could end up with. */
function resultsOf({ tool, input }: ToolCall, current: string): string[] {
  if (tool === "Write") return [text(input, "content")];
  const edits: unknown = tool === "MultiEdit" ? input.edits : [input];
  if (!Array.isArray(edits) || !edits.every(isObject)) throw new Error("edits in its input is not a list of edits");
  let results = [withUnixLines(current)];
  for (const edit of edits) {
    results = [...new Set(results.flatMap((result) => applyEdit(edit, result)))];
    if (results.length > 64) throw new Error("it makes too many deletions at once");
  }
  return results;
}

function applyEdit(edit: ToolInput, content: string): string[] {
  const old = withUnixLines(text(edit, "old_string"));
  const replacement = withUnixLines(text(edit, "new_string"));
  if (old === "") return [replacement];
  // A deletion may take the line end after it too, which would pull the next line into a comment.
  const removed = replacement === "" ? [old, `${old}\n`] : [old];
  return removed
    .filter((part) => content.includes(part))
    .map((part) => content[edit.replace_all ? "replaceAll" : "replace"](part, () => replacement));
}

function withUnixLines(content: string): string {
  return content.replaceAll("\r\n", "\n");
}

function changedKeys(before: Table, after: Table, parent: string[]): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
    const path = [...parent, key];
    const [was, is] = [before[key], after[key]];
    if (FREE.some((free) => isDeepStrictEqual(free, path)) || isDeepStrictEqual(was, is)) return [];
    return isTable(was) && isTable(is) ? changedKeys(was, is, path) : [path.join(".")];
  });
}
