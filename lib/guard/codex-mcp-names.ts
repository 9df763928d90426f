import { agentFile, FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { RUNTIMES } from "@/lib/home/connect/runtimes";
import { SettingsFile } from "@/lib/home/connect/settings-file";
import type { Caller } from "@/lib/home/zones";

const asCodexSpells = (name: string): string => name.replaceAll(/\W/g, "_");

/**
 * Codex calls `export-all` of the server `my-crm` mcp__my_crm__export_all. Gives the names that such a call may stand
 * for: the server's is in the agent's settings, and the tool's matters only if a rule spells it.
 */
export function mcpNamesBehind(called: string, { agent, home }: Caller): string[] {
  const { file, servers } = RUNTIMES.codex;
  const prefixes = Object.keys(new SettingsFile(home, agent, file).table(servers))
    .map((server) => `mcp__${server}__`)
    .filter((prefix) => called.startsWith(asCodexSpells(prefix)));
  if (prefixes.length === 0) return [called];

  const rules = [agentFile(agent), FILES.policies, FILES.settings].map((name) => readText(home, name) ?? "").join("\n");
  return prefixes.flatMap((prefix) => {
    const tool = asCodexSpells(called.slice(prefix.length));
    const spelled = rules.match(new RegExp(`(?<=__|["'.])${tool.replaceAll("_", "[_.-]")}(?=["'(])`, "g"));
    return [...new Set(spelled ?? [tool])].map((name) => prefix + name);
  });
}
