import { diffLines } from "diff";
import { groupBy } from "@/lib/common/collections";
import { CONFIG_PATHS } from "@/lib/home/config-file";
import type { Json } from "@/lib/policy/rules";
import { isTable } from "@/lib/toml/parse";
import { renderKey, renderValue } from "@/lib/toml/render";
import type { Step, TomlStep } from "./step";

export type DiffLine = { kind: "context" | "added" | "removed"; text: string };
export type FileDiff = { file: string; moved_to?: string; lines: DiffLine[] };

/** What a step does to its file. It is drawn from the values, never from the file's text, which may hold secrets. */
export function diffOf(step: Step): FileDiff {
  if (step.op === "move") return { file: step.file, moved_to: step.to, lines: [] };
  return { file: step.file, lines: step.op === "toml" ? tomlLines(step) : textLines(step.before ?? "", step.text) };
}

function tomlLines({ values, pairs }: TomlStep): DiffLine[] {
  const lines: DiffLine[] = [];
  let heading = "";
  const under = (text: string): void => {
    if (heading !== text) lines.push({ kind: "context", text });
    heading = text;
  };
  for (const { path, before, after } of values) {
    if (path.length > 1 && !isTable(before) && !isTable(after)) under(`[${renderKey(path.slice(0, -1))}]`);
    lines.push(...valueLines("removed", path, before), ...valueLines("added", path, after));
  }
  for (const [list, edits] of groupBy(pairs, (edit) => edit.list)) {
    under(`[${CONFIG_PATHS[list][0]}]`);
    lines.push({ kind: "context", text: `${list} = [` });
    for (const { entry, after } of edits)
      lines.push({ kind: after ? "added" : "removed", text: `  ${renderValue(entry)},` });
    lines.push({ kind: "context", text: "]" });
  }
  return lines;
}

function valueLines(kind: DiffLine["kind"], path: string[], value: Json): DiffLine[] {
  if (value === null) return [];
  if (!isTable(value)) return [{ kind, text: `${renderKey(path.slice(-1))} = ${renderValue(value)}` }];
  const inner = Object.entries(value).flatMap(([key, item]) => valueLines(kind, [key], item as Json));
  return [{ kind, text: `[${renderKey(path)}]` }, ...inner];
}

function textLines(before: string, after: string): DiffLine[] {
  return (
    diffLines(before, after, { oneChangePerToken: true, timeout: 200 })?.map(({ added, removed, value }) => ({
      kind: added ? "added" : removed ? "removed" : "context",
      text: value.trimEnd(),
    })) ?? []
  );
}
