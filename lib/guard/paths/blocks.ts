import { isWithin, type Layout, type Zone } from "@/lib/home/zones";

/** Why a call is blocked. `message` is for the agent; the rest is for the audit log. */
export type Block = {
  reason: string;
  message: string;
  target?: string;
  /** Whether it concerns placement, policy or identity, rather than any other file. */
  aboutOrg?: boolean;
  /** Whether it has its audit row already. */
  logged?: boolean;
};

const FREE_SETTINGS =
  "With the Edit tool you may change display_name, icon, trigger, [heartbeat] and [evolution] in it. " +
  "For anything else, ask your manager or an admin to change it in the Orgate dashboard.";

const PLAIN_SKILLS =
  "With the Write tool you may save one whose head has only a name, a description and the like, and which has no inline commands. " +
  "For anything else, ask an admin.";

/** What each protected zone is, and the proper way to get what the agent was after. */
const EXPLANATIONS: Record<Exclude<Zone, "own" | "outside">, [what: string, instead: string]> = {
  org: [
    "the org chart or the delegation policy",
    "Use the list_agents tool to see the org and agent_update to move an agent below you. An admin changes the rest in the Orgate dashboard.",
  ],
  identity: ["the key that signs every agent's identity", "An admin signs an agent with `orgate agent connect`."],
  audit: ["an audit log", "Only Orgate adds to it. Admins and auditors read it in the dashboard."],
  colleague: [
    "other agents' files",
    "Ask the agent with send_to_agent, or exchange files through attachments/. New agents are made with create_agent.",
  ],
  home: [
    "the team's home folder",
    "There you may write in your own folder, your worktree and attachments/, and also read shared/ and skills/.",
  ],
  shared: ["shared material, which is read-only", "Work on a copy in your own folder, or ask an admin to change it."],
  own_settings: ["your agent.toml, which holds your placement and permissions", FREE_SETTINGS],
  own_servers: [
    "your .mcp.json, which holds your identity and MCP servers",
    "An admin edits them on your page in the Orgate dashboard.",
  ],
  own_runtime: ["your runtime's settings, which hold this guard", "Ask an admin to change them."],
  skill: ["a skill, which could add hooks or permissions", PLAIN_SKILLS],
  own_contract: ["your contract", "Ask an admin to change it."],
  user_settings: ["the user's settings for a runtime, which can switch hooks off", "Ask an admin to change them."],
};

const ORG_ZONES: ReadonlySet<Zone> = new Set(["org", "identity", "own_settings", "own_servers"]);

type Place = { path: string; zone: Zone; layout: Layout; above?: boolean };

export function protectedPath({ path, zone, layout, above }: Place): Block {
  const [what, instead] = EXPLANATIONS[zone as keyof typeof EXPLANATIONS];
  const message = above
    ? `Orgate blocked this: it would reach everything under ${path}, including ${what}. Name a narrower path. ${instead}`
    : `Orgate blocked this: ${path} is protected as ${what}. ${instead}`;
  return {
    reason: `protected_${zone}`,
    message,
    target: path !== layout.home && isWithin(path, layout.home) ? path.slice(layout.home.length + 1) : path,
    aboutOrg: ORG_ZONES.has(zone) || (zone === "colleague" && /\/(agent\.toml|\.mcp\.json)$/i.test(path)),
  };
}

/** Adds why a command that may only have meant to read is treated as a writer. */
export function notShownHarmless(block: Block, program: string): Block {
  const note = `The guard cannot tell what ${program} does with that path. If you may read it, use Read, cat or a < redirect.`;
  return { ...block, message: `${block.message} ${note}` };
}

export function mayWriteHere(block: Block, program: string): Block {
  const note = `The command would run ${program} in that folder, where it might write. Run it from your own folder.`;
  return { ...block, message: `${block.message} ${note}` };
}

export function frozenSettings(file: string, problem: string): Block {
  return {
    reason: "protected_own_settings",
    message: `Orgate blocked this edit of your agent.toml: ${problem} ${FREE_SETTINGS}`,
    target: file,
    aboutOrg: true,
  };
}

export function operatorCommand(program: string): Block {
  return {
    reason: "operator_command",
    message: `Orgate blocked this: the ${program} command is for the people who run the team. Use your MCP tools, such as list_agents, send_to_agent and agent_update, or ask an admin.`,
    target: program,
    aboutOrg: true,
  };
}

export function powerShellInHome(): Block {
  return {
    reason: "unchecked_shell",
    message:
      "Orgate blocked this: the guard cannot check PowerShell, and this command names the team's home folder. Use Bash, Read or Edit instead.",
  };
}

export function failure(cause: unknown): Block {
  const words = cause instanceof Error ? cause.message : String(cause);
  return {
    reason: "not_checked",
    message: `Orgate blocked this because its guard could not check it: ${words.replace(/\.$/, "")}.`,
  };
}
