import "@/lib/operations/change-hooks";
import { translator } from "@/lib/common/text";
import type { Actor } from "@/lib/core/actor";
import { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";

const ADMIN: Actor = { role: "admin", id: "admin", name: "admin@example.com" };
export const AUDITOR: Actor = { role: "auditor", id: "auditor", name: "auditor@example.com" };
export const managerOf = (agent: string): Actor => ({
  role: "manager",
  id: "manager",
  name: "manager@example.com",
  agent,
});
export const agentActor = (agent: string): Actor => ({ role: "agent", id: agent, name: agent, agent });

/** An admin's context on a home, for calling operations in this process. */
export function adminContext(dir: string): Context {
  return { instance: new Instance(dir), actor: ADMIN, via: "api", t: translator("en") };
}
