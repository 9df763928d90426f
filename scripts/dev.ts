// `npm run dev`. Next applies an edit to a page or a style. After an edit under lib/ the server is built and started
// again inside this process, so that Next, which takes longest to start, keeps running.
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { context, type Plugin } from "esbuild";
import type { Endpoint } from "@/lib/server/endpoint";
import type { DevServer } from "./dev-server";

const HOST = "127.0.0.1";
const [HOME, BUNDLE] = [resolve(".dev/home"), resolve(".dev/server.mjs")];

let port = Number(parseArgs({ options: { port: { type: "string", default: "4701" } } }).values.port);
let pages: Endpoint | undefined;
let server: DevServer | undefined;
let isFirst = true;
/** Next takes the WebSockets of its hot reload from this, whichever server they came to. */
const upgrades = createServer();

async function restart(): Promise<void> {
  const built: typeof import("./dev-server") = await import(`${pathToFileURL(BUNDLE)}?${Date.now()}`);
  pages ??= await built.startNext({ dev: true, hostname: HOST, port, httpServer: upgrades });
  await server?.close();
  server = undefined;
  server = await built.start(HOME, HOST, port, pages);
  server.http.on("upgrade", (...args) => upgrades.emit("upgrade", ...args));
  port = server.port;
  const welcome = [`Orgate is running at http://${HOST}:${port}`, `Home: ${HOME} (delete it to start afresh)`];
  console.log(isFirst ? [...welcome, server.signIn].join("\n") : "Restarted the server.");
  isFirst = false;
}

/** A first start must work. After that, a broken edit is printed and the next edit is waited for. */
function report(error: unknown): void {
  console.error(error);
  if (isFirst) process.exit(1);
}

const restartAfterBuild: Plugin = {
  name: "restart",
  setup: ({ onEnd }) => onEnd(({ errors }) => (errors.length > 0 ? undefined : restart().catch(report))),
};

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
  process.on(signal, () => void Promise.resolve(server?.close()).finally(() => process.exit(0)));

process.setSourceMapsEnabled(true);
const builder = await context({
  entryPoints: ["scripts/dev-server.ts"],
  outfile: BUNDLE,
  bundle: true,
  // Libraries load once, and stay loaded from one restart to the next.
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: true,
  plugins: [restartAfterBuild],
});
await builder.watch();
