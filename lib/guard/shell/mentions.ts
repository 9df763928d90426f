import { userFolder } from "@/lib/files/viewpoint";
import type { Use } from "../paths/access";
import { mayWriteHere, notShownHarmless, operatorCommand } from "../paths/blocks";
import { isWithin, zoneOf } from "@/lib/home/zones";
import { fileNamedBy, locate, objectionTo, requireAccess, statsOf } from "./paths";
import { Blocked, UNKNOWN, type WalkContext, type State } from "./state";

// What the guard cannot follow (an unknown program, a line of Python) must not name a protected path at all.

const PATH_LIKE = /(?:\$\{?\w+\}?)?[^\s"'`(),;:=<>|&{}[\]$\\]*/g;
const OPERATOR_CALL =
  /(?:^|[\s"'`/(;&|])(orgate|duduclaw)(?:\.cjs)?["'\s,[]+(?:org|token|user|agent|team|serve|dispatch|mcp|mcp-server|import|export|backup|restore)\b/i;

/** An argument of a program that the guard does not know, which might write to it. */
export function checkArgument(argument: string, program: string, state: State, context: WalkContext): void {
  const value = argument.replace(/^(?:--?[\w-]+=|-[a-z](?=[./~])|\w+=)?(?:@|file:\/\/)?/i, "");
  const inside = words(argument).filter((word) => word.includes("/") && isRealPath(word, state, context));
  // A bare word such as `install` is rarely a file, and never one that matters unless it is there or has a known name.
  const isPath = /^[.~]|\//.test(value) || fileNamedBy(value, context) || statsOf(locate(value, state, context));
  forbidWriting(isPath ? [expandHome(value, context), ...inside] : inside, program, state, context);
  forbidOperatorCall(argument);
}

/** Source in a language that the guard does not parse. */
export function checkCode(code: string, program: string, state: State, context: WalkContext): void {
  const inHome = zoneOf(locate(".", state, context), context.layout) !== "outside";
  const paths = words(code).flatMap((word) => {
    // Code builds paths from pieces, so a known file name counts wherever it stands alone, unless a project has one too.
    const named = /^[./~]*[^/]+$/.test(word) && fileNamedBy(word, context);
    if (named && (inHome || !statsOf(locate(word, state, context)))) return named;
    const path = expandHome(word, context);
    return /[^./]/.test(word) || word.includes("../") ? (isRealPath(path, state, context) ? path : []) : [];
  });
  forbidWriting(paths, program, state, context);
  forbidOperatorCall(code);
}

/**
 * A program that the guard cannot follow may write in the folder that it runs in, without naming anything. The one
 * exception is a script that the agent cannot change, since a skill is often run in its own folder.
 */
export function checkWorkingFolder(
  script: string | undefined,
  program: string,
  state: State,
  context: WalkContext,
): void {
  requireAccess("read", ".", state, context);
  const block = objectionTo("write", ".", state, context);
  if (!block) return;
  if (script && statsOf(locate(script, state, context)) && objectionTo("write", script, state, context)) return;
  throw new Blocked(mayWriteHere(block, program));
}

/** A path in a known role. If it is partly unknown, whatever went into it must at least be readable. */
export function checkPath(use: Use, path: string, state: State, context: WalkContext): void {
  requireAccess(use, path, state, context);
  if (!path.includes(UNKNOWN)) return;
  for (const word of words(path)) {
    if (isRealPath(word, state, context)) requireAccess("read", word, state, context);
  }
}

function forbidWriting(paths: string[], program: string, state: State, context: WalkContext): void {
  for (const path of paths) {
    const block = objectionTo("write", path, state, context);
    if (block) throw new Blocked(notShownHarmless(block, program));
  }
}

function forbidOperatorCall(source: string): void {
  const program = OPERATOR_CALL.exec(source)?.[1];
  if (program) throw new Blocked(operatorCommand(program.toLowerCase()));
}

function words(source: string): string[] {
  return [...new Set(source.match(PATH_LIKE))].filter(Boolean);
}

function expandHome(word: string, { layout }: WalkContext): string {
  return word
    .replace(/^(?:~|\$\{?HOME\}?)(?=\/|$)/, () => userFolder())
    .replace(/^\$\{?DUDUCLAW_HOME\}?(?=\/|$)/, () => layout.home)
    .replace(/^\.duduclaw(?=\/|$)/, () => layout.home);
}

/** Tells a path from text that only looks like one, such as `s/../x/` or the import "../../lib/util". */
function isRealPath(word: string, state: State, context: WalkContext): boolean {
  const path = expandHome(word, context);
  if (path.startsWith("/") || (path.includes("/") && fileNamedBy(path, context))) return true;
  const firstName = /^(?:\.\.?\/)*[^/]*/.exec(path)![0];
  const start = locate(firstName, state, context);
  return statsOf(start) !== undefined || (firstName.startsWith("..") && isWithin(context.layout.home, start));
}
