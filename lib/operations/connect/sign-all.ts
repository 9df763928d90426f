import type { Context } from "../operation";

/** Runs with the home locked, just before `require_identity_token = true` is written. */
export async function signAllAgents(_context: Context): Promise<void> {}
