import { copyFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { warmUp } from "./warm-up-cli";

// Next finds its own files, and the other three hold binaries.
const external = ["next", "koffi", "libsql", "@cedar-policy/cedar-wasm"];

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  minifySyntax: true,
  minifyWhitespace: true,
  external,
  // Its main file is UMD, whose require() calls esbuild cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
};

// What starts often is CommonJS, because Node starts that sooner.
const commonJs: BuildOptions = { ...shared, format: "cjs", minify: true, outExtension: { ".js": ".cjs" } };

/** For lib/cli/load-compiled.ts, under which import() does not work. This turns it into require(). */
const cached: BuildOptions = { ...commonJs, supported: { "dynamic-import": false } };

/** For a bundle that needs the database and Cedar, but none of what signs people in. */
const withStore: BuildOptions = {
  external: [...external, "@/lib/store/sessions"],
  // CommonJS has no import.meta, and Cedar is looked for from the launcher's real place.
  define: { "import.meta.url": "launcherPath" },
  banner: { js: `var launcherPath=require("node:fs").realpathSync(process.argv[1]);` },
};

/** esbuild splits only ES modules, and Node parses all of a bundle, used or not. So each import() gets its own. */
const bundlePerImport: Plugin = {
  name: "bundle-per-import",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const name = `hook-${basename(path)}`;
      await buildHookPart(name, join(resolveDir, `${path}.ts`));
      return { path: `./${name}.cjs`, external: true };
    });
  },
};

async function buildHookPart(name: string, source: string): Promise<void> {
  const options = name.startsWith("hook-tool-") ? { ...cached, ...withStore } : cached;
  await build({ ...options, entryPoints: { [name]: source }, plugins: [bundlePerImport] });
}

rmSync("dist", { recursive: true, force: true });

await Promise.all([
  build({ ...commonJs, entryPoints: { orgate: "lib/cli/launcher.ts" }, external: ["./main.js"] }),
  buildHookPart("hook", "lib/guard/hook.ts"),
  // It must reach no import() of our own code: with no splitting, esbuild would then start zod too late for the SDK.
  build({ ...cached, ...withStore, entryPoints: { mcp: "lib/cli/actions/run-mcp.ts" } }),
  build({
    ...shared,
    entryPoints: { main: "lib/cli/main.ts", "hook-worker": "lib/guard/hook-worker.ts" },
    format: "esm",
    splitting: true,
    // Bundled CommonJS libraries still call require() for Node's own modules.
    banner: {
      js: `import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);`,
    },
  }),
]);

copyFileSync("lib/guard/hook.pl", "dist/hook.pl");
warmUp();
