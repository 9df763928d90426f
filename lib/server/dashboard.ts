import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ADDRESS_HEADER } from "./answer";
import { findRoute } from "./api-routes";
import type { Endpoint } from "./endpoint";
import { pathOf, setSecurityHeaders } from "./protect";
import { STATIC_PREFIX, staticFiles } from "./static-files";

type NextOptions = Parameters<typeof import("next").default>[0];

/** The pages and the routes under /api, as `npm run build` left them. */
export async function builtDashboard(): Promise<Endpoint> {
  // This file runs from dist/, beside the built pages.
  const root = fileURLToPath(new URL("..", import.meta.url));
  const pages = await withBuiltConfig(root, () =>
    // Next listens for upgrades on `httpServer`, or else on ours, where it would leave an offer of h2c unanswered.
    startNext({ dir: root, dev: false, quiet: true, httpServer: createServer() }),
  );
  const assets = staticFiles(root);
  return async (request, response) => {
    const path = pathOf(request);
    // Next hands a route only the usual methods, and would refuse the others with no reason given.
    if (`${path}/`.startsWith("/api/")) findRoute(request.method!, path);
    await (path.startsWith(`${STATIC_PREFIX}/`) ? assets : pages)(request, response);
  };
}

export async function startNext(options: NextOptions & { dev: boolean }): Promise<Endpoint> {
  // React and Next pick their builds when they load, so this comes before the import.
  Object.assign(process.env, { NODE_ENV: options.dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next(options);
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => {
    setSecurityHeaders(request, response, options.dev);
    request.headers[ADDRESS_HEADER] = request.socket.remoteAddress;
    // For the layout, which sends people back to where they were going after they sign in.
    request.headers["x-orgate-url"] = request.url;
    return handle(request, response);
  };
}

/** Hands Next the build's own settings, as its standalone server does, so that no compiler loads for next.config.ts. */
async function withBuiltConfig(root: string, start: () => Promise<Endpoint>): Promise<Endpoint> {
  const { config } = JSON.parse(readFileSync(join(root, ".next/required-server-files.json"), "utf8"));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  try {
    return await start();
  } finally {
    // Runners inherit the environment, and an agent may work on a Next project of its own.
    delete process.env.__NEXT_PRIVATE_STANDALONE_CONFIG;
  }
}
