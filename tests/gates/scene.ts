import { rmSync } from "node:fs";
import { Instance } from "@/lib/core/instance";
import { httpClient, stdioClient, type McpClient } from "@/tests/mcp/client";
import { read, write, writeHome } from "@/tests/support/home";
import { apiClient, createToken, startServer } from "@/tests/support/processes";
import { ORG, type Case } from "./cases";

export type Scene = Awaited<ReturnType<typeof openScene>>;
export type Transport = "stdio" | "http";

/**
 * Two homes with the same org. `served` has a server and no runner, so accepted work stays in its queue.
 * `idle` has a runner and no server, so work moves only when a test dispatches it.
 */
export async function openScene() {
  const [served, idle] = [new Instance(writeHome(ORG)), new Instance(writeHome(ORG))];
  const orgText = read(served.dir, "org.toml");
  write(idle.dir, "orgate/settings.toml", 'runner = ["cat"]\ntake_bus_queue = true\n');
  const server = await startServer(served.dir);
  const admin = apiClient(server.url, createToken(served.dir, "admin"));
  const newToken = async (terms) => (await admin("POST", "/api/tokens", terms)).body.token as string;
  const serviceToken = await newToken({ role: "service", scopes: ["decide", "webhook", "a2a"], reaches: ["*"] });

  const clients = new Map<string, McpClient>();
  async function mcp(transport: Transport, agent: string) {
    const key = `${transport} ${agent}`;
    const connect = async () =>
      transport === "stdio"
        ? stdioClient(served.dir, agent)
        : httpClient(server.url, await newToken({ role: "agent", agent }));
    if (!clients.has(key)) clients.set(key, await connect());
    return clients.get(key)!;
  }

  /** Puts a home in a case's state, with no work left from earlier ones. */
  async function arrange({ dir, db }: Instance, { config = "", orgBroken }: Case) {
    for (const table of ["work", "plans", "tasks", "schedules"] as const) await db.deleteFrom(table).execute();
    // Without its last table, a file that has lost its policy would look cut short.
    write(dir, "config.toml", `[delegation]\n${config}\n[evolution]\nmax_silence_hours = 12.0\n`);
    write(dir, "org.toml", orgBroken ? "[agents" : orgText);
  }

  async function close() {
    for (const client of clients.values()) await client.close();
    await server.stop();
    for (const instance of [served, idle]) {
      instance.close();
      rmSync(instance.dir, { recursive: true, force: true });
    }
  }

  const service = apiClient(server.url, serviceToken);
  return { served, idle, url: server.url, admin, service, serviceToken, mcp, arrange, close };
}
