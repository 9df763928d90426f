import type { IncomingMessage, ServerResponse } from "node:http";

/** A handler that is served straight from `node:http`, since Next's routing costs more than a decision does. */
export type Endpoint = (request: IncomingMessage, response: ServerResponse) => Promise<void>;
/** By exact path. */
export type Endpoints = Record<string, Endpoint>;

/** Passes a request to another process. `body` stands in for one that has been read already. */
export type Forward = (request: IncomingMessage, response: ServerResponse, body?: string) => Promise<void>;

/** All that may take long: pages, the admin's API, A2A, the watcher and the dispatcher. */
export type DashboardSide = {
  answer: Endpoint;
  /** Only if it is another process. */
  forward?: Forward;
  stop: () => Promise<void>;
};
