import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRefusal } from "@/lib/common/refusal";
import { agentFolder } from "@/lib/files/paths";
import type { Reading } from "@/lib/files/watched";
import { ensureIdentityKey, readIdentityKey } from "../identity";
import { connect, inspect, withSettingsLocked } from "./connection";
import { testHook } from "./hook";
import { settingsRefusals } from "./refusals";
import type { AgentLocation } from "./runtimes";

/**
 * For the start of a run: sees to it that the agent is signed, has Orgate's server and has an intact guard.
 * Gives what it had to do, which the caller logs, or why it could not. With nothing to do, it reads a few small files.
 */
export async function ensureConnected(
  location: AgentLocation,
): Promise<Reading<"unchanged" | "connected" | "repaired">> {
  const { dir, agent } = location;
  try {
    // Connecting would make the folder again.
    if (!existsSync(join(dir, agentFolder(agent)))) throw settingsRefusals.agent_folder_gone({ agent });
    const { protection, outdated, identity, hasServer, connected } = inspect(location, readIdentityKey(dir));
    if (protection === "active" && !outdated && identity === "signed" && hasServer) return { value: "unchanged" };
    await testHook(location);
    const key = await ensureIdentityKey(dir);
    await withSettingsLocked(dir, () => connect(location, key));
    return { value: connected ? "repaired" : "connected" };
  } catch (error) {
    if (isRefusal(error)) return { problem: error };
    throw error;
  }
}
