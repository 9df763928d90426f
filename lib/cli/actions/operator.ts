import { existsSync, statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import type * as z from "zod";
import { lazy } from "@/lib/common/collections";
import { Refusal } from "@/lib/common/refusal";
import { translator, verbatim } from "@/lib/common/text";
import type { Context, Operation } from "@/lib/core/operation";
import { resolveHome } from "@/lib/files/paths";

/** A failure to tell the person at the terminal about; the command exits with 2. */
export function failure(message: string): Refusal {
  return new Refusal("command_failed", 422, verbatim(message));
}

export function homeOf(command: Command): string {
  return resolveHome(command.optsWithGlobals<{ home?: string }>().home);
}

type OpenOptions = { dir?: string; mayCreate?: boolean; publicUrl?: URL };

/** The home of a command that is for people. Whoever has a shell on it is its admin, unless that shell is an agent's. */
export function operatorHome(command: Command, { dir = homeOf(command), mayCreate = false }: OpenOptions = {}): string {
  if (process.env.DUDUCLAW_AGENT_ID !== undefined) {
    throw failure("This command is for people, and DUDUCLAW_AGENT_ID says that an agent is running it.");
  }
  if (existsSync(dir)) {
    if (!statSync(dir).isDirectory()) throw failure(`${dir} is a file, and a home is a folder. Name one with --home.`);
  } else if (!mayCreate) {
    throw failure(`There is no home at ${dir}. Name one with --home, or create it with orgate serve.`);
  }
  return dir;
}

export async function operatorContext(command: Command, options: OpenOptions = {}): Promise<Context> {
  const dir = operatorHome(command, options);
  const { Instance } = await import("@/lib/core/instance");
  await import("@/lib/operations/change-hooks");
  const actor = { role: "admin", id: "", name: `shell:${process.env.USER ?? process.getuid!()}` } as const;
  const instance = new Instance(dir, options.publicUrl);
  process.once("exit", () => instance.close());
  return { instance, actor, via: "cli", t: translator("en") };
}

/** Runs one operation as the operator. */
export async function runAsOperator<Result>(
  command: Command,
  target: Operation<z.ZodType, Result>,
  input: object = {},
  options?: OpenOptions,
): Promise<Result> {
  const { call } = await import("@/lib/core/operation");
  return call(target, await operatorContext(command, options), input);
}

/** With memory to spare, V8 lets garbage reach several times the live heap before it collects any. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=30");
}

/** Calls `stop` only once: under `npm start` a Ctrl-C comes from the terminal and from npm. SIGHUP is a closed terminal. */
export function onStop(stop: () => Promise<unknown>): void {
  const stopOnce = lazy(stop);
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stopOnce);
}
