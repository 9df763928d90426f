import { setImmediate as breathe } from "node:timers/promises";
import { auditEvent } from "@/lib/audit/event";
import type { Context } from "@/lib/core/operation";
import { runtimesWithFiles, locationsOf, withSettingsLocked } from "@/lib/home/connect/connection";
import { Servers } from "@/lib/home/connect/servers";
import { ensureIdentityKey } from "@/lib/home/identity";
import { connectableAgents, forEachAgent } from "./each-agent";
import { connectRefusals } from "./refusals";

/** Runs with the home locked, just before `require_identity_token = true` is written. */
export async function signAllAgents(context: Context): Promise<void> {
  const { dir, home } = context.instance;
  const key = await ensureIdentityKey(dir);
  const ids = connectableAgents(home.snapshot());

  const writes: (() => void)[] = [];
  const failures = await forEachAgent(ids, (id) => writes.push(...prepareSigning(dir, id, key)));
  if (failures) throw connectRefusals.not_all_signed(failures);
  for (const write of writes) await withSettingsLocked(dir, write).then(() => breathe());
  await auditEvent(context, { type: "agents_signed", touched: ids, details: { agents: ids.length } });
}

/** Signs the servers that the agent has, DuDuClaw's included. Only an agent with none is given Orgate's. */
function prepareSigning(dir: string, agent: string, key: Buffer): (() => void)[] {
  const signable = runtimesWithFiles(dir, agent)
    .map((runtime) => new Servers({ dir, agent, runtime }))
    .filter((servers) => servers.identity(key) !== "unsigned");
  return (signable.length > 0 ? signable : [new Servers(locationsOf(dir, agent)[0])]).map((servers) => {
    servers.sign(key, { addOrgate: signable.length === 0 });
    return servers.file.prepare({ secret: true });
  });
}
