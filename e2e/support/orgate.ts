import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type BrowserContext, expect, request } from "@playwright/test";
import { read, temporaryFolder, write } from "@/tests/support/home";
import { startServer } from "@/tests/support/processes";

export const PASSWORD = "correct horse battery";
export type Role = "admin" | "manager" | "auditor";
export type Orgate = Awaited<ReturnType<typeof startOrgate>>;

/** Starts the built `orgate serve` on a temporary home, which `prepare` may fill first. */
export async function startOrgate(prepare?: (home: string) => unknown) {
  const home = temporaryFolder();
  await prepare?.(home);
  const server = await startServer(home);
  const { url, setupUrl: link = "" } = server;
  const { searchParams } = new URL(link);
  const asAdmin = await request.newContext({ baseURL: url });
  async function send(method: string, path: string, data?: object) {
    const response = await asAdmin.fetch(path, { method, data });
    if (!response.ok()) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  let setUp: Promise<unknown> | undefined;
  /** Calls the API as an admin, and throws if it refuses. The first call uses up the setup link. */
  async function api(method: string, path: string, data?: object) {
    await (setUp ??= send("POST", "/api/setup", {
      token: searchParams.get("token"),
      email: "owner@example.com",
      password: PASSWORD,
    }));
    return send(method, path, data);
  }

  /** In one step, since the server would take a half-written file for an edit of its own. */
  function save(file: string, content: string) {
    write(home, `${file}.saving`, content);
    renameSync(join(home, `${file}.saving`), join(home, file));
  }

  return {
    url,
    home,
    setupLink: link,
    api,
    read: (file: string) => read(home, file),
    write: save,
    replace(file: string, from: string, to: string) {
      expect(read(home, file)).toContain(from);
      save(file, read(home, file).replace(from, to));
    },

    /** Creates the account `<role>@example.com`, and signs the browser in with it. A manager needs an `agent`. */
    async signIn(browser: BrowserContext, role: Role, agent?: string) {
      const credentials = { email: `${role}@example.com`, password: PASSWORD };
      await api("POST", "/api/accounts", { ...credentials, role, agent });
      await browser.request.post(`${url}/api/session`, { data: credentials, failOnStatusCode: true });
    },

    async stop() {
      await asAdmin.dispose();
      await server.stop();
      rmSync(home, { recursive: true, force: true });
    },
  };
}
