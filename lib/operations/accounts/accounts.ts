import { randomUUID } from "node:crypto";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { LIMITS } from "@/lib/common/limits";
import { storableText } from "@/lib/common/storable-text";
import { ADMINS, noInput, operation, OVERSEERS, PEOPLE, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import type { Db } from "@/lib/store/store";
import type { Tables } from "@/lib/store/tables";
import { bindingFor } from "./binding";
import { accountRefusals } from "./refusals";
import { releaseTokens } from "./token-owners";

const SHOWN = ["id", "name", "email", "role", "agent", "createdAt as created_at"] as const;
export type Account = Pick<Tables["user"], "id" | "name" | "email" | "role" | "agent"> & { created_at: string };

export const password = z.string().min(LIMITS.passwordCharacters.min).max(LIMITS.passwordCharacters.max);
const name = storableText.trim().min(1).max(80);
export const newAccount = z.strictObject({
  email: z.string().trim().toLowerCase().max(254).pipe(z.email()),
  name: name.optional(),
  password,
});
const access = { role: z.enum(PEOPLE), agent: z.string().nullish() };

async function hashPassword(plain: string): Promise<string> {
  return (await import("@/lib/store/sessions")).hashPassword(plain);
}

export async function hasAdmin(db: Db): Promise<boolean> {
  return (await db.selectFrom("user").select("id").where("role", "=", "admin").executeTakeFirst()) !== undefined;
}

export async function addAccount(
  context: Context,
  input: z.output<typeof newAccount> & Pick<Account, "role"> & { agent?: string | null },
): Promise<Account> {
  const { email, role } = input;
  const [id, now, hash] = [randomUUID(), new Date().toISOString(), await hashPassword(input.password)];
  const account = {
    id,
    email,
    name: input.name ?? email.split("@")[0]!,
    role,
    agent: bindingFor(context, role, input.agent),
  };
  const times = { createdAt: now, updatedAt: now };
  await context.instance.db.transaction().execute(async (db) => {
    const added = await db
      .insertInto("user")
      .orIgnore()
      .values({ ...account, ...times, emailVerified: 0 })
      .executeTakeFirst();
    if (!added.numInsertedOrUpdatedRows) throw accountRefusals.email_taken({ email });
    await db
      .insertInto("account")
      .values({ id, accountId: id, userId: id, providerId: "credential", password: hash, ...times })
      .execute();
  });
  await auditEvent(context, { type: "account_created", agent: account.agent ?? "", details: { email, role } });
  return { ...account, created_at: now };
}

/** Sets a password, and signs the account out everywhere. */
export async function setPassword(
  context: Context,
  { id, email }: Pick<Account, "id" | "email">,
  plain: string,
): Promise<void> {
  const hash = await hashPassword(plain);
  await context.instance.db.transaction().execute(async (db) => {
    await db.updateTable("account").set({ password: hash }).where("userId", "=", id).execute();
    await db.deleteFrom("session").where("userId", "=", id).execute();
  });
  await auditEvent(context, { type: "password_changed", details: { email } });
}

/** By id or by email. */
export async function findAccount(db: Db, id: string): Promise<Account> {
  const query = db.selectFrom("user").select(SHOWN);
  const account = await query
    .where((where) => where("id", "=", id).or("email", "=", id.toLowerCase()))
    .executeTakeFirst();
  if (!account) throw refusals.not_found({ id });
  return account;
}

/** The admin, by id or by email, who takes over the account's tokens. Without one they are revoked. */
const tokensTo = z.string().optional();
type TokensReleased = { tokens_revoked: string[]; tokens_taken_over: string[] };

/** Makes a change to an account, unless that would leave the home with no admin, and releases the tokens that it loses. */
async function changeAccount(
  context: Context,
  account: Account,
  { losesTokens, tokens_to }: { losesTokens: boolean; tokens_to?: string },
  change: (db: Db) => Promise<unknown>,
): Promise<TokensReleased> {
  const { heir, tokens } = await context.instance.db.transaction().execute(async (db) => {
    const heir = tokens_to === undefined ? undefined : await findAccount(db, tokens_to);
    const tokens = losesTokens || heir ? await releaseTokens(db, account.id, heir) : [];
    await change(db);
    if (account.role === "admin" && !(await hasAdmin(db))) throw accountRefusals.last_admin();
    return { heir, tokens };
  });
  for (const { id, name, agent } of tokens) {
    const details = { token_id: id, name, owner: account.email, new_owner: heir?.email };
    await auditEvent(context, { type: heir ? "token_taken_over" : "token_revoked", agent: agent ?? "", details });
  }
  const ids = tokens.map(({ id }) => id);
  return { tokens_revoked: heir ? [] : ids, tokens_taken_over: heir ? ids : [] };
}

export const listAccounts = operation({
  route: "GET /api/accounts",
  summary: "The accounts that can sign in",
  roles: OVERSEERS,
  input: noInput,
  run: async ({ instance }) => ({
    items: await instance.db.selectFrom("user").select(SHOWN).orderBy("email").execute(),
  }),
});

export const createAccount = operation({
  route: "POST /api/accounts",
  summary: "Create an account",
  roles: ADMINS,
  status: 201,
  input: newAccount.extend(access),
  run: addAccount,
});

export const updateAccount = operation({
  route: "PATCH /api/accounts/{id}",
  summary:
    "Change an account's name, role, agent or password. A demotion revokes its tokens, unless tokens_to takes them",
  roles: ADMINS,
  input: z
    .strictObject({ name, password, ...access })
    .partial()
    .extend({ id: z.string(), tokens_to: tokensTo }),
  async run(context, input) {
    const account = await findAccount(context.instance.db, input.id);
    const { role = account.role, name = account.name } = input;
    const rebinds = role !== account.role || input.agent !== undefined;
    const agent = rebinds ? bindingFor(context, role, input.agent) : account.agent;
    const losesTokens = rebinds && role !== "admin";
    // A rename writes no role, which could undo a demotion made since the account was read.
    const released = await changeAccount(context, account, { losesTokens, tokens_to: input.tokens_to }, (db) =>
      db
        .updateTable("user")
        .set(rebinds ? { name, role, agent } : { name })
        .where("id", "=", account.id)
        .execute(),
    );
    if (rebinds)
      await auditEvent(context, {
        type: "account_changed",
        agent: agent ?? "",
        details: { email: account.email, role },
      });
    if (input.password) await setPassword(context, account, input.password);
    return { ...account, name, role, agent, ...released };
  },
});

export const removeAccount = operation({
  route: "DELETE /api/accounts/{id}",
  summary: "Remove an account, end its sessions, and revoke its tokens unless tokens_to takes them",
  roles: ADMINS,
  input: z.strictObject({ id: z.string(), tokens_to: tokensTo }),
  async run(context, { id, tokens_to }) {
    const account = await findAccount(context.instance.db, id);
    const released = await changeAccount(context, account, { losesTokens: true, tokens_to }, (db) =>
      db.deleteFrom("user").where("id", "=", account.id).execute(),
    );
    await auditEvent(context, {
      type: "account_removed",
      agent: account.agent ?? "",
      details: { email: account.email },
    });
    return { ...account, ...released };
  },
});
