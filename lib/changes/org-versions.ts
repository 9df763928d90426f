import { deflateRawSync, inflateRawSync } from "node:zlib";
import { revisionOf } from "@/lib/core/revision";
import { isBlank } from "@/lib/home/outline";
import type { Db } from "@/lib/store/store";
import { readValue } from "@/lib/store/values";

export const LAST_GOOD_ORG = "known_org";

/** An org.toml that is about to stop being the last good one. */
export type ReplacedOrg = { text: string; agents: number; by: string };

/** Stores only what differs from the next text, so that a large org's every version can stay. */
export async function keepOrgVersion(db: Db, { text, agents, by }: ReplacedOrg): Promise<void> {
  const [old, next] = [Buffer.from(text), Buffer.from(by)];
  const shortest = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === next[head]) head++;
  while (head + tail < shortest && old[old.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
  const middle = deflateRawSync(old.subarray(head, old.length - tail)).toString("base64");
  const digest = isBlank(text) ? "" : revisionOf(text);
  const replaced_at = new Date().toISOString();
  await db.insertInto("org_versions").values({ replaced_at, digest, agents, head, tail, middle }).execute();
}

/** Works back from the last good text. Undefined if there is no such version. */
export function readOrgVersion(db: Db, id: number): Promise<string | undefined> {
  return db.transaction().execute(async (atOnce) => {
    const versions = await atOnce
      .selectFrom("org_versions")
      .selectAll()
      .where("id", ">=", id)
      .orderBy("id", "desc")
      .execute();
    if (versions.at(-1)?.id !== id) return undefined;
    let bytes = Buffer.from((await readValue(atOnce, LAST_GOOD_ORG)) ?? "");
    for (const { head, tail, middle } of versions) {
      const between = inflateRawSync(Buffer.from(middle, "base64"));
      bytes = Buffer.concat([bytes.subarray(0, head), between, bytes.subarray(bytes.length - tail)]);
    }
    const text = bytes.toString();
    return revisionOf(text) === versions.at(-1)!.digest ? text : undefined;
  });
}
