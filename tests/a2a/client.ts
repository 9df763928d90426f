import { randomUUID } from "node:crypto";
import { SendMessageRequest, type Task } from "@a2a-js/sdk";
import { ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { LegacyJsonRpcTransport } from "@a2a-js/sdk/compat/v0_3/client";

export const VERSIONS = ["1.0", "0.3"] as const;

/** The official client. For 1.0 it finds the endpoint in the agent card. */
export async function a2aClient(url: string, token: string, version: (typeof VERSIONS)[number] = "1.0") {
  const fetchImpl: typeof fetch = (address, init) => {
    const headers = new Headers(init?.headers);
    headers.set("authorization", `Bearer ${token}`);
    return fetch(address, { ...init, headers });
  };
  const client =
    version === "1.0"
      ? await new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] }).createFromUrl(url)
      : new LegacyJsonRpcTransport({ endpoint: `${url}/a2a`, fetchImpl });
  return {
    async send(agentId?: unknown, more: object = {}, returnImmediately = true) {
      const fields = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text: "Hello" }], metadata: { agentId } };
      const request = { message: { ...fields, ...more }, configuration: { returnImmediately } };
      return (await client.sendMessage(SendMessageRequest.fromJSON(request))) as Task;
    },
    get: (id: string) => client.getTask({ id, tenant: "" }),
    cancel: (id: string) => client.cancelTask({ id, tenant: "", metadata: undefined }),
  };
}
