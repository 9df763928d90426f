import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import type { Db } from "@/lib/store/store";
import { accountRefusals } from "./refusals";

// Whoever made a token may still have its secret, so a token lasts only while an admin answers for it.

export type OwnedToken = { id: string; name: string; agent: string | null };

/** The account that answers for a new token: its maker, or the owner of the token that makes it. A shell has none. */
export async function ownerOfNewToken(db: Db, { actor, http }: Context): Promise<string | null> {
  const maker =
    (await db
      .selectFrom("user")
      .select("id as owner")
      .where("id", "=", actor.id)
      .where("role", "=", "admin")
      .executeTakeFirst()) ??
    (await db
      .selectFrom("tokens")
      .select("owner")
      .where("id", "=", actor.id)
      .where("revoked_at", "is", null)
      .executeTakeFirst());
  // The maker was removed or demoted while this request was on its way.
  if (!maker && http) throw refusals.unauthenticated();
  return maker?.owner ?? null;
}

/** Revokes the working tokens of an account that is no longer an admin's, or gives them to `heir`. */
export async function releaseTokens(
  db: Db,
  owner: string,
  heir?: { id: string; email: string; role: string },
): Promise<OwnedToken[]> {
  if (heir && (heir.role !== "admin" || heir.id === owner))
    throw accountRefusals.not_another_admin({ email: heir.email });
  return db
    .updateTable("tokens")
    .set(heir ? { owner: heir.id } : { revoked_at: new Date().toISOString() })
    .where("owner", "=", owner)
    .where("revoked_at", "is", null)
    .returning(["id", "name", "agent"])
    .execute();
}
