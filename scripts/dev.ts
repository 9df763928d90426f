// `npm run dev`: the server from its source, on a sample home. Next applies an edit to a page or a style.
// `tsx watch` restarts this after an edit to anything that it imports, and open pages then reload by themselves.
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { onStop } from "@/lib/cli/operator";
import { translator } from "@/lib/common/text";
import { createAccount, loadSample } from "@/lib/operations";
import { call, type Context } from "@/lib/operations/operation";
import { Runtime } from "@/lib/operations/runtime";
import { startNext } from "@/lib/server/dashboard";
import { serve } from "@/lib/server/serve";

const ROOT = join(import.meta.dirname, "..");
const HOST = "127.0.0.1";
const EMAIL = "admin@example.com";

const { values } = parseArgs({ options: { port: { type: "string", default: "4701" } } });
const [home, passwordFile] = [resolve(ROOT, ".dev/home"), resolve(ROOT, ".dev/password")];

const isNew = !existsSync(home);
const runtime = new Runtime(home);
process.once("exit", () => runtime.close());
if (isNew) {
  const actor = { role: "admin", id: "", name: "npm run dev" } as const;
  const context: Context = { runtime, actor, via: "cli", t: translator("en") };
  const password = randomBytes(8).toString("hex");
  await call(createAccount, context, { email: EMAIL, password, role: "admin" });
  writeFileSync(passwordFile, password, { mode: 0o600 });
  await call(loadSample, context, {});
}

const port = Number(values.port);
const server = await serve(runtime, HOST, port, () => startNext({ dir: ROOT, dev: true, hostname: HOST, port }));
onStop(() => server.close().finally(() => process.exit(0)));
console.log(`Orgate is running at http://${HOST}:${server.port}
Home: ${home} (delete it to start afresh)
Sign in as ${EMAIL} with the password ${readFileSync(passwordFile, "utf8")}`);
