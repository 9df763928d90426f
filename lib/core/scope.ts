import { defineRefusals } from "@/lib/common/refusal";
import type { Scope } from "./actor";
import type { Context } from "./operation";

const refusals = defineRefusals({
  scope_missing: ({ scope }: { scope: Scope }) => ({
    status: 403,
    en: `This token does not have the ${scope} scope.`,
    zh: `這個權杖沒有 ${scope} 範圍。`,
  }),
});

/** Holds a service token to its scopes. Everyone else is held to the roles of the operation. */
export function requireScope({ actor }: Context, scope: Scope): void {
  if (actor.role === "service" && !actor.scopes.includes(scope)) throw refusals.scope_missing({ scope });
}
