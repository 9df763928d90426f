/** How each program that can run an agent keeps its MCP servers, in the agent's folder. */
export const RUNTIMES = {
  claude: { file: ".mcp.json", servers: "mcpServers", url: "url", headers: "headers" },
  codex: { file: ".codex/config.toml", servers: "mcp_servers", url: "url", headers: "http_headers" },
  gemini: { file: ".gemini/settings.json", servers: "mcpServers", url: "httpUrl", headers: "headers" },
} as const;

export type AgentRuntime = keyof typeof RUNTIMES;
export const RUNTIME_NAMES = ["claude", "codex", "gemini"] as const satisfies AgentRuntime[];

/** One agent under one runtime. `dir` is the home. */
export type AgentLocation = { dir: string; agent: string; runtime: AgentRuntime };

/** Of the guard, or of a runtime's own sandbox. */
export type Protection = "active" | "missing" | "altered";
