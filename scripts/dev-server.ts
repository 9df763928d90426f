// The part of `npm run dev` that is built and loaded again after each edit under lib/.
import "@/lib/operations/change-hooks";
import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { translator } from "@/lib/common/text";
import { Instance } from "@/lib/core/instance";
import { call, type Context } from "@/lib/core/operation";
import { createAccount, loadSample } from "@/lib/operations";
import { startDashboardSide } from "@/lib/server/dashboard-side";
import type { Endpoint } from "@/lib/server/endpoint";
import { serve, type Listening } from "@/lib/server/serve";

export { startNext } from "@/lib/server/dashboard";

const EMAIL = "admin@example.com";

// A restart ends the stream, and the page reloads once it has connected again.
const RELOAD_SCRIPT = `{
  const restarts = new EventSource("/dev/restarts");
  restarts.onopen = () => (restarts.onopen = () => location.reload());
}`;

export type DevServer = Listening & { signIn: string };

export async function start(home: string, host: string, port: number, pages: Endpoint): Promise<DevServer> {
  const passwordFile = join(home, "dev-password");
  const instance = new Instance(home);
  if (!existsSync(passwordFile)) await fillHome(instance, passwordFile);
  // Both sides share this process, in which Next stays loaded.
  const server = await serve(instance, host, port, () => startDashboardSide(instance, async () => withReload(pages)));
  return {
    ...server,
    signIn: `Sign in as ${EMAIL} with the password ${readFileSync(passwordFile, "utf8")}`,
    close: () => server.close().finally(() => instance.close()),
  };
}

async function fillHome(instance: Instance, passwordFile: string): Promise<void> {
  const actor = { role: "admin", id: "", name: "npm run dev" } as const;
  const context: Context = { instance, actor, via: "cli", t: translator("en") };
  const password = randomBytes(8).toString("hex");
  await call(createAccount, context, { email: EMAIL, password, role: "admin" });
  writeFileSync(passwordFile, password, { mode: 0o600 });
  await call(loadSample, context, {});
}

function withReload(pages: Endpoint): Endpoint {
  return async (request, response) => {
    if (request.url === "/dev/reload.js") response.setHeader("content-type", "text/javascript").end(RELOAD_SCRIPT);
    else if (request.url === "/dev/restarts")
      response.setHeader("content-type", "text/event-stream").write("retry: 200\n\n");
    else await pages(request, response);
  };
}
