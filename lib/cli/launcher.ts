#!/usr/bin/env node
import { loadCompiled } from "./load-compiled";

// The hook runs before each of an agent's tool calls, so it has bundles of its own that load nothing else.
if (process.argv[2] === "hook") {
  const { runHook } = loadCompiled(__dirname, "./hook.cjs") as typeof import("@/lib/guard/hook");
  void runHook(process.argv.slice(3));
} else {
  void import("./main.js");
}
