import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { build, type BuildOptions, type Plugin } from "esbuild";

const { outdir } = parseArgs({ options: { outdir: { type: "string", default: "dist" } } }).values;

// Next finds its own files, and the other three hold binaries.
const external = ["next", "koffi", "libsql", "@cedar-policy/cedar-wasm"];

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir,
  minifySyntax: true,
  minifyWhitespace: true,
  external,
};

// The launcher and the hook are CommonJS because Node starts that sooner, and the hook runs before every tool call.
const commonJs: BuildOptions = { ...shared, format: "cjs", minify: true, outExtension: { ".js": ".cjs" } };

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
  await build({
    ...commonJs,
    entryPoints: { [name]: source },
    plugins: [bundlePerImport],
    // Turns import() into require(), which spares Node from starting its ES module loader.
    supported: { "dynamic-import": false },
  });
}

rmSync(outdir, { recursive: true, force: true });

await build({
  ...commonJs,
  entryPoints: { orgate: "lib/cli/launcher.ts" },
  external: ["./main.js", "./hook.cjs"],
});

await buildHookPart("hook", "lib/guard/hook.ts");

await build({
  ...shared,
  entryPoints: { main: "lib/cli/main.ts" },
  format: "esm",
  splitting: true,
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: { js: `import{createRequire as __require}from"node:module";const require=__require(import.meta.url);` },
});
