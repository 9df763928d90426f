import type { Selectable } from "kysely";
import { boundAgent, NOBODY, type Actor, type Scope } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Tables } from "@/lib/store/tables";
import { hashToken, showToken } from "./tokens";

// Both look the credential up afresh, so a demotion or a revoked token holds from the next request.

/** Who an `Authorization` header stands for. */
export function actorForBearer(instance: Instance, authorization: string): Actor {
  const token = /^Bearer +(\S+)$/i.exec(authorization.trim())?.[1];
  const lookup = instance.store.statement("select * from tokens where hash = ? and revoked_at is null");
  const row = token && (lookup.get([hashToken(token)]) as Selectable<Tables["tokens"]> | undefined);
  if (!row) return NOBODY;
  const { id, name, role, agent, scopes, reaches } = showToken(row);
  return ifStanding(
    instance,
    toActor({ id, name: role === "agent" ? agent! : `token:${name}`, role, agent }, scopes, reaches),
  );
}

/** Who a browser's cookie stands for. */
export async function actorForSession(instance: Instance, headers: Headers): Promise<Actor> {
  const id = headers.has("cookie") ? await (await instance.sessions()).accountIdOf(headers) : null;
  const account = id && (await instance.db.selectFrom("user").selectAll().where("id", "=", id).executeTakeFirst());
  return account ? actorForAccount(instance, account) : NOBODY;
}

export function actorForAccount(instance: Instance, account: Selectable<Tables["user"]>): Actor {
  return ifStanding(instance, toActor({ ...account, name: account.email }));
}

type Credential = Pick<Tables["tokens"], "id" | "name" | "role" | "agent">;

function toActor({ id, name, role, agent }: Credential, scopes: Scope[] = [], reaches: string[] = []): Actor {
  if (role === "service") return { id, name, role, scopes, reaches };
  if (role === "manager" || role === "agent") return agent ? { id, name, role, agent } : NOBODY;
  return { id, name, role };
}

/** An agent must be active to act. A person may go on managing a paused agent's team, but not a removed one's. */
function ifStanding(instance: Instance, actor: Actor): Actor {
  const agent = boundAgent(actor);
  if (agent === undefined) return actor;
  const snapshot = instance.home.snapshot();
  const standing = snapshot.standingOf(agent);
  const managesPaused =
    actor.role === "manager" &&
    standing === "inactive" &&
    snapshot.profile(agent).value?.status !== "deleted" &&
    !snapshot.suspensionOf(agent);
  return standing === "active" || managesPaused ? actor : NOBODY;
}
