import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";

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

/** The grant's verdict needs the database and Cedar, but none of what signs people in. */
const grantPart: BuildOptions = {
  external: [...external, "@/lib/store/sessions"],
  // CommonJS has no import.meta, and Cedar is looked for from the launcher's real place.
  define: { "import.meta.url": "launcherPath" },
  banner: { js: `var launcherPath=require("node:fs").realpathSync(process.argv[1]);` },
};

async function buildHookPart(name: string, source: string): Promise<void> {
  await build({
    ...commonJs,
    entryPoints: { [name]: source },
    plugins: [bundlePerImport],
    // Turns import() into require(), which spares Node from starting its ES module loader.
    supported: { "dynamic-import": false },
    ...(name === "hook-grant" && grantPart),
  });
}

rmSync("dist", { recursive: true, force: true });

await build({
  ...commonJs,
  entryPoints: { orgate: "lib/cli/launcher.ts" },
  external: ["./main.js"],
});

await buildHookPart("hook", "lib/guard/hook.ts");

// The hook's first run saves its compiled code, so give it a command with the syntax that agents commonly use.
const command = `cd lib && for f in *.ts; do grep -c 'x' "$f" 2>&1; done | sort > ../out; git commit -m "$(cat <<E\nx\nE\n)"; npm test`;
execFileSync(process.execPath, ["dist/orgate.cjs", "hook", "--agent", "any", "--home", "dist"], {
  input: JSON.stringify({ tool_name: "Bash", tool_input: { command } }),
});

// It must reach no import(): with no splitting, esbuild would then start zod too late for the SDK.
await build({ ...commonJs, ...grantPart, entryPoints: { mcp: "lib/cli/run-mcp.ts" } });

// So does the MCP server's. It starts on a throwaway home, answers one call, and ends with its input.
const home = mkdtempSync(join(tmpdir(), "orgate-build-"));
writeFileSync(join(home, "config.toml"), "delegation.require_identity_token = false");
writeFileSync(join(home, "org.toml"), "[agents.any]");
const requests = [
  ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "build", version: "1" } }],
  ["tools/list", {}],
  ["tools/call", { name: "list_agents" }],
];
execFileSync(process.execPath, ["dist/orgate.cjs", "mcp", "--home", home], {
  env: { ...process.env, DUDUCLAW_AGENT_ID: "any" },
  input: requests.map(([method, params], id) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`).join(""),
  stdio: "pipe",
});
rmSync(home, { recursive: true });

await build({
  ...shared,
  entryPoints: { main: "lib/cli/main.ts" },
  format: "esm",
  splitting: true,
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: `import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);`,
  },
});
