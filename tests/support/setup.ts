import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102) });

// Connecting an agent writes to the user's settings for Codex and Gemini, and no test may touch the real ones.
const user = join(tmpdir(), `orgate-user-${randomUUID()}`);
Object.assign(process.env, { CODEX_HOME: join(user, ".codex"), GEMINI_CLI_HOME: user });
delete process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH;
afterAll(() => rmSync(user, { recursive: true, force: true }));
