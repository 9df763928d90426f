import { version } from "@/package.json";

const TOKEN = { scheme: "Bearer", description: "An Orgate service token with the a2a scope, or an agent's own token." };

/**
 * The agent card as JSON. Anyone may read it, so it names no agent.
 * A client that states no version is a 0.3 one, and gets that version's fields as well.
 */
export function agentCard(url: string, wantedVersion?: string): object {
  const card = {
    name: "Orgate",
    description: "Takes work for a team of AI agents.",
    version,
    supportedInterfaces: ["1.0", "0.3"].map((protocolVersion) => ({
      url,
      protocolBinding: "JSONRPC",
      protocolVersion,
    })),
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputModes: ["text/plain", "application/json"],
    defaultOutputModes: ["text/plain"],
    skills: [
      {
        id: "delegate",
        name: "Hand work to an agent",
        description: "Queues the message for the agent named in metadata.agentId, or else for the team's main agent.",
        tags: ["delegation"],
      },
    ],
  };
  if (wantedVersion && !wantedVersion.startsWith("0.")) {
    const securitySchemes = { bearer: { httpAuthSecurityScheme: TOKEN } };
    return { ...card, securitySchemes, securityRequirements: [{ schemes: { bearer: { list: [] } } }] };
  }
  const security = { securitySchemes: { bearer: { type: "http", ...TOKEN } }, security: [{ bearer: [] }] };
  return { ...card, ...security, url, preferredTransport: "JSONRPC", protocolVersion: "0.3.0" };
}
