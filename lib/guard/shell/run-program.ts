import { basename, dirname, relative } from "node:path";
import type { Use } from "../paths/access";
import { operatorCommand } from "../paths/blocks";
import { linkTarget } from "@/lib/files/resolve-path";
import { FROZEN_IN_OWN_FOLDER, isWithin } from "@/lib/home/zones";
import type { Effects } from "./effects";
import { namesIn } from "./globs";
import { checkArgument, checkCode, checkPath, checkWorkingFolder } from "./mentions";
import { isFolder, locate, requireAccess, statsOf } from "./paths";
import { programNamed } from "./programs";
import { assign, Blocked, UNKNOWN, withArguments, type WalkContext, type State } from "./state";

const OPERATOR_PROGRAMS = ["orgate", "duduclaw"];
const SCRIPT_OR_VERSION = /^(?:\.c?js|@.*)?$/;
const SYSTEM_FOLDER = /^(?:\/usr|\/usr\/local|\/opt\/homebrew)?\/s?bin$/;
/** These often live in a project, as .venv/bin/python does. */
const INTERPRETER = /^(?:python|node|ruby|perl|tsx|bash|sh)[\d.]*$/;
const ASKS_FOR_HELP = /^(?:--help|-h|help|--version|-V|version|docs)$/;
const RUNTIME_FILES = [
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".codex/config.toml",
  ".gemini/settings.json",
];

/** Checks one program with its expanded arguments against the table of programs. */
export function runProgram([path, ...args]: string[], state: State, context: WalkContext): void {
  if (path === undefined) return;
  context.onRun?.([path, ...args]);
  const name = basename(path).toLowerCase();
  const operator = OPERATOR_PROGRAMS.find(
    (each) => name.startsWith(each) && SCRIPT_OR_VERSION.test(name.slice(each.length)),
  );
  if (operator && !ASKS_FOR_HELP.test(args[0] ?? "")) throw new Blocked(operatorCommand(operator));
  if (path.includes("/")) checkPath("read", path, state, context);

  // `./cat` is whatever the agent put there.
  const isStandard = !path.includes("/") || SYSTEM_FOLDER.test(dirname(path)) || INTERPRETER.test(name);
  const program = isStandard ? programNamed(name) : undefined;
  const printed = context.output.length;
  const effects = effectsOf(name.replaceAll(UNKNOWN, "") || "the program", state, context);
  if (program) {
    program(args, effects);
  } else {
    effects.workHere(path.includes("/") ? path : undefined);
    effects.unknown(...args);
    effects.code(effects.contentOf(path) ?? "");
  }
  // What a filter prints is unknown, but may hold any path that it was given.
  if (context.output.length === printed)
    effects.print(context.input.replaceAll(UNKNOWN, "") ? `${UNKNOWN} ${context.input}` : UNKNOWN);
}

function effectsOf(program: string, state: State, context: WalkContext): Effects {
  const { planned, layout } = context;
  const each =
    (act: (value: string) => void) =>
    (...values: string[]): void =>
      values.forEach(act);
  const using = (use: Use): Effects[Use] => each((path) => checkPath(use, path, state, context));
  const place = (path: string): string => locate(path, state, context, true);
  const newShell = (source: string, start: State, input: string): void =>
    void context.walkSource(source, start, { ...context, functions: new Map(context.functions), input });

  return {
    input: context.input,
    text: () => {},
    read: using("read"),
    search: using("search"),
    write: using("write"),
    rewrite: using("rewrite"),
    remove: each((path) => {
      checkPath("remove", path, state, context);
      planned.removed.add(place(path));
      planned.folders.delete(place(path));
    }),
    create: each((path) => {
      if (!isFolder(path, state, context)) checkPath("write", path, state, context);
      for (let folder = place(path); folder !== "/"; folder = dirname(folder)) planned.folders.add(folder);
    }),
    unknown: each((argument) => checkArgument(argument, program, state, context)),
    code: each((code) => checkCode(code, program, state, context)),
    shell: each((source) => newShell(source, state, context.input)),
    script: (source, args) =>
      newShell(source, withArguments(state, args), source === context.input ? "" : context.input),
    workHere: (script) => checkWorkingFolder(script, program, state, context),
    run: (argv) => runProgram(argv, state, context),
    print: (text) => void context.output.push(text),
    within: (folder, variables = []) => {
      if (folder) requireAccess("read", folder, state, context);
      const cwd = folder ? locate(folder, state, context) : state.cwd;
      return effectsOf(program, { ...assign(state, variables), cwd }, context);
    },
    link: (path, target) => void planned.links.set(place(path), target),
    linkTarget: (path) => planned.links.get(place(path)) ?? linkTarget(place(path)),
    isFolder: (path) => isFolder(path, state, context),
    namesIn: (path) => {
      const folder = locate(path, state, context);
      return !planned.folders.has(folder) && statsOf(folder)?.isDirectory() ? namesIn(folder) : undefined;
    },
    contentOf: (path) => planned.contents.get(locate(path, state, context))?.join(""),
    resolve: (path) => locate(path, state, context),
    frozenUnder: (folder) => {
      const root = locate(folder, state, context);
      const files = [...FROZEN_IN_OWN_FOLDER.keys(), ...RUNTIME_FILES].map((name) => `${layout.ownFolder}/${name}`);
      const settings = layout.areas.filter((area) => area.zone === "user_settings").map((area) => area.path);
      return [...files, ...settings]
        .filter((path) => isWithin(path, root) && statsOf(path))
        .map((path) => (path === root ? folder : `${folder}/${relative(root, path)}`));
    },
  };
}
