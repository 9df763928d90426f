import { createHash, randomBytes } from "node:crypto";
import type { Selectable } from "kysely";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { SCOPES, type Scope } from "@/lib/core/actor";
import { ADMINS, noInput, operation, OVERSEERS } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import type { Tables } from "@/lib/store/tables";
import { bindingFor, reachFor } from "./binding";
import { accountRefusals } from "./refusals";
import { ownerOfNewToken } from "./token-owners";

const TOKEN_ROLES = ["admin", "auditor", "manager", "agent", "service"] as const;
export type Token = Omit<Tables["tokens"], "hash" | "scopes" | "reaches"> & {
  scopes: Scope[];
  /** Whom it may send to over A2A: ids, `default` for the main agent, or `*` for all. */
  reaches: string[];
};

/** A token is 256 random bits, so one fast hash is enough to make the stored form useless to a thief. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export function showToken({ hash: _hash, scopes, reaches, ...row }: Selectable<Tables["tokens"]>): Token {
  return {
    ...row,
    scopes: SCOPES.filter((scope) => scopes.includes(scope)),
    reaches: reaches.split(" ").filter(Boolean),
  };
}

export const listTokens = operation({
  route: "GET /api/tokens",
  summary: "API tokens, newest first, without their secrets",
  roles: OVERSEERS,
  input: noInput,
  run: async ({ instance }) => ({
    items: (await instance.db.selectFrom("tokens").selectAll().orderBy("created_at", "desc").execute()).map(showToken),
  }),
});

export const createToken = operation({
  route: "POST /api/tokens",
  summary: "Create an API token. Its secret is in this reply and nowhere else",
  roles: ADMINS,
  status: 201,
  input: z.strictObject({
    role: z.enum(TOKEN_ROLES),
    name: z
      .string()
      .trim()
      .max(80)
      .regex(/^\P{Cc}*$/u)
      .optional(),
    agent: z.string().nullish(),
    scopes: z.array(z.enum(SCOPES)).default([]),
    reaches: z.array(z.string().trim().max(256)).max(1000).default([]),
  }),
  async run(context, { role, name, agent, scopes, reaches }) {
    if (role !== "service" && scopes.length > 0) throw accountRefusals.not_for_role({ role, field: "scope" });
    const token = `orgate_${randomBytes(32).toString("base64url")}`;
    const id = randomBytes(6).toString("hex");
    const row = {
      id,
      hash: hashToken(token),
      name: name || `${agent ?? role}-${id.slice(0, 4)}`,
      role,
      agent: bindingFor(context, role, agent),
      scopes: role === "service" ? scopes.join(" ") || "decide" : "",
      reaches: reachFor(context, scopes, reaches).join(" "),
      created_at: new Date().toISOString(),
      created_by: context.actor.name,
      revoked_at: null,
    };
    const saved = await context.instance.db.transaction().execute(async (db) => {
      const owner = await ownerOfNewToken(db, context);
      return db
        .insertInto("tokens")
        .values({ ...row, owner })
        .returningAll()
        .executeTakeFirstOrThrow();
    });
    const details = { token_id: id, name: row.name, role, scopes: row.scopes, reaches: row.reaches };
    await auditEvent(context, { type: "token_created", agent: row.agent ?? "", details });
    return { ...showToken(saved), token };
  },
});

export const revokeToken = operation({
  route: "DELETE /api/tokens/{id}",
  summary: "Revoke an API token, from its next request on",
  roles: ADMINS,
  input: z.strictObject({ id: z.string() }),
  async run(context, { id }) {
    const row = await context.instance.db
      .updateTable("tokens")
      .set(({ fn, val }) => ({ revoked_at: fn.coalesce("revoked_at", val(new Date().toISOString())) }))
      .where("id", "=", id)
      .returningAll()
      .executeTakeFirst();
    if (!row) throw refusals.not_found({ id });
    await auditEvent(context, {
      type: "token_revoked",
      agent: row.agent ?? "",
      details: { token_id: id, name: row.name },
    });
    return showToken(row);
  },
});
