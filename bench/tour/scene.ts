import type { Caller, Loose } from "./caller";

/** Someone who looks at everything that they may. `agent` is the one that they are bound to, or look at. */
export type Reader = { role: "admin" | "auditor" | "manager"; agent: string; call: Caller };

/** What a part of the tour works with. Each part leaves the home fit for another round. */
export type Scene = {
  dir: string;
  round: number;
  admin: Caller;
  /** Bound to the top agent, and so sees the most. */
  manager: Caller;
  readers: Reader[];
  service: Caller;
  browser: Caller;
  /** An MCP tool, called as `TOP`, `REPORT` or `OTHER`. What follows a `?` in `name` only labels the call. */
  tool(agent: string, name: string, args?: Record<string, unknown>): Promise<Loose>;
  /** Runs `orgate`, and returns what it printed. */
  command(name: string, ...args: string[]): Promise<string>;
};

/** In every shape of org, `REPORT` is right below `TOP`, and `OTHER` further down. */
export const [TOP, REPORT, OTHER] = ["agent-0", "agent-1", "agent-12"];
export const POLICIES = "permit (principal, action, resource);\n";
export const GRANT = {
  delegate: REPORT,
  actions: ["documents.read"],
  resource_scope: { type: "CustomerDocs", id: "CustCo" },
  expires: new Date(Date.now() + 86_400_000).toISOString(),
  stages: [{ name: "review", actions: ["email.send"] }],
};
