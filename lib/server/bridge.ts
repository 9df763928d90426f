import type { InputOf, OperationName, ReplyOf, Routes } from "./api-types";

/**
 * How code that Next bundles reaches the running server. Pages and routes hold only this file and types,
 * so there is one snapshot, one database connection and one copy of the rules in the process.
 */
export type Bridge = {
  routes: Routes;
  /** Answers a request to the API, with the operation whose `route` it matches. */
  handle(request: Request): Promise<Response>;
  /** For server components: runs an operation as whoever the headers belong to, and throws its refusal. */
  ask<Name extends OperationName>(name: Name, headers: Headers, input?: InputOf<Name>): Promise<ReplyOf<Name>>;
};

const slot = globalThis as { orgateBridge?: Bridge };

export function installBridge(installed: Bridge): void {
  slot.orgateBridge = installed;
}

export function bridge(): Bridge {
  if (!slot.orgateBridge) throw new Error("Start the dashboard with `orgate serve`, not with Next's own server.");
  return slot.orgateBridge;
}
