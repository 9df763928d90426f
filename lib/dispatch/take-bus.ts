import { sql } from "kysely";
import type { Instance } from "@/lib/core/instance";
import { revisionOf } from "@/lib/core/revision";
import { NO_LINEAGE } from "@/lib/gate/lineage";
import { drainBusQueue, type BusMessage } from "@/lib/home/bus-queue";
import { resolveTarget } from "@/lib/policy/decide";
import { enqueue, type NewWork } from "@/lib/queue/enqueue";
import type { WorkRow } from "@/lib/store/work";

function workOf(message: BusMessage, target: string): NewWork {
  const { message_id, agent_id, payload, sender_agent, origin_agent, delegation_depth } = message;
  const sender = sender_agent?.trim() || origin_agent?.trim() || "";
  return {
    ...NO_LINEAGE,
    source: "bus",
    name: message_id,
    sender,
    target,
    prompt: payload,
    depth: Math.max(1, delegation_depth ?? 1),
    // With the content, so that a writer which reuses an id loses nothing.
    message_id: JSON.stringify(["bus", message_id, revisionOf([sender, agent_id, payload])]),
  };
}

/** Moves the bus's messages into the queue, each once. */
export async function takeBus(instance: Instance): Promise<{ taken: WorkRow[]; faults: string[] }> {
  const taken: WorkRow[] = [];
  const { faults } = await drainBusQueue(instance.dir, async (messages) => {
    const snapshot = instance.home.snapshot();
    // Once for each name, since finding `default` reads every agent's file.
    const named = new Set(messages.map(({ agent_id }) => agent_id));
    const targets = new Map([...named].map((typed) => [typed, resolveTarget(snapshot, typed ?? "")]));
    await instance.db.transaction().execute(async (db) => {
      for (const message of messages) taken.push(await enqueue(db, workOf(message, targets.get(message.agent_id)!)));
    });
    // The lines are about to go, so their rows must be on the disk and not only in its cache.
    await sql`pragma wal_checkpoint(full)`.execute(instance.db);
  });
  return { taken, faults };
}
