import type { Use } from "../paths/access";
import { parseArguments, type Arguments } from "./arguments";

/** What a program does with one of its arguments. */
export type Role =
  | Use
  /** Nothing: it is a pattern, a message or a number. */
  | "text"
  /** Makes it, as a folder. */
  | "create"
  /** Runs it as shell source, or as source in another language. */
  | "shell"
  | "code"
  /** Anything at all. */
  | "unknown";

/** The things that a program can do, as far as the guard cares. Each one is checked as it is declared. */
export type Effects = Record<Role, (...values: string[]) => void> & {
  /** What arrives on standard input. */
  input: string;
  print: (text: string) => void;
  /** May leave files in the current folder, as a build tool does. `script` is the file that it runs, if it is one. */
  workHere: (script?: string) => void;
  /** Starts another program. */
  run: (argv: string[]) => void;
  /** Starts a new shell on some source, with its `$1`, `$2`, … */
  script: (source: string, args: string[]) => void;
  /** The same effects, after moving to a folder or setting variables. */
  within: (folder: string | undefined, variables?: [string, string][]) => Effects;
  /** Declares a symlink, so that later paths of the command are resolved through it. */
  link: (path: string, target: string) => void;
  linkTarget: (path: string) => string | undefined;
  isFolder: (path: string) => boolean;
  /** The names in a folder, unless this very command may have changed them. */
  namesIn: (path: string) => string[] | undefined;
  /** What an earlier part of this command wrote to a file. */
  contentOf: (path: string) => string | undefined;
  resolve: (path: string) => string;
  /** The frozen files under a folder, spelled from that folder. */
  frozenUnder: (folder: string) => string[];
};

export type Program = (args: string[], effects: Effects) => void;

/** A program that is no more than roles for its arguments. */
export type Usage = {
  /** Options that take a value, by the role of that value. */
  options?: Partial<Record<Role, string>>;
  /** The role of each operand in turn. The last one repeats. */
  operands: Role[] | ((args: Arguments) => Role[]);
  /** Whether having no path among the operands means the current folder. */
  defaultsToHere?: boolean;
};

export function usage({ options = {}, operands, defaultsToHere }: Usage): Program {
  return (argv, effects) => {
    const args = parseArguments(argv, Object.values(options).join(" "));
    for (const [role, names] of Object.entries(options)) effects[role as Role](...args.values(names));
    const roles = typeof operands === "function" ? operands(args) : operands;
    args.operands.forEach((operand, index) => effects[roles[index] ?? roles.at(-1)!](operand));
    if (args.operands.length < roles.length && defaultsToHere) effects[roles.at(-1)!](".");
    if (roles.at(-1) !== "text") effects[roles.at(-1) === "unknown" ? "unknown" : "read"](...args.otherValues);
  };
}
