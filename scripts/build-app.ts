import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

const next = createRequire(import.meta.url).resolve("next/dist/bin/next");
execFileSync(process.execPath, [next, "build"], {
  stdio: "inherit",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});

// Compressed once here, for lib/server/static-files.ts to send as they are.
const names = readdirSync(".next/static", { recursive: true, encoding: "utf8" });
for (const path of names.filter((name) => /\.(js|css)$/.test(name)).map((name) => `.next/static/${name}`)) {
  const content = readFileSync(path);
  writeFileSync(`${path}.gz`, gzipSync(content));
  writeFileSync(`${path}.br`, brotliCompressSync(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
}
