import { createHash, randomBytes } from "node:crypto";
import { betterAuth } from "better-auth";
import { isAPIError } from "better-auth/api";
import type { Db } from "./store";
import { readValue } from "./values";

export { hashPassword } from "better-auth/crypto";

/** Passwords and browser sessions, by better-auth. Its own routes are not mounted, so there is no sign-up to find. */
export type Sessions = {
  /** The cookies to set, or null if the email and password do not match. */
  signIn(email: string, password: string): Promise<string[] | null>;
  signOut(headers: Headers): Promise<string[]>;
  accountIdOf(headers: Headers): Promise<string | null>;
};

const SESSION_SECONDS = 7 * 24 * 60 * 60;

export async function openSessions(db: Db, publicUrl: URL | undefined): Promise<Sessions> {
  const fresh = { key: "session_secret", value: randomBytes(32).toString("base64url") };
  await db.insertInto("kept").orIgnore().values(fresh).execute();
  const secret = (await readValue(db, fresh.key))!;
  const { api } = betterAuth({
    database: { db, type: "sqlite" },
    secret,
    baseURL: publicUrl?.origin ?? "http://localhost",
    emailAndPassword: { enabled: true, disableSignUp: true },
    user: { additionalFields: { role: { type: "string", input: false } } },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: {
      // Browsers share cookies between ports, and two homes on one machine must not sign each other out.
      cookiePrefix: `orgate-${createHash("sha256").update(secret).digest("hex").slice(0, 8)}`,
      useSecureCookies: publicUrl?.protocol === "https:",
    },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });
  return {
    async signIn(email, password) {
      try {
        return (await api.signInEmail({ body: { email, password }, returnHeaders: true })).headers.getSetCookie();
      } catch (error) {
        if (isAPIError(error) && error.statusCode < 500) return null;
        throw error;
      }
    },
    signOut: async (headers) => (await api.signOut({ headers, returnHeaders: true })).headers.getSetCookie(),
    accountIdOf: async (headers) => (await api.getSession({ headers }))?.user.id ?? null,
  };
}
