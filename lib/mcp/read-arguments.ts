import * as z from "zod";
import { isRefusal, Refusal } from "@/lib/common/refusal";
import { verbatim } from "@/lib/common/text";
import { parseInput } from "@/lib/core/operation";
import { lookalikeKey } from "@/lib/policy/names";
import type { Tool } from "./tool";

type Schema = z.core.JSONSchema.JSONSchema;
type Fields = Record<string, unknown>;

/** Names that models use for one another. One is taken only if the tool has exactly one of its group. */
const SAME_ARGUMENT = [
  ["agent_id", "agent", "agent_name", "assigned_to", "assignee", "delegate", "target", "recipient", "to"],
  ["prompt", "task", "message", "text", "instructions"],
  ["prompt", "task", "description"],
  ["wait_seconds", "wait", "timeout_seconds"],
  ["result", "output"],
  ["delegation_id", "grant_id", "grant"],
  ["cron_timezone", "timezone"],
  ["status", "state"],
  ["reports_to", "manager"],
  ["expires", "expires_at"],
].map((group) => group.map(lookalikeKey));

const SAME_VALUE = new Map([
  ["completed", "done"],
  ["complete", "done"],
  ["canceled", "cancelled"],
  ["normal", "medium"],
]);

/** A tool's input. Slips that can mean only one thing are put right, and any other is refused with what the tool takes. */
export function readArguments(tool: Tool, given: unknown): unknown {
  const args = withoutNulls(given);
  const parsed = tool.input.safeParse(args);
  if (parsed.success) return parsed.data;
  const schema = z.toJSONSchema(tool.input, { io: "input" });
  try {
    return parseInput(tool.input, mend(schema, unwrap(args)));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const names = Object.keys(schema.properties ?? {}).map((key) =>
      schema.required?.includes(key) ? `${key} (required)` : key,
    );
    throw new Refusal(
      error.code,
      422,
      verbatim(`${error.message} ${tool.name} takes ${names.join(", ") || "no arguments"}.`),
    );
  }
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Models often write null for an argument that they mean to leave out. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isFields(value)) return value;
  const given = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(given.map(([key, inner]) => [key, withoutNulls(inner)]));
}

function unwrap(args: unknown): unknown {
  const [only, another] = Object.entries(args as Fields);
  return only && !another && ["arguments", "input", "params"].includes(only[0]) ? only[1] : args;
}

function mend(schema: Schema, value: unknown): unknown {
  const choice = typeof value === "string" && lookalikeKey(value);
  if (schema.enum && choice)
    return schema.enum.find((one) => [choice, SAME_VALUE.get(choice)].includes(lookalikeKey(String(one)))) ?? value;
  if (!schema.type || schema.type === "string") return value;
  const read = typeof value === "string" ? asJson(schema.type === "boolean" ? value.toLowerCase() : value) : value;
  if (schema.type === "array") return [read].flat().map((item) => mend(schema.items as Schema, item));
  return schema.type === "object" && isFields(read) ? mendFields(schema, read) : read;
}

/** A number, a list or an object that was sent as text. */
function asJson(text: string): unknown {
  try {
    return withoutNulls(JSON.parse(text)) ?? text;
  } catch {
    return text;
  }
}

function mendFields({ properties = {}, required = [] }: Schema, given: Fields): Fields {
  const names = Object.keys(properties);
  const meant = Object.keys(given).map((key) => (names.includes(key) ? key : argumentFor(key, names, required)));
  // Of two values for one argument, neither is chosen.
  const single = names.filter((name) => meant.indexOf(name) === meant.lastIndexOf(name));
  const entries = Object.entries(given).map(([key, value], index) => {
    const name = single.find((one) => one === meant[index]) ?? key;
    return [name, names.includes(name) ? mend(properties[name] as Schema, value) : value];
  });
  return Object.fromEntries(entries);
}

function argumentFor(typed: string, names: string[], required: string[]): string | undefined {
  const key = lookalikeKey(typed);
  const same = [key, ...SAME_ARGUMENT.filter((group) => group.includes(key)).flat()];
  const [only, another] =
    key === "id"
      ? required.filter((name) => name.endsWith("_id"))
      : names.filter((name) => same.includes(lookalikeKey(name)));
  return another ? undefined : only;
}
