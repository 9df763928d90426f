import { defineRefusals } from "@/lib/common/refusal";
import type { Snapshot } from "./snapshot";

const refusals = defineRefusals({
  org_not_seeded: () => ({
    status: 409,
    en: "This home has no org.toml yet. Make one from every agent.toml first, with orgate org sync and no other option.",
    zh: "這個資料夾還沒有 org.toml。請先執行不帶選項的 orgate org sync，依所有 agent.toml 建立。",
  }),
});

/** An org.toml that went missing later is a problem, and not an empty text. */
export function wasNeverStarted(snapshot: Snapshot): boolean {
  return snapshot.orgFile.value?.text === null;
}

export function requireStarted(snapshot: Snapshot): void {
  if (wasNeverStarted(snapshot)) throw refusals.org_not_seeded();
}
