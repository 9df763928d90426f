import type { SyntaxNode } from "unbash";
import { groupBy } from "@/lib/common/collections";
import { userFolder, variables } from "@/lib/files/viewpoint";
import type { Block } from "../paths/blocks";
import type { Layout } from "@/lib/home/zones";

/** Stands, inside a value, for text that only running the command would tell. No real argument can hold it. */
export const UNKNOWN = "\0";
/** Separates the elements of an array, or the arguments that an unquoted expansion splits into. */
export const BREAK = "\uFDD0";

/** One way that the shell could be at some point. A branch gives several. */
export type State = Readonly<{
  cwd: string;
  variables: ReadonlyMap<string, string>;
  /** Whether the last command succeeded, where that is known. */
  succeeded?: boolean;
}>;

/** What a piece of a command runs within. */
export type WalkContext = Readonly<{
  /** Hears of each program that would be started. */
  onRun?: (argv: string[]) => void;
  layout: Layout;
  /** What arrives on standard input, and a place to collect what is printed. */
  input: string;
  output: string[];
  functions: Map<string, SyntaxNode>;
  /** What earlier parts of the command will have done to the disk, by resolved path. */
  planned: { links: Map<string, string>; folders: Set<string>; removed: Set<string>; contents: Map<string, string[]> };
  /** Follows more shell source, as `eval` and `bash -c` would. */
  walkSource: (source: string, state: State, context: WalkContext) => State[];
}>;

/** Ends the walk at the first objection. */
export class Blocked extends Error {
  constructor(readonly block: Block) {
    super(block.message);
  }
}

export function startState(cwd: string): State {
  return { cwd, variables: new Map() };
}

export function startContext(layout: Layout, walkSource: WalkContext["walkSource"]): WalkContext {
  const planned: WalkContext["planned"] = {
    links: new Map(),
    folders: new Set(),
    removed: new Set(),
    contents: new Map(),
  };
  return { layout, input: "", output: [], functions: new Map(), planned, walkSource };
}

/** The hook inherits the same environment as the agent's shell. */
export function variable(name: string, state: State, { layout }: WalkContext): string {
  const assigned = state.variables.get(name);
  if (assigned !== undefined) return assigned;
  if (name === "PWD") return state.cwd;
  if (name === "HOME") return userFolder();
  if (name === "DUDUCLAW_HOME") return variables().DUDUCLAW_HOME || layout.home;
  return Object.hasOwn(variables(), name) && name !== "OLDPWD" ? variables()[name]! : UNKNOWN;
}

export function assign(state: State, values: Iterable<readonly [string, string]>): State {
  return { ...state, variables: new Map([...state.variables, ...values]) };
}

/** Binds `$1`, `$2` and `$@`. */
export function withArguments(state: State, args: readonly string[]): State {
  const numbered = Array.from({ length: 9 }, (_, index) => [String(index + 1), args[index] ?? ""] as const);
  return assign(state, [...numbered, ["@", args.join(BREAK)], ["*", args.join(BREAK)]]);
}

export function argumentsOf(state: State): string[] {
  return (state.variables.get("@") ?? UNKNOWN).split(BREAK);
}

const MOST_STATES = 8;

/** Drops repeats. Past a limit it also gives up on exact variables, so that many branches stay cheap to follow. */
export function merge(states: State[]): State[] {
  if (states.length < 2) return states;
  const keyOf = (state: State): string => JSON.stringify([state.cwd, state.succeeded, [...state.variables]]);
  const distinct = [...new Map(states.map((state) => [keyOf(state), state])).values()];
  if (distinct.length <= MOST_STATES) return distinct;
  const byFolder = [...groupBy(distinct, (state) => state.cwd)];
  return byFolder.map(([cwd, group]) => ({ cwd, variables: blur(group) }));
}

/** A variable that differs becomes unknown, but still names each word that it might hold. */
function blur(states: State[]): Map<string, string> {
  const byName = groupBy(
    states.flatMap((state) => [...state.variables]),
    ([name]) => name,
  );
  return new Map(
    [...byName].map(([name, entries]) => {
      const values = [...new Set(entries.map(([, value]) => value))];
      if (values.length === 1 && entries.length === states.length) return [name, values[0]!];
      return [name, [...new Set([UNKNOWN, ...values.flatMap((value) => value.split(" "))])].join(" ")];
    }),
  );
}
