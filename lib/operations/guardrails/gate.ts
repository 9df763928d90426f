import type { Reach } from "@/lib/policy/reach";
import type { Context } from "../operation";
import type { Runtime } from "../runtime";

export async function checkGuardrails(_context: Context, _reach: { before: Reach; after: Reach }): Promise<void> {}

export async function departmentsInGuardrails(_runtime: Runtime): Promise<string[]> {
  return [];
}
