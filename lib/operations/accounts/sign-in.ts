import { randomBytes } from "node:crypto";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import type { Instance } from "@/lib/core/instance";
import {
  ANYONE,
  noInput,
  jsonResponse,
  type JsonResponse,
  operation,
  PEOPLE,
  type Context,
} from "@/lib/core/operation";
import { addAccount, findAccount, hasAdmin, newAccount, password, setPassword } from "./accounts";
import { actorForAccount } from "./authenticate";
import { accountRefusals } from "./refusals";
import { hashToken } from "./tokens";

const WINDOW_SECONDS = 5 * 60;
const attemptsPerAccount = new RateLimiterMemory({ points: 5, duration: WINDOW_SECONDS });
const attemptsPerAddress = new RateLimiterMemory({ points: 50, duration: WINDOW_SECONDS });

/** The cookies of a new session, or null for a wrong password. Attempts count before they run, so racing gains nothing. */
async function tryPassword({ instance, http }: Context, email: string, plain: string): Promise<string[] | null> {
  const address = http?.address ?? "";
  const account = `${address} ${email}`;
  await Promise.all([attemptsPerAccount.consume(account), attemptsPerAddress.consume(address)]).catch(
    (refused: RateLimiterRes) => {
      throw accountRefusals.too_many_attempts({ minutes: Math.ceil(refused.msBeforeNext / 60_000) });
    },
  );
  const cookies = await (await instance.sessions()).signIn(email, plain);
  if (cookies) await Promise.all([attemptsPerAccount.delete(account), attemptsPerAddress.reward(address)]);
  return cookies;
}

function withCookies(cookies: readonly string[]): JsonResponse<{ ok: true }> {
  return jsonResponse({ ok: true }, { headers: cookies.map((cookie) => ["set-cookie", cookie]) });
}

async function startSession(
  context: Context,
  input: { email: string; password: string },
): Promise<JsonResponse<{ ok: true }>> {
  const { instance, http } = context;
  const cookies = await tryPassword(context, input.email, input.password);
  const account = await instance.db.selectFrom("user").selectAll().where("email", "=", input.email).executeTakeFirst();
  const actor = cookies && account && actorForAccount(instance, account);
  // What was typed is logged only if it is an account's email: people type passwords into the wrong field.
  const details = { email: account?.email, address: http?.address };
  if (!actor || actor.role === "nobody") {
    await auditEvent(context, { type: "sign_in_failed", details });
    throw actor ? accountRefusals.no_agent() : accountRefusals.wrong_credentials();
  }
  await auditEvent({ ...context, actor }, { type: "signed_in", details });
  return withCookies(cookies);
}

export const signIn = operation({
  route: "POST /api/session",
  summary: "Start a browser session",
  roles: ANYONE,
  input: z.strictObject({ email: z.string().trim().toLowerCase().max(254), password: z.string().max(1024) }),
  run: startSession,
});

export const signOut = operation({
  route: "DELETE /api/session",
  summary: "End the browser's session",
  roles: ANYONE,
  input: noInput,
  async run(context) {
    const cookies = await (await context.instance.sessions()).signOut(context.http?.headers ?? new Headers());
    if (context.actor.role !== "nobody") await auditEvent(context, { type: "signed_out" });
    return withCookies(cookies);
  },
});

export const getSession = operation({
  route: "GET /api/session",
  summary: "Who is asking, and whether the first admin has yet to be created",
  roles: ANYONE,
  input: noInput,
  run: ({ actor, instance }) => ({ actor, needs_setup: instance.setupToken !== undefined }),
});

export const changeOwnPassword = operation({
  route: "PUT /api/session/password",
  summary: "Change one's own password, which ends all other sessions",
  roles: PEOPLE,
  input: z.strictObject({ current: z.string().max(1024), password }),
  async run(context, input) {
    const account = await findAccount(context.instance.db, context.actor.id);
    if (!(await tryPassword(context, account.email, input.current))) throw accountRefusals.wrong_password();
    await setPassword(context, account, input.password);
    return startSession(context, { email: account.email, password: input.password });
  },
});

/** The secret for a first-admin link, if the home has no admin yet. */
export async function offerSetup(instance: Instance): Promise<string | undefined> {
  return (instance.setupToken = (await hasAdmin(instance.db)) ? undefined : randomBytes(24).toString("base64url"));
}

export const createFirstAdmin = operation({
  route: "POST /api/setup",
  summary: "Create the first admin with the one-time link's token, and sign in",
  roles: ANYONE,
  input: newAccount.extend({ token: z.string() }),
  async run(context, { token, ...account }) {
    const { instance } = context;
    const expected = instance.setupToken;
    if (!expected || hashToken(token) !== hashToken(expected)) throw accountRefusals.invalid_setup_link();
    // Spent before the first await, so that two requests cannot both use it.
    instance.setupToken = undefined;
    if (await hasAdmin(instance.db)) throw accountRefusals.invalid_setup_link();
    await addAccount(context, { ...account, role: "admin" }).catch((error: unknown) => {
      instance.setupToken = expected;
      throw error;
    });
    return startSession(context, account);
  },
});
