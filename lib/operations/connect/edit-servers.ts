import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { ADMINS, operation, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { withSettingsLocked } from "@/lib/home/connect/connection";
import { RUNTIME_NAMES } from "@/lib/home/connect/runtimes";
import { AGENT_ID, AGENT_TOKEN, ORGATE_SERVER, Servers, type Secret, type Server } from "@/lib/home/connect/servers";
import { requireLocation } from "./connect-agent";
import { describeConnection, showServer, type ConnectionDetail } from "./get-connection";
import { connectRefusals } from "./refusals";

const text = z
  .string()
  .max(8192)
  .refine((value) => value.isWellFormed() && !value.includes("\0"));
const secrets = z
  .array(z.strictObject({ name: text.min(1), value: text.optional() }))
  .max(100)
  .optional();

const whichServer = z.strictObject({
  id: z.string(),
  name: z.string(),
  runtime: z.enum(RUNTIME_NAMES).optional(),
  /** Left out for a new server. */
  revision: z.string().optional(),
});

export const saveServer = operation({
  route: "PUT /api/agents/{id}/servers/{name}",
  summary: "Add or change one of an agent's MCP servers. A secret with no value, or still masked, keeps its saved one",
  roles: ADMINS,
  input: whichServer.extend({
    server: z.union([
      z.strictObject({ command: text.trim().min(1), args: z.array(text).max(200).default([]), env: secrets }),
      z.strictObject({ url: z.url({ protocol: /^https?$/ }).max(8192), headers: secrets }),
    ]),
    /** The secrets that this save may delete, as `secrets_would_be_lost` names them. */
    discard: z.array(text).max(1000).default([]),
  }),
  run: (context, { server, discard, ...which }) =>
    editServer(context, which, "mcp_server_saved", (servers, current) => {
      const { name } = which;
      if (!current && !/^[\w-]{1,64}$/.test(name)) throw connectRefusals.invalid_server_name({ name });
      const [given = [], saved = []] =
        "command" in server ? [server.env, current?.env] : [server.headers, current?.headers];
      const claimsIdentity = given.some((secret) => secret.name === AGENT_ID || secret.name === AGENT_TOKEN);
      if (name === ORGATE_SERVER || claimsIdentity) throw connectRefusals.server_managed({ name });
      checkSecrets(given, saved);
      const lost = new Set(servers.save(name, server).filter((secret) => !discard.includes(secret)));
      if (lost.size > 0) throw connectRefusals.secrets_would_be_lost({ secrets: [...lost] });
    }),
});

export const removeServer = operation({
  route: "DELETE /api/agents/{id}/servers/{name}",
  summary: "Remove one of an agent's MCP servers",
  roles: ADMINS,
  input: whichServer.required({ revision: true }),
  run: (context, which) => editServer(context, which, "mcp_server_removed", (servers) => servers.remove(which.name)),
});

async function editServer(
  context: Context,
  { id, name, runtime, revision }: z.output<typeof whichServer>,
  event: "mcp_server_saved" | "mcp_server_removed",
  edit: (servers: Servers, current: Server | undefined) => void,
): Promise<ConnectionDetail> {
  const location = requireLocation(context, id, runtime);
  await withSettingsLocked(location.dir, () => {
    const servers = new Servers(location);
    const found = servers.list().find((server) => server.name === name);
    const current = found && showServer(found, location.runtime);
    if (current?.managed) throw connectRefusals.server_managed({ name });
    if (current && revision === undefined) throw connectRefusals.server_exists({ name });
    if (current?.revision !== revision) throw refusals.stale_revision({ current: current ?? null });
    edit(servers, current);
    servers.file.prepare({ secret: true })();
  });
  await auditEvent(context, { type: event, agent: id, details: { server: name, runtime: location.runtime } });
  return describeConnection(context, id);
}

function checkSecrets(given: Secret[], saved: string[]): void {
  const seen = new Set<string>();
  for (const { name, value } of given) {
    if (seen.has(name)) throw connectRefusals.secret_repeated({ name });
    // A hand-written name is kept, whatever its form.
    if (!saved.includes(name) && !/^[\w.-]{1,128}$/.test(name)) throw connectRefusals.invalid_secret_name({ name });
    if (value === undefined && !saved.includes(name)) throw connectRefusals.secret_needs_value({ name });
    seen.add(name);
  }
}
