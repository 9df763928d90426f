import { Instance } from "@/lib/core/instance";
import { seeingAs, type Viewpoint } from "@/lib/files/viewpoint";
import type { Caller } from "@/lib/home/zones";
import { judgeHookInput } from "./verdict";

// A process that a running Orgate keeps for the hook. It is sent one call at a time, and ends with its parent.

export type HookJob = { input: Buffer; caller: Caller; viewpoint: Viewpoint };

const instance = new Instance(process.argv[2]!);

process.on("message", async ({ input, caller, viewpoint }: HookJob) => {
  const block = await seeingAs(viewpoint, () => judgeHookInput(input, caller, instance));
  const notLogged = await block
    ?.record?.()
    .catch((error: Error) => `\n(The block could not be logged: ${error.message})`);
  process.send!({ block: block && block.message + (notLogged ?? "") }, () => {});
});
process.on("disconnect", () => process.exit(0));
// A Ctrl-C reaches this process too, while runs that are being stopped may still ask.
process.on("SIGINT", () => {});
