import type { IncomingMessage, ServerResponse } from "node:http";

/** A handler that is served straight from `node:http`, since Next's routing costs more than a decision does. */
export type Endpoint = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
/** By exact path. */
export type Endpoints = Record<string, Endpoint>;
