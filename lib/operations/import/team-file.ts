import * as z from "zod";
import { LIMITS } from "@/lib/common/limits";
import { parseInput } from "@/lib/core/operation";
import { fileRefusals } from "@/lib/files/refusals";
import { lookalikeKey } from "@/lib/policy/names";
import { isTable, parseToml } from "@/lib/toml/parse";
import { decode } from "./decode";
import { importRefusals } from "./refusals";

const FILE = "team.toml";
const words = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().trim());

/** A table whose keys may be typed in any case and with hyphens. Keys of other programs are passed over. */
function table<Shape extends z.ZodRawShape>(shape: Shape, aliases: Record<string, keyof Shape> = {}) {
  const keys = new Map([
    ...Object.keys(shape).map((key) => [lookalikeKey(key), key] as const),
    ...Object.entries(aliases),
  ]);
  const respell = (value: unknown): unknown =>
    isTable(value)
      ? Object.fromEntries(Object.entries(value).map(([key, entry]) => [keys.get(lookalikeKey(key)) ?? key, entry]))
      : value;
  return z.preprocess(respell, z.object(shape));
}

const writtenMember = table({ name: words.default(""), display_name: words.optional(), summary: words.optional() });
const teamKeys = {
  industry: words.optional(),
  front_desk: writtenMember.optional(),
  // [workers] with single brackets is a table, and can only mean one worker.
  workers: z
    .preprocess((value) => (isTable(value) ? [value] : value), z.array(writtenMember).max(LIMITS.agents))
    .default([]),
};
const ALIASES = { worker: "workers" } as const;
const writtenTeam = table({ ...teamKeys, team: table(teamKeys, ALIASES).optional() }, ALIASES);

export type Member = z.output<typeof writtenMember>;
export type Team = { industry: string; front_desk: Member; workers: Member[] };

/** Each key may be at the top, as in DuDuClaw's own files, or under [team]. */
export function readTeamFile(bytes: Uint8Array): Team {
  const text = decode(bytes, () => fileRefusals.file_encoding({ file: FILE }));
  const written = parseToml(FILE, text);
  const { team, ...top } = parseInput(writtenTeam, written);
  const front_desk = top.front_desk ?? team?.front_desk;
  if (!front_desk) throw importRefusals.team_front_desk();
  const found = [...new Set([team?.industry, top.industry])].filter((name): name is string => Boolean(name));
  if (found.length !== 1) throw importRefusals.team_industry({ found });

  const workers = [...top.workers, ...(team?.workers ?? [])];
  const misplaced = workers.length === 0 && listOfMembersIn(written);
  if (misplaced) throw importRefusals.team_workers({ table: misplaced });
  const nameless = [front_desk, ...workers].findIndex(({ name }) => name === "");
  if (nameless >= 0) throw importRefusals.team_member_name({ worker: nameless });
  return { industry: found[0]!, front_desk, workers };
}

/** Where a file with no workers keeps what look like some. Passing over them would deploy the front desk alone. */
function listOfMembersIn(written: object): string | undefined {
  for (const [key, value] of Object.entries(written)) {
    if (Array.isArray(value) && key !== "humans" && value.some((entry) => isTable(entry) && "name" in entry))
      return key;
    const inner = isTable(value) && listOfMembersIn(value);
    if (inner) return `${key}.${inner}`;
  }
  return undefined;
}
