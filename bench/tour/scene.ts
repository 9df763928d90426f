import type { Caller, Loose } from "./caller";

/** What a part of the tour works with. Each part leaves the home fit for another round. */
export type Scene = {
  dir: string;
  round: number;
  admin: Caller;
  /** Bound to the top agent, and so sees the most. */
  manager: Caller;
  service: Caller;
  browser: Caller;
  /** An MCP tool, called as the top agent or as `REPORT`. */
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
