import { basename, dirname } from "node:path";
import { absolutePath } from "@/lib/files/resolve-path";
import { parseArguments, type Arguments } from "./arguments";
import type { Effects, Program } from "./effects";

const TARGET_OPTION = "-t --target-directory";
const WITH_VALUES = `${TARGET_OPTION} -S --suffix -m --mode`;

export const copy: Program = (argv, effects) => {
  const args = parseArguments(argv, WITH_VALUES);
  if (args.has("-s --symbolic-link")) return link(argv, effects);
  // `install -d` makes folders.
  if (args.operands.length === 1 && !args.has(TARGET_OPTION)) return effects.write(...args.operands);
  for (const [source, landing] of landings(args, effects)) {
    effects[args.has("-l --link") ? "rewrite" : "search"](source);
    land(source, landing, effects);
  }
};

export const move: Program = (argv, effects) => {
  for (const [source, landing] of landings(parseArguments(argv, WITH_VALUES), effects)) {
    land(source, landing, effects);
    effects.remove(source);
  }
};

export const link: Program = (argv, effects) => {
  const args = parseArguments(argv, WITH_VALUES);
  if (args.operands.length === 1 && !args.has(TARGET_OPTION)) args.operands.push(".");
  for (const [target, path] of landings(args, effects)) {
    const fromHere = args.has("-r --relative") ? effects.resolve(target) : target;
    if (args.has("-s --symbolic --symbolic-link")) {
      effects.search(absolutePath(fromHere, dirname(path)));
      effects.remove(path);
      effects.link(path, fromHere);
    } else {
      // A hard link is the file itself under a name that the guard could not trace back.
      effects.write(target, path);
    }
  }
};

export const sync: Program = (argv, effects) => {
  const args = parseArguments(argv, "-e --rsh --exclude --include --filter -f");
  effects.unknown(...args.otherValues);
  const destination = args.operands.at(-1) ?? "";
  for (const source of args.operands.slice(0, -1)) {
    effects[args.has("--remove-source-files") ? "remove" : "search"](source);
    // A trailing slash means the folder's content rather than the folder.
    const intoFolder = effects.isFolder(destination) && !source.endsWith("/");
    const landing = intoFolder ? `${destination}/${basename(source)}` : destination;
    if (argv.some((arg) => arg.startsWith("--del"))) effects.rewrite(landing);
    land(source, landing, effects);
  }
};

/** Each source, with the path that it will have. */
function landings({ operands, values, has }: Arguments, effects: Effects): [source: string, landing: string][] {
  const named = values(TARGET_OPTION).at(-1);
  const destination = named ?? operands.at(-1) ?? "";
  const sources = named === undefined ? operands.slice(0, -1) : operands;
  const intoFolder = !has("-T --no-target-directory") && (sources.length > 1 || effects.isFolder(destination));
  const nameOf = (source: string): string => (has("--parents") ? source : basename(source));
  return sources.map((source) => [source, intoFolder ? `${destination}/${nameOf(source)}` : destination]);
}

/** Copying a folder over another replaces only the entries that it brings. */
function land(source: string, landing: string, effects: Effects): void {
  const names = effects.namesIn(source);
  effects.write(landing);
  effects.rewrite(...(names?.map((name) => `${landing}/${name}`) ?? [landing]));
  const target = effects.linkTarget(source);
  if (target !== undefined) effects.link(landing, target);
  else if (names) effects.create(landing);
}
