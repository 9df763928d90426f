// A process of its own that keeps asking for decisions, so that what the benchmark does meanwhile cannot delay it.
import { setTimeout as sleep } from "node:timers/promises";
import { openConnection } from "./load";

export type ProbeOrders = { port: number; questions: { request: string; decision: boolean }[] };

const [CONNECTIONS, PAUSE_MS] = [4, 4];
const { port, questions } = JSON.parse(process.argv[2]!) as ProbeOrders;
let waits: number[] = [];

// Each message gets the waits since the last one. Answers that are still to come are waited for.
const asking = new Set<Promise<unknown>>();
process.on("message", async () => {
  await Promise.all(asking);
  process.send!(waits);
  waits = [];
});
process.on("disconnect", () => process.exit());

async function keepAsking(first: number): Promise<never> {
  const { ask } = await openConnection(port);
  for (let turn = first; ; turn++) {
    const { request, decision } = questions[turn % questions.length]!;
    const start = performance.now();
    const answered = ask(request, decision ? /"decision":true/ : /"decision":false/).then(() =>
      waits.push(performance.now() - start),
    );
    asking.add(answered);
    await answered;
    asking.delete(answered);
    await sleep(PAUSE_MS);
  }
}

await Promise.all(Array.from({ length: CONNECTIONS }, (_, index) => keepAsking(index)));
