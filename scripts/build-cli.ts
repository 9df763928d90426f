import { rmSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  minifySyntax: true,
  minifyWhitespace: true,
  // Next finds its own files, and the other three hold binaries.
  external: ["next", "koffi", "libsql", "@cedar-policy/cedar-wasm"],
};

rmSync("dist", { recursive: true, force: true });

// The launcher is CommonJS because Node starts that sooner, and the hook runs before every tool call.
await build({
  ...shared,
  entryPoints: { orgate: "lib/cli/launcher.ts" },
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  external: [...shared.external!, "./main.js"],
});

await build({
  ...shared,
  entryPoints: { main: "lib/cli/main.ts" },
  format: "esm",
  splitting: true,
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: { js: `import{createRequire as __require}from"node:module";const require=__require(import.meta.url);` },
});
