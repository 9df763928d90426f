import { basename } from "node:path";
import { parseArguments, type Arguments } from "./arguments";
import type { Program } from "./effects";
import { gitLsFiles } from "./listers";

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
  if (/print[^;}]*[>|]|system/.test(program)) effects.workHere();
};

export const dd: Program = (argv, effects) => {
  for (const arg of argv) {
    if (arg.startsWith("if=")) effects.read(arg.slice(3));
    if (arg.startsWith("of=")) effects.write(arg.slice(3));
  }
};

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

/** Besides what they are told to write, they may save a download here under the name that it has in its address. */
export function downloader(keepsName: (args: Arguments) => boolean): Program {
  return (argv, effects) => {
    effects.workHere();
    for (const [index, arg] of argv.entries()) {
      const isBody = /^(?:-F|-d|--form|--json|--data(?:-binary)?)$/.test(argv[index - 1] ?? "");
      const upload = isBody && /^(?:[\w-]+=)?@([^;]+)/.exec(arg)?.[1];
      if (upload) effects.read(upload);
      else effects.unknown(arg);
    }
    const addresses = keepsName(parseArguments(argv, "-o -X -H")) ? argv.filter((arg) => arg.includes("://")) : [];
    effects.write(...addresses.map((address) => basename(address.replace(/[?#].*/s, ""))));
  };
}

/** The files that a patch changes are known only if its text is part of the command. */
export const patch: Program = (argv, effects) => {
  effects.workHere();
  effects.unknown(...argv);
  for (const text of [effects.input, ...argv.map(effects.contentOf)]) {
    for (const [, file] of text?.matchAll(/^(?:\+\+\+|---) (?:[ab]\/)?(\S+)/gm) ?? []) effects.write(file!);
  }
};

const GIT_READERS =
  /^(?:blame|diff|grep|log|ls-files|ls-tree|cat-file|show|status|check-ignore|shortlog|rev-parse|rev-list|describe|)$/;
/** These write to the repository, and only read the paths that they name. */
const GIT_RECORDERS = /^(?:add|commit|tag|notes)$/;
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
  if (!GIT_READERS.test(verb)) here.workHere();

  const onlyRecords =
    GIT_RECORDERS.test(verb) ||
    (verb === "rm" && has("--cached")) ||
    (verb === "restore" && has("--staged") && !has("-W --worktree")) ||
    (verb === "reset" && !has("--hard --merge --keep"));
  if (GIT_READERS.test(verb) || onlyRecords) {
    const paths = operands.slice(verb === "grep" && !has("-e") ? 1 : 0);
    if (has("--no-index --untracked")) here.search(...(paths.length > 0 ? paths : ["."]));
    else here.read(...paths);
    if (verb === "ls-files") gitLsFiles(paths, here);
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
