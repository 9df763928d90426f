import * as z from "zod";
import { LIMITS } from "@/lib/common/limits";
import { fileRefusals } from "@/lib/home/refusals";
import { isTable, parseToml } from "@/lib/home/toml/parse";
import { lookalikeKey } from "@/lib/policy/names";
import { parseInput } from "../operation";
import { decode } from "./decode";
import { importRefusals } from "./refusals";

const FILE = "team.toml";
const words = z.string().trim();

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

const writtenMember = table({ name: words, display_name: words.optional(), summary: words.optional() });
const writtenTeam = table(
  {
    industry: words.optional(),
    team: table({ industry: words.optional() }).optional(),
    front_desk: writtenMember.optional(),
    workers: z.array(writtenMember).max(LIMITS.agents).default([]),
  },
  { worker: "workers" },
);

export type Member = z.output<typeof writtenMember>;
export type Team = { industry: string; front_desk: Member; workers: Member[] };

export function readTeamFile(bytes: Uint8Array): Team {
  const text = decode(bytes, () => fileRefusals.file_encoding({ file: FILE }));
  const { team, industry, front_desk, workers } = parseInput(writtenTeam, parseToml(FILE, text));
  if (!front_desk) throw importRefusals.team_front_desk();
  const found = [...new Set([team?.industry, industry])].filter((name): name is string => Boolean(name));
  if (found.length !== 1) throw importRefusals.team_industry({ found });
  return { industry: found[0]!, front_desk, workers };
}
