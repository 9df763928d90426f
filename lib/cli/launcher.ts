#!/usr/bin/env node
// The hook runs before each of an agent's tool calls, so it has a bundle of its own that loads nothing else.
if (process.argv[2] === "hook") {
  const { runHook }: typeof import("@/lib/guard/hook") = require("./hook.cjs");
  void runHook(process.argv.slice(3));
} else {
  void import("./main.js");
}
