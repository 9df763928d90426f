import { defineRefusals } from "@/lib/common/refusal";
import type { Actor, Scope } from "../actor";

const refusals = defineRefusals({
  missing_scope: ({ scope }: { scope: Scope }) => ({
    status: 403,
    en: `This needs a service token with the ${scope} scope.`,
    zh: `這項操作需要具備 ${scope} 範圍的服務權杖。`,
  }),
});

/** A service token does only what its scopes say. Other roles are left to the operation's `roles`. */
export function requireScope(actor: Actor, scope: Scope): void {
  if (actor.role === "service" && !actor.scopes.includes(scope)) throw refusals.missing_scope({ scope });
}
