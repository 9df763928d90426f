import * as z from "zod";
import { defineRefusals } from "@/lib/common/refusal";
import { FILES } from "@/lib/files/paths";
import type { Reading } from "@/lib/files/watched";
import { isTable, parseToml, type Table } from "@/lib/toml/parse";
import { ExpectedFile } from "./expected-file";
import { outlineOf, parseWhole, type ReadExpected } from "./outline";
import { seenFileOf } from "./seen";

const refusals = defineRefusals({
  invalid_settings: ({ key, cause }: { key: string; cause: string }) => ({
    status: 422,
    en: `In ${FILES.settings}, ${key && `${key}: `}${cause}.`,
    zh: `${FILES.settings} 的設定有誤：${key && `${key}: `}${cause}。`,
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
const agentSettings = z.strictObject({ max_concurrent: z.int().min(1).max(256).optional() });

/** Tables under names of the user's choosing. A map, so that a name such as `constructor` is only a name. */
const tablesOf = <T extends z.ZodType>(table: T, each: string) =>
  z
    .preprocess(
      (tables) => (isTable(tables) ? new Map(Object.entries(tables)) : tables),
      z.map(z.string(), table, `expected a table for each ${each}`),
    )
    .prefault({});

const RUNNER_FORM = 'expected the program and its arguments as a list, such as ["claude", "-p"]';

// Strict, because a mistyped key would otherwise switch off a limit or a tool's mapping in silence.
export const settingsSchema = z.strictObject({
  runner: z
    .array(z.string(), RUNNER_FORM)
    .refine(([program]) => program !== "", RUNNER_FORM)
    .default([]),
  run_timeout_seconds: z.number().positive().max(604_800).default(1800),
  max_concurrent_runs: z.int().min(1).max(256).default(4),
  max_runs_per_agent: z.int().min(1).max(256).default(1),
  max_waiting_per_sender: z.int().min(1).max(1_000_000).default(1000),
  retention_days: z.int().min(0).max(36_500).default(0),
  max_output_bytes: z.int().min(1).max(16_777_216).default(1_048_576),
  take_bus_queue: z.boolean().default(false),
  tools: tablesOf(toolMapping, "tool"),
  agents: tablesOf(agentSettings, "agent"),
});

/** An empty `runner` means none, and `retention_days = 0` keeps everything. */
export type Settings = z.output<typeof settingsSchema> & {
  /** The file as it was parsed, secrets and all, with no defaults. */
  written: Table;
};

export function readSettingsFile(text: string | null): Settings {
  const written = parseToml(FILES.settings, text ?? "");
  const parsed = settingsSchema.safeParse(written);
  if (parsed.success) return { ...parsed.data, written };
  const { path, message } = parsed.error.issues[0]!;
  throw refusals.invalid_settings({ key: z.core.toDotPath(path), cause: message });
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
