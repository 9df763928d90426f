import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import chineseIssues from "zod/v4/locales/zh-TW.js";
import { defineRefusals } from "@/lib/common/refusal";
import { FILES } from "@/lib/files/paths";
import type { Reading } from "@/lib/files/watched";
import { isTable, parseToml, type Table } from "@/lib/toml/parse";
import { RUNTIME_NAMES } from "./connect/runtimes";
import { ExpectedFile } from "./expected-file";
import { outlineOf, parseWhole, type ReadExpected } from "./outline";
import { seenFileOf } from "./seen";

const refusals = defineRefusals({
  invalid_settings: ({ key, cause, zh = cause }: { key: string; cause: string; zh?: string }) => ({
    status: 422,
    en: `In ${FILES.settings}, ${key && `${key}: `}${cause}.`,
    zh: `${FILES.settings} 的設定有誤：${key && `${key}: `}${zh}。`,
  }),
});

/** Text that holds no secret and names no program. Any other text, list or table can only be edited by hand. */
export const plainText = z.string().trim().min(1);

/** `[tools.<name>]`: what a call of that tool asks for, under a grant. */
const toolMapping = z.strictObject({
  action: plainText,
  resource_argument: plainText.optional(),
  resource_type: plainText.optional(),
});
export type ToolMapping = z.output<typeof toolMapping>;

/** `[agents.<id>]`: where one agent differs from the rest. */
const agentSettings = z.strictObject({
  runner: plainText.optional(),
  max_concurrent: z.int().min(1).max(256).optional(),
});

/** The runner that starts nothing: the agent takes its work with `inbox_take`. */
export const INBOX = "inbox";
const BUILT_IN: readonly string[] = [...RUNTIME_NAMES, INBOX];

const COMMAND_FORM = 'expected the program and its arguments as a list, such as ["claude", "-p"]';
const command = z.array(z.string(), COMMAND_FORM).refine(([program]) => program !== "", COMMAND_FORM);
const paths = z.array(z.string().regex(/^~?\//, "expected a full path, or one that starts with ~/"));

/** `[runners.<name>]`: a command or a remote agent. Under a built-in's name, it needs neither. */
const runnerSettings = z.strictObject({
  command: command.min(1, COMMAND_FORM).optional(),
  runtime: z.enum(RUNTIME_NAMES).optional(),
  env: z.array(z.string().regex(/^\w+\*?$/, "expected the name of a variable, or its start and a *")).optional(),
  writable: paths.optional(),
  readable: paths.optional(),
  sandbox: z.boolean().optional(),
  a2a: z
    .url({ protocol: /^https?$/, error: "expected an http or https address" })
    .refine((address) => !/^[^/]*\/\/[^/]*@/.test(address), "expected no password in the address. Use token")
    .optional(),
  token: z.string().min(1).optional(),
});
export type RunnerSettings = z.output<typeof runnerSettings>;

/** Tables under names of the user's choosing. A map, so that a name such as `constructor` is only a name. */
const tablesOf = <T extends z.ZodType>(table: T, each: string) =>
  z
    .preprocess(
      (tables) => (isTable(tables) ? new Map(Object.entries(tables)) : tables),
      z.map(z.string(), table, `expected a table for each ${each}`),
    )
    .prefault({});

const RUNNER_FORM = 'expected the name of a runner, such as "claude", or a list, such as ["claude", "-p"]';

// Strict, because a mistyped key would otherwise switch off a limit or a tool's mapping in silence.
export const settingsSchema = z.strictObject({
  runner: z.union([z.string(), command], RUNNER_FORM).default(INBOX),
  run_timeout_seconds: z.number().positive().max(604_800).default(1800),
  max_concurrent_runs: z.int().min(1).max(256).default(4),
  max_runs_per_agent: z.int().min(1).max(256).default(1),
  max_waiting_per_sender: z.int().min(1).max(1_000_000).default(1000),
  retention_days: z.int().min(0).max(36_500).default(0),
  max_output_bytes: z.int().min(1).max(16_777_216).default(1_048_576),
  take_bus_queue: z.boolean().default(false),
  tools: tablesOf(toolMapping, "tool"),
  runners: tablesOf(runnerSettings, "runner"),
  agents: tablesOf(agentSettings, "agent"),
});

/** `retention_days = 0` keeps everything. */
export type Settings = z.output<typeof settingsSchema> & {
  /** The file as it was parsed, secrets and all, with no defaults. */
  written: Table;
};

export function readSettingsFile(text: string | null): Settings {
  const written = parseToml(FILES.settings, text ?? "");
  const parsed = settingsSchema.safeParse(written);
  const [fault] = parsed.success ? faultsInRunners(parsed.data) : parsed.error.issues;
  if (fault) {
    const zh = settingsSchema.safeParse(written, { error: chineseIssues().localeError }).error?.issues[0]?.message;
    throw refusals.invalid_settings({ key: toDotPath(fault.path), cause: fault.message, zh });
  }
  return { ...parsed.data!, written };
}

/** None quotes a value, which may hold a secret. */
function* faultsInRunners({
  runner,
  runners,
  agents,
}: z.output<typeof settingsSchema>): Generator<{ path: PropertyKey[]; message: string }> {
  for (const [name, { a2a, token, ...local }] of runners) {
    const path = ["runners", name];
    if (name === INBOX) yield { path, message: "this runner is built in, and takes no settings" };
    if (!/^[\w.-]+$/.test(name)) yield { path, message: "expected a name of letters, digits, _, . and -" };
    if (a2a !== undefined && Object.keys(local).length > 0) yield { path, message: "a2a goes only with token" };
    if (a2a === undefined && token !== undefined) yield { path, message: "token goes only with a2a" };
    if (a2a === undefined && !local.command && !BUILT_IN.includes(name))
      yield { path, message: "expected command or a2a" };
  }
  const names = new Set([...BUILT_IN, ...runners.keys()]);
  if (typeof runner === "string" && !names.has(runner)) yield { path: ["runner"], message: RUNNER_FORM };
  for (const [id, own] of agents) {
    if (own.runner !== undefined && !names.has(own.runner))
      yield { path: ["agents", id, "runner"], message: `expected one of ${[...names].join(", ")}` };
  }
}

/** A tool without its mapping would escape the policies on its action, so the file is expected while it has any. */
const readExpected: ReadExpected<Settings> = (text, expected) => {
  const table = parseWhole(FILES.settings, text, expected);
  const value = readSettingsFile(text);
  const limits = [...value.tools].flatMap(([tool, mapping]) => Object.keys(mapping).map((key) => ["tools", tool, key]));
  return { value, outline: limits.length > 0 ? outlineOf(table, limits) : undefined };
};

const watched = new Map<string, ExpectedFile<Settings>>();

export function settingsFileOf(dir: string): ExpectedFile<Settings> {
  if (!watched.has(dir)) watched.set(dir, new ExpectedFile(dir, FILES.settings, readExpected));
  return watched.get(dir)!;
}

/** A home's settings as they are now, for the price of two `stat`s. */
export function settingsOf(dir: string): Reading<Settings> {
  seenFileOf(dir).current();
  return settingsFileOf(dir).current();
}
