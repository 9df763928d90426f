import { readFileSync } from "node:fs";
import { basename, dirname, normalize } from "node:path";
import { reachable } from "@/lib/files/resolve-path";
import { expandBraces } from "../paths/braces";
import { parseArguments, type Arguments } from "./arguments";
import type { Effects, Program } from "./effects";
import { markWildcards, matches } from "./globs";
import { UNKNOWN } from "./state";

// Programs that list files, often for another to change: `grep -rl old . | xargs sed -i …`. The guard does not walk
// the disk for them. It has them list one unknown file, and each frozen file that their arguments do not rule out.

function listUnder(roots: string[], mayList: (path: string) => boolean, effects: Effects): string[] {
  const found = roots.flatMap((root) => {
    const frozen = effects.frozenUnder(root);
    return [
      ...(frozen.includes(root) && !effects.isFolder(root) ? [] : [`${root}/${UNKNOWN}`]),
      ...frozen.filter(mayList),
    ];
  });
  effects.print(`${found.join("\n")}\n`);
  return found;
}

const orHere = (paths: string[]): string[] => (paths.length > 0 ? paths : ["."]);
const hasName = (path: string, pattern: string): boolean => matches(markWildcards(pattern), basename(path));

/** Dialects of regular expressions differ, so any pattern but the plainest may match. */
function mayMatch(pattern: string, text: string): boolean {
  const isPlain = /^\^?(?:[\w @/:=,"'\u0080-\uFDCF-]|\\?\.|\.\*)*\$?$/.test(pattern);
  return !isPlain || text.includes(pattern) || new RegExp(pattern, "im").test(text);
}

export const ls: Program = (argv, effects) => {
  const { operands, has } = parseArguments(argv);
  const paths = orHere(operands);
  effects[has("-R --recursive") ? "search" : "read"](...paths);
  const names = paths.flatMap((path) => {
    if (has("-d --directory") || !effects.isFolder(path)) return path;
    const children = effects
      .frozenUnder(path)
      .filter((child) => normalize(`${dirname(child)}/`) === normalize(`${path}/`));
    return children
      .map((child) => basename(child))
      .filter((name) => has("-a -A --all --almost-all") || name[0] !== ".");
  });
  effects.print(`${[UNKNOWN, ...names].join("\n")}\n`);
};

/** grep and its kin. `searchesHere` says whether having no path means the current folder. */
export function grep(textOptions: string, searchesHere: (args: Arguments, input: string) => boolean): Program {
  return (argv, effects) => {
    const args = parseArguments(argv, `-e --regexp -f --file --pre ${textOptions}`);
    const { operands, values, has } = args;
    const patterns = has("-e --regexp -f --file --files") ? values("-e --regexp") : operands.splice(0, 1);
    const paths = searchesHere(args, effects.input) ? orHere(operands) : operands;
    effects.read(...values("-f --file"), ...args.otherValues);
    effects.unknown(...values("--pre"));
    effects.search(...paths);

    const showsOthers =
      patterns.length === 0 ||
      has("-v --invert-match -L --files-without-match -f --file -A -B -C --context --passthru");
    const mayShow = (text: string): boolean => showsOthers || patterns.some((pattern) => mayMatch(pattern, text));
    if (has("-l -L --files --files-with-matches --files-without-match")) {
      const mayList = (path: string): boolean =>
        !effects.isFolder(path) &&
        isIncluded(path, args) &&
        mayShow(readFileSync(reachable(effects.resolve(path)), "utf8"));
      listUnder(paths, mayList, effects);
    } else if (paths.length === 0) {
      const lines = effects.input.split("\n").filter((line) => line.includes(UNKNOWN) || mayShow(line));
      effects.print(`${[UNKNOWN, ...(has("-c --count") ? [] : lines)].join("\n")}\n`);
    }
  };
}

function isIncluded(path: string, { values }: Arguments): boolean {
  const globs = values("--include -g --glob --iglob").filter((glob) => !glob.startsWith("!"));
  const types = values("-t --type");
  const hasGlob = (glob: string): boolean => expandBraces(glob, "{,}").some((each) => hasName(path, basename(each)));
  return (
    (globs.length === 0 || globs.some(hasGlob)) &&
    (types.length === 0 || types.some((type) => /^(?:toml|json|config|all)$/.test(type)))
  );
}

export const fd: Program = (argv, effects) => {
  const start = argv.findIndex((arg) => /^(?:-[a-zA-Z]*[xX]|--exec|--exec-batch)$/.test(arg));
  const own = start < 0 ? argv : argv.slice(0, start + 1);
  const { operands, values, has, otherValues } = parseArguments(own, "-e --extension -t --type -d --max-depth -E");
  const [pattern = "", ...roots] = operands;
  effects.search(...orHere(roots), ...otherValues);
  const extensions = values("-e --extension");
  const mayList = (path: string): boolean =>
    (extensions.length === 0 || extensions.some((extension) => hasName(path, `*${extension}`))) &&
    (has("-g --glob") ? hasName(path, basename(pattern)) : has("-p --full-path") || mayMatch(pattern, basename(path)));
  const found = listUnder(orHere(roots), mayList, effects);
  if (start < 0) return;
  const command = argv.slice(start + 1);
  runOnEach(command.includes("{}") ? command : [...command, "{}"], found, effects);
};

export function gitLsFiles(pathspecs: string[], effects: Effects): void {
  const selects = (path: string, pathspec: string): boolean =>
    /^[.:]/.test(pathspec) || matches(markWildcards(`*${pathspec}*`), path);
  listUnder(["."], (path) => orHere(pathspecs).some((pathspec) => selects(path, pathspec)), effects);
}

export const find: Program = (argv, effects) => {
  const args = argv.slice(argv.findIndex((arg) => !/^-[HLPE]$/.test(arg)));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const given = firstTest < 0 ? args : args.slice(0, firstTest);
  const expression = args.slice(given.length);
  effects.search(...orHere(given));

  const found = listUnder(orHere(given), (path) => maySelect(path, expression, effects), effects);
  expression.forEach((action, index) => {
    const rest = expression.slice(index + 1);
    if (action === "-delete") effects.rewrite(...found);
    if (/^-f(?:print0?|printf|ls)$/.test(action)) effects.write(...rest.slice(0, 1));
    if (!/^-(?:exec|ok)(?:dir)?$/.test(action)) return;
    const end = rest.findIndex((arg) => arg === ";" || arg === "+");
    runOnEach(end < 0 ? rest : rest.slice(0, end), found, effects);
  });
};

function runOnEach(command: string[], paths: string[], { run }: Effects): void {
  for (const path of paths) run(command.map((arg) => arg.replaceAll("{}", () => path)));
}

/** Whether find's tests could select a path: one of the alternatives around `-o` has no test that rules it out. */
function maySelect(path: string, expression: string[], { isFolder }: Effects): boolean {
  if (expression.some((arg, index) => /^(?:!|-not)$/.test(arg) && expression[index + 1] === "(")) return true;
  let possible = true;
  for (const [index, test] of expression.entries()) {
    const value = expression[index + 1] ?? "";
    const negated = /^(?:!|-not)$/.test(expression[index - 1] ?? "");
    if (/^(?:-o|-or|,)$/.test(test)) {
      if (possible) return true;
      possible = true;
    }
    if (/^-i?name$/.test(test) && hasName(path, value) === negated) possible = false;
    if (/^-i?path$/.test(test) && matches(markWildcards(value), path) === negated) possible = false;
    if (/^-i?regex$/.test(test) && !negated && !mayMatch(value, path)) possible = false;
    if (test === "-type" && value.includes(isFolder(path) ? "d" : "f") === negated) possible = false;
    if (test === "-empty" && !negated) possible = false;
  }
  return possible;
}
