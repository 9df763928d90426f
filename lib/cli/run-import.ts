import { createReadStream, existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { LIMITS } from "@/lib/common/limits";
import { isRefusal } from "@/lib/common/refusal";
import { fileRefusals } from "@/lib/home/refusals";
import { systemCause } from "@/lib/home/system-error";
import type { Preview } from "@/lib/operations/changes/preview";
import { addTeamMember, deployTeam, exportCsv, importCsv, listTeams, readTeam } from "@/lib/operations/import";
import type { OfferedMember, OfferedTeam } from "@/lib/operations/import/offer-teams";
import type { ProblemDetails } from "@/lib/operations/import/problems";
import { call, type Context } from "@/lib/operations/operation";
import { ofType } from "@/lib/policy/edits";
import { failure, operatorContext, runAsOperator } from "./operator";
import { printable, printTable } from "./print";
import { runChange, type ChangeFlags } from "./run-change";

type ImportFlags = ChangeFlags & { reuseId?: boolean };
type DeployFlags = ImportFlags & { under?: string; rename?: string[]; member?: string };

export async function runImport(path: string, flags: ImportFlags, command: Command): Promise<void> {
  const context = { ...(await operatorContext(command)), onProgress: showProgress };
  const input = { file: await readUpload(path), reuse_id: flags.reuseId };
  await runChange(context, importCsv, input, flags, showEdits).catch(listProblems);
}

export async function runExport({ excel }: { excel?: boolean }, command: Command): Promise<void> {
  const reply = await runAsOperator(command, exportCsv, { excel });
  process.stdout.write(Buffer.from(await reply.arrayBuffer()));
}

export async function runDeploy(path: string, flags: DeployFlags, command: Command): Promise<void> {
  const context = await operatorContext(command);
  const team = await loadTeam(context, path);
  const members = [team.front_desk, ...team.workers];
  const renames = readRenames(flags.rename ?? [], members);
  const settle = ({ name, display_name }: OfferedMember) => ({ name: renames.get(name) ?? name, display_name });
  const shared = { front_desk: settle(team.front_desk), reuse_id: flags.reuseId };

  if (flags.member !== undefined) {
    const worker = team.workers.find(({ name }) => name === flags.member);
    if (!worker) throw failure(`The team has no worker named ${printable(flags.member)}.`);
    const input = { ...shared, ...settle(worker), front_desk: shared.front_desk.name };
    return runChange(context, addTeamMember, input, flags, showEdits);
  }
  const input = { ...shared, industry: team.industry, workers: team.workers.map(settle), reports_to: flags.under };
  const offers = members.flatMap(({ name, clash }) =>
    clash && !renames.has(name) ? `--rename ${name}=${clash.free_id}` : [],
  );
  const advice = offers.length > 0 ? [`To use free ids, add: ${offers.join(" ")}`] : [];
  await runChange(context, deployTeam, input, flags, showEdits).catch((error) => listProblems(error, advice));
}

async function loadTeam(context: Context, path: string): Promise<OfferedTeam> {
  const builtIn = existsSync(path) ? [] : (await call(listTeams, context, {})).items;
  return builtIn.find(({ industry }) => industry === path) ?? call(readTeam, context, { file: await readUpload(path) });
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

/** Stops one byte past the limit, since a pipe has no size to ask for. */
async function readUpload(file: string): Promise<Buffer> {
  const bytes = await buffer(createReadStream(file, { end: LIMITS.fileBytes })).catch((error: unknown) => {
    throw fileRefusals.file_unreadable({ file, cause: systemCause(error) });
  });
  if (bytes.length > LIMITS.fileBytes) throw fileRefusals.file_too_large({ file });
  return bytes;
}

function showEdits({ edits, edit_count }: Preview): void {
  const names = new Map(ofType(edits, "folder").map(({ id, after }) => [id, after?.display_name]));
  const rows = edits.flatMap((edit) => {
    if (edit.type === "field")
      return [["change", edit.id, `${edit.field}: ${edit.before || "-"} → ${edit.after || "-"}`]];
    if (edit.type !== "row" || !edit.after) return [];
    const placement = `reports to ${edit.after.reports_to || "nobody"}, department ${edit.after.department || "-"}`;
    return [["add", edit.id, [names.get(edit.id), placement].filter(Boolean).join(", ")]];
  });
  if (rows.length > 0) printTable(rows);
  if (edit_count > edits.length) console.log("…and more.");
}

/** A terminal gets one line that counts up, and a log gets a line for each tenth of a long import. */
function showProgress(done: number, total: number): void {
  const steps = process.stderr.isTTY ? 100 : 10;
  if (total < 200 || Math.floor((done * steps) / total) === Math.floor(((done - 1) * steps) / total)) return;
  const end = process.stderr.isTTY && done < total ? "\r" : "\n";
  process.stderr.write(`Wrote ${done.toLocaleString("en")} of ${total.toLocaleString("en")} files${end}`);
}

/** Rewords a refusal of many faults as one line each. */
function listProblems(error: unknown, advice: string[] = []): never {
  const { problems, problem_count = 0 }: Partial<ProblemDetails> = (isRefusal(error) && error.details) || {};
  if (!problems) throw error;
  const lines = problems.map(({ where, message }) => `  ${where}: ${message.replace("(reuse_id)", "(--reuse-id)")}`);
  const more = problem_count > problems.length ? [`  And ${problem_count - problems.length} more.`] : [];
  throw failure(["Nothing was saved.", ...lines, ...more, ...advice].map(printable).join("\n"));
}
