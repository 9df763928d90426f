import { resolve } from "node:path";
import { parseArguments } from "./arguments";
import { isFolder, locate } from "./paths";
import { runProgram } from "./run-program";
import { argumentsOf, assign, BREAK, UNKNOWN, variable, withArguments, type WalkContext, type State } from "./state";

type Builtin = (args: string[], state: State, context: WalkContext) => State[];

/** The commands that change the shell itself. */
const BUILTINS = new Map<string, Builtin>([
  ["cd", changeFolder],
  ["pushd", (args, state, context) => changeFolder(args, push(state), context)],
  ["popd", (_, state) => [pop(state)]],
  ...["export", "declare", "typeset", "local", "readonly"].map((name) => [name, declare] as const),
  ["unset", (names, state) => [assignAll(state, names, "")]],
  ["read", readInto],
  ["mapfile", readInto],
  ["readarray", readInto],
  ["set", (args, state) => [args[0] === "--" ? withArguments(state, args.slice(1)) : state]],
  ["shift", ([count], state) => [withArguments(state, argumentsOf(state).slice(Number(count) || 1))]],
  ["shopt", (args, state) => [args.includes("dotglob") ? assign(state, [["GLOBIGNORE", ""]]) : state]],
  ["eval", (args, state, context) => context.walkSource(args.join(" "), state, context)],
  ["trap", setTrap],
  ["command", runWithoutFunctions],
  ["builtin", runWithoutFunctions],
]);

/** The states after a builtin, or undefined if the command is not one. */
export function runBuiltin([name, ...args]: string[], state: State, context: WalkContext): State[] | undefined {
  // In `cd build || exit`, what follows never runs in the old folder.
  if (name === "exit" && state.succeeded === false && args.length < 2) return [];
  return BUILTINS.get(name!)?.(args, { ...state, succeeded: undefined }, context);
}

function changeFolder(args: string[], state: State, context: WalkContext): State[] {
  const { operands, has } = parseArguments(args);
  const given = operands[0] ?? variable("HOME", state, context);
  const target = given === "-" ? variable("OLDPWD", state, context) : given;
  // Bash takes `..` off the path as it was typed, and follows symlinks only if that leads nowhere.
  const typed = resolve(state.cwd, target);
  const followsLinks = has("-P") || (!isFolder(typed, state, context) && isFolder(target, state, context));
  const cwd = followsLinks ? locate(target, state, context) : typed;

  const moved = { ...assign(state, [["OLDPWD", state.cwd]]), cwd, succeeded: true };
  if (cwd.includes(UNKNOWN) || isFolder(cwd, state, context)) return [moved];
  return [moved, { ...state, succeeded: false }];
}

function push(state: State): State {
  return assign(state, [["DIRSTACK", [state.cwd, ...folderStack(state)].join(BREAK)]]);
}

function pop(state: State): State {
  const [cwd = state.cwd, ...rest] = folderStack(state);
  return { ...assign(state, [["DIRSTACK", rest.join(BREAK)]]), cwd };
}

function folderStack(state: State): string[] {
  return state.variables.get("DIRSTACK")?.split(BREAK).filter(Boolean) ?? [];
}

function declare(args: string[], state: State): State[] {
  const assignments = args.map((arg) => /^(\w+)=(.*)$/s.exec(arg)).filter((match) => match !== null);
  const values = assignments.map(([, name, value]) => [name!, value!] as const);
  return [assign(state, values)];
}

function assignAll(state: State, names: string[], value: string): State {
  const values = names.map((name) => [name, value] as const);
  return assign(state, values);
}

/** Each variable stands for all the lines at once. */
function readInto(args: string[], state: State, { input }: WalkContext): State[] {
  const { operands, values } = parseArguments(args, "-d -n -N -p -u -a");
  const lines = input.trim().replaceAll("\n", BREAK) || UNKNOWN;
  return [assignAll(state, [...operands, ...values("-a"), "REPLY"], lines)];
}

function setTrap(args: string[], state: State, context: WalkContext): State[] {
  context.walkSource(parseArguments(args).operands[0] ?? "", state, context);
  return [state];
}

function runWithoutFunctions(args: string[], state: State, context: WalkContext): State[] {
  const { operands, has } = parseArguments(args, "", { optionsFirst: true });
  if (operands.length === 0 || has("-v -V")) {
    context.output.push(`${UNKNOWN}/${operands[0]}`);
    return [state];
  }
  const after = runBuiltin(operands, state, context);
  if (!after) runProgram(operands, state, context);
  return after ?? [state];
}
