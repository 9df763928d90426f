import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import type * as CedarModule from "@cedar-policy/cedar-wasm/nodejs";

export type Cedar = typeof CedarModule;

const PACKAGE = "@cedar-policy/cedar-wasm/nodejs";
let loaded: Cedar | undefined;

/**
 * Runs work on the Cedar engine, which is loaded on first use. An exception from inside it, such as the stack overflow
 * of a deeply nested policy, leaves its memory corrupt for every later call. So the next call gets a new engine.
 */
export function withCedar<Result>(work: (cedar: Cedar) => Result, onCrash: (cause: string) => Result): Result {
  loaded ??= loadAfresh();
  try {
    return work(loaded);
  } catch (error) {
    loaded = undefined;
    return onCrash((error as Error).message);
  }
}

/** For a server, so that its first decision by a policy does not wait for the engine. */
export function loadCedar(): void {
  loaded ??= loadAfresh();
}

function loadAfresh(): Cedar {
  // V8 aborts the process when it has to deoptimize a function into which it has inlined a call to Cedar.
  setFlagsFromString("--no-turbo-inline-js-wasm-calls");
  const load = createRequire(import.meta.url);
  delete load.cache[load.resolve(PACKAGE)];
  return load(PACKAGE) as Cedar;
}
