#!/usr/bin/env node
import { loadCompiled } from "./load-compiled";

const [command, ...args] = process.argv.slice(2);

// The hook runs before each of an agent's tool calls, so it has bundles of its own that load nothing else.
if (command === "hook") {
  const { runHook } = loadCompiled(__dirname, "./hook.cjs") as typeof import("@/lib/guard/hook");
  void runHook(args);
} else if (command === "mcp" && (args.length === 0 || (args.length === 2 && args[0] === "--home"))) {
  // Every session of every agent starts one. Any other arguments are for the full command line to judge.
  const { runMcp } = loadCompiled(__dirname, "./mcp.cjs") as typeof import("./actions/run-mcp");
  void runMcp(args[1]);
} else {
  void import("./main.js");
}
