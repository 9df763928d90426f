import { sql } from "kysely";
import { logDispatchDenial } from "@/lib/audit/hand-overs";
import type { Refusal } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import { revisionOf } from "@/lib/core/revision";
import { FILES } from "@/lib/files/paths";
import { NO_LINEAGE } from "@/lib/gate/lineage";
import { busStamp, drainBusQueue, type BusMessage } from "@/lib/home/bus-queue";
import { settingsOf } from "@/lib/home/settings-file";
import { resolveTarget } from "@/lib/policy/decide";
import { overAllowance } from "@/lib/queue/allowance";
import { enqueue, type NewWork } from "@/lib/queue/enqueue";
import type { WorkRow } from "@/lib/store/work";
import { BATCH, betweenBatches } from "./batches";
import { Paced } from "./paced";

function senderOf({ sender_agent, origin_agent }: BusMessage): string {
  return sender_agent?.trim() || origin_agent?.trim() || "";
}

function workOf(message: BusMessage, target: string): NewWork {
  const { message_id, agent_id, payload, delegation_depth } = message;
  const sender = senderOf(message);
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

/** The first line that a sender had no room for. */
type Overflow = { work: NewWork; refusal: Refusal };

/** Moves the bus's messages into the queue, each once. Those past their sender's allowance stay until there is room. */
export class BusReader {
  readonly #retries = new Paced(0.1);
  #stamp: string | undefined;
  #faults = "";
  #overflows = new Map<string, Overflow>();

  constructor(readonly instance: Instance) {}

  async take(): Promise<WorkRow[]> {
    const { dir } = this.instance;
    const stamp = settingsOf(dir).value?.take_bus_queue ? busStamp(dir) : undefined;
    if (stamp === undefined || (stamp === this.#stamp && !(await this.#hasNewRoom()))) return [];
    const { taken, overflows, faults } = await this.#retries.run(() => takeBus(this.instance));
    const said = faults.slice(0, 10).join("; ");
    if (said && said !== this.#faults) console.error(`Left in ${FILES.busQueue}: ${said}.`);
    for (const [sender, overflow] of overflows) if (!this.#overflows.has(sender)) await this.#report(overflow);
    [this.#stamp, this.#faults, this.#overflows] = [stamp, said, overflows];
    return taken;
  }

  async #hasNewRoom(): Promise<boolean> {
    if (!this.#retries.isRested) return false;
    for (const { work } of this.#overflows.values())
      if (!(await overAllowance(this.instance, this.instance.db, work))) return true;
    return false;
  }

  #report({ work: { sender, target, name }, refusal: { code: reason, text: cause } }: Overflow): Promise<void> {
    const { dir, home } = this.instance;
    console.error(`Lines from ${quote(sender)} stay in ${FILES.busQueue} until less of its work is waiting.`);
    const { policy } = home.snapshot().rules;
    return logDispatchDenial(dir, { sender, target, reason, policy, path: "bus_dispatch", cause, task_id: name! });
  }
}

async function takeBus(
  instance: Instance,
): Promise<{ taken: WorkRow[]; overflows: Map<string, Overflow>; faults: string[] }> {
  const taken: WorkRow[] = [];
  const overflows = new Map<string, Overflow>();
  const { faults } = await drainBusQueue(instance.dir, async (messages) => {
    const snapshot = instance.home.snapshot();
    // Once for each name, since finding `default` reads every agent's file.
    const named = new Set(messages.map(({ agent_id }) => agent_id));
    const targets = new Map([...named].map((typed) => [typed, resolveTarget(snapshot, typed ?? "")]));
    const staying = new Set<number>();
    for (let index = 0; index < messages.length; await betweenBatches()) {
      await instance.db.transaction().execute(async (db) => {
        for (const enough = taken.length + BATCH; index < messages.length && taken.length < enough; index++) {
          const message = messages[index]!;
          // A sender's later lines stay too, which keeps them in order.
          if (!overflows.has(senderOf(message))) {
            const work = workOf(message, targets.get(message.agent_id)!);
            const refusal = await overAllowance(instance, db, work);
            if (refusal) overflows.set(work.sender, { work, refusal });
            else taken.push(await enqueue(db, work));
          }
          if (overflows.has(senderOf(message))) staying.add(index);
        }
      });
    }
    // The lines are about to go, so their rows must be on the disk and not only in its cache.
    if (taken.length > 0) await sql`pragma wal_checkpoint(full)`.execute(instance.db);
    return staying;
  });
  return { taken, overflows, faults };
}
