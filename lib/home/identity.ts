import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@/lib/files/lock";
import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { errorCode, systemCause } from "@/lib/files/system-error";
import { writeText } from "@/lib/files/write-text";

const KEY_BYTES = 32;

/** The home's signing key, or null if it has none. A damaged one is refused, never replaced. */
export function readIdentityKey(dir: string): Buffer | null {
  const file = FILES.identityKey;
  let key: Buffer;
  try {
    key = readFileSync(join(dir, file));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return null;
    throw fileRefusals.file_unreadable({ file, cause: systemCause(error) });
  }
  if (key.length !== KEY_BYTES)
    throw fileRefusals.file_unreadable({ file, cause: `it is not ${KEY_BYTES} bytes long` });
  return key;
}

export function ensureIdentityKey(dir: string): Promise<Buffer> {
  return withLock(dir, `${FILES.identityKey}.lock`, () => {
    if (!readIdentityKey(dir)) writeText(dir, FILES.identityKey, randomBytes(KEY_BYTES), { mode: 0o600 });
    return readIdentityKey(dir)!;
  });
}

export function signAgent(key: Buffer, id: string): string {
  return createHmac("sha256", key).update(id).digest("hex");
}

export function isSignatureOf(key: Buffer, id: string, token: string): boolean {
  const [expected, given] = [Buffer.from(signAgent(key, id)), Buffer.from(token)];
  return expected.length === given.length && timingSafeEqual(expected, given);
}
