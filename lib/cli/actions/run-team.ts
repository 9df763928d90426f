import { statSync } from "node:fs";
import type { Command } from "commander";
import { groupBy } from "@/lib/common/collections";
import { call, type Context } from "@/lib/core/operation";
import { addTeamMember, deployTeam, listTeams, readTeam } from "@/lib/operations/import";
import type { OfferedMember, OfferedTeam } from "@/lib/operations/import/offer-teams";
import { listProblems, showEdits } from "./import-report";
import { failure, operatorContext } from "./operator";
import { printable } from "./print";
import { readUpload } from "./read-upload";
import { runChange, seedFirst } from "./run-change";
import type { ImportFlags } from "./run-import";

type DeployFlags = ImportFlags & { under?: string; rename?: string[]; member?: string };

export async function runDeploy(path: string, flags: DeployFlags, command: Command): Promise<void> {
  const context = await operatorContext(command);
  const team = await loadTeam(context, path);
  await seedFirst(context, flags);
  const members = [team.front_desk, ...team.workers];
  const renames = readRenames(flags.rename ?? [], members);
  const settle = ({ name, display_name }: OfferedMember) => ({
    name: renames.get(name) ?? name,
    display_name: display_name || name,
  });
  const [front_desk, reuse_id] = [settle(team.front_desk), flags.reuseId];

  if (flags.member !== undefined) {
    const worker = team.workers.find(({ name }) => name === flags.member);
    const names = team.workers.map(({ name }) => name).join(", ") || "none";
    if (!worker) throw failure(printable(`The team has no worker named ${flags.member}. It has: ${names}.`));
    const input = { ...settle(worker), front_desk: front_desk.name, reuse_id };
    return runChange(context, addTeamMember, input, flags, showEdits).catch(listProblems);
  }
  const workers = team.workers.map(settle);
  const input = { industry: team.industry, front_desk, workers, reports_to: flags.under, reuse_id };
  const advice = renameAdvice(members.filter(({ name }) => !renames.has(name)));
  await runChange(context, deployTeam, input, flags, showEdits).catch((error) => listProblems(error, advice));
}

/** A file wins over a built-in team of its name, but a folder does not. */
async function loadTeam(context: Context, path: string): Promise<OfferedTeam> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) {
    const { items } = await call(listTeams, context, {});
    const builtIn = items.find(({ industry }) => industry === path.toLowerCase());
    if (builtIn) return builtIn;
    const names = items.map(({ industry }) => industry).join(", ");
    if (!found) throw failure(`${printable(path)} is neither a file nor a built-in team (${names}).`);
  }
  return call(readTeam, context, { file: await readUpload(path) });
}

function readRenames(typed: readonly string[], members: readonly OfferedMember[]): Map<string, string> {
  return new Map(
    typed.map((rename) => {
      const [, from = "", to = ""] = /^(.*)=(.+)$/.exec(rename) ?? [];
      if (members.some(({ name }) => name === from)) return [from, to];
      throw failure(`--rename ${printable(rename)} must be OLD=NEW, where OLD is the name of a member of the team.`);
    }),
  );
}

/** A name that two members share is left out, since its flag would rename both. */
function renameAdvice(members: readonly OfferedMember[]): string[] {
  const flags = [...groupBy(members, ({ name }) => name).values()].flatMap(([member, namesake]) =>
    member?.clash && !namesake ? `--rename ${shellWord(`${member.name}=${member.clash.free_id}`)}` : [],
  );
  return flags.length > 0 ? [`To use free ids, add: ${flags.join(" ")}`] : [];
}

function shellWord(word: string): string {
  return /^[\p{L}\p{N}_=-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
