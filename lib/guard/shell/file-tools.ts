import { basename } from "node:path";
import { parseArguments } from "./arguments";
import type { Effects, Program } from "./effects";
import { markWildcards, matches } from "./globs";
import { UNKNOWN } from "./state";

// Programs whose arguments are a small language of their own.

export const sed: Program = (argv, effects) => {
  // In `-i.bak`, what follows the i is a suffix rather than more options.
  const plain = argv.map((arg) => arg.replace(/^(-[nErsuz]*i).+/, "$1")).filter(Boolean);
  const { operands, values, has } = parseArguments(plain, "-e --expression -f --file");
  const scripts = has("-e --expression -f --file") ? values("-e --expression") : operands.splice(0, 1);
  effects.read(...values("-f --file"));
  effects[has("-i -I --in-place") ? "write" : "read"](...operands);
  for (const script of scripts) {
    for (const [, file] of script.matchAll(/(?:^|[\s;{/|#\d$gp])[wW]\s*(?=(.+))/g)) effects.write(file!);
    for (const [, file] of script.matchAll(/(?:^|[\s;{/\d$])[rR]\s*(?=(.+))/g)) effects.read(file!);
    if (/(?:^|[\s;{\d$])e\s|\/[gp]*e[gp]*$/.test(script)) effects.code(script);
  }
};

export const awk: Program = (argv, effects) => {
  const { operands, values, has } = parseArguments(argv, "-F -v -f -i --include");
  const program = has("-f") ? "" : (operands.shift() ?? "");
  effects.read(...values("-f"));
  effects[values("-i --include").includes("inplace") ? "write" : "read"](...operands);
  if (/[>|]|system|getline/.test(program)) effects.code(program, ...values("-v"));
};

export const dd: Program = (argv, effects) => {
  for (const arg of argv) {
    if (arg.startsWith("if=")) effects.read(arg.slice(3));
    if (arg.startsWith("of=")) effects.write(arg.slice(3));
  }
};

export const find: Program = (argv, effects) => {
  const args = argv.slice(
    Math.max(
      0,
      argv.findIndex((arg) => !/^-[HLPE]$/.test(arg)),
    ),
  );
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const given = firstTest < 0 ? args : args.slice(0, firstTest);
  const roots = given.length > 0 ? given : ["."];
  const expression = args.slice(given.length);
  effects.search(...roots);

  // It finds files that the guard does not list, and any frozen file that its tests do not rule out.
  const found = roots.flatMap((root) => [
    `${root}/${UNKNOWN}`,
    ...effects.frozenUnder(root).filter((path) => mayMatch(path, expression, effects)),
  ]);
  effects.print(`${found.join("\n")}\n`);
  expression.forEach((action, index) => {
    const rest = expression.slice(index + 1);
    if (action === "-delete") effects.rewrite(...found);
    if (/^-f(?:print0?|printf|ls)$/.test(action)) effects.write(...rest.slice(0, 1));
    if (!/^-(?:exec|ok)(?:dir)?$/.test(action)) return;
    const end = rest.findIndex((arg) => arg === ";" || arg === "+");
    const command = end < 0 ? rest : rest.slice(0, end);
    for (const path of found) effects.run(command.map((arg) => arg.replaceAll("{}", () => path)));
  });
};

/** Whether find's tests could select a path: one of the alternatives around `-o` has no test that rules it out. */
function mayMatch(path: string, expression: string[], { isFolder }: Effects): boolean {
  if (expression.some((arg, index) => /^(?:!|-not)$/.test(arg) && expression[index + 1] === "(")) return true;
  let possible = true;
  for (const [index, test] of expression.entries()) {
    const value = expression[index + 1] ?? "";
    const negated = /^(?:!|-not)$/.test(expression[index - 1] ?? "");
    if (/^(?:-o|-or|,)$/.test(test)) {
      if (possible) return true;
      possible = true;
    }
    if (/^-i?name$/.test(test) && matches(markWildcards(value), basename(path)) === negated) possible = false;
    if (/^-i?path$/.test(test) && matches(markWildcards(value), path) === negated) possible = false;
    if (test === "-type" && value.includes(isFolder(path) ? "d" : "f") === negated) possible = false;
    if (test === "-empty" && !negated) possible = false;
  }
  return possible;
}

export const tar: Program = ([first = "", ...rest], effects) => {
  const argv = [first.startsWith("-") ? first : `-${first}`, ...rest];
  const { operands, values, has, otherValues } = parseArguments(argv, "-f --file -C --directory --exclude -T -X");
  const there = effects.within(values("-C --directory").at(-1));
  effects.unknown(...otherValues);
  effects.read(...values("-T -X"));
  if (has("-c -r -u --create --append --update")) {
    effects.write(...values("-f --file"));
    there[has("--remove-files") ? "remove" : "search"](...operands);
  } else {
    effects.read(...values("-f --file"));
    if (has("-x --extract --get")) there.write(".", ...operands);
  }
};

export const unzip: Program = (argv, effects) => {
  const { operands, values, has } = parseArguments(argv, "-d -P");
  effects.read(...operands.slice(0, 1));
  if (!has("-l -p -t -v")) effects.within(values("-d").at(-1)).write(".", ...operands.slice(1));
};

/** The files that a patch changes are known only if its text is part of the command. */
export const patch: Program = (argv, effects) => {
  effects.read(".");
  effects.unknown(...argv);
  for (const text of [effects.input, ...argv.map(effects.contentOf)]) {
    for (const [, file] of text?.matchAll(/^(?:\+\+\+|---) (?:[ab]\/)?(\S+)/gm) ?? []) effects.write(file!);
  }
};

const GIT_READERS = /^(?:add|blame|commit|diff|grep|log|ls-files|show|status|check-ignore|shortlog|tag|notes)$/;
const GIT_TEXT = "-m --message -e -S -G --grep --author --format";

export const git: Program = (argv, effects) => {
  const global = parseArguments(argv, "-C -c --git-dir --work-tree", { optionsFirst: true });
  const here = global.values("-C").reduce((outer, folder) => outer.within(folder), effects);
  const [verb = "", ...rest] = global.operands;
  const { operands, values, has, otherValues } = parseArguments(rest, `${GIT_TEXT} -F --file --output`);
  here.read(".", ...values("-F --file"));
  here.write(...values("--output"));
  here.rewrite(...global.values("--work-tree"));
  here.unknown(...global.values("-c --git-dir"), ...otherValues);

  if (GIT_READERS.test(verb) || (verb === "rm" && has("--cached"))) {
    here[has("--no-index") ? "search" : "read"](...operands.slice(verb === "grep" && !has("-e") ? 1 : 0));
  } else if (verb === "rm" || (verb === "clean" && !has("-n --dry-run"))) {
    here.rewrite(...(operands.length > 0 ? operands : ["."]));
  } else if (verb === "apply") {
    patch(operands, here);
  } else {
    // This also takes away files that git does not track, such as the settings that hold the guard.
    if (verb === "stash" && has("-u -a --include-untracked --all")) here.rewrite(".");
    if (verb === "clone") here.search(...operands.splice(0, 1));
    here.unknown(...operands);
  }
};
