import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { orgSource, proposeRebuild, proposeVersion } from "@/lib/changes/rebuild-org";
import { ADMINS, operation } from "@/lib/core/operation";
import { revisionOf } from "@/lib/core/revision";

const versionId = z.coerce.number<number | string>().int().positive();

export const restoreOrg = changeOperation({
  route: "POST /api/org/restore",
  summary: "Replace a broken or deleted org.toml, or go back to an earlier version. A copy of the present file is kept",
  roles: ADMINS,
  input: { source: orgSource.default("last_good"), version: versionId.optional() },
  plan: ({ instance }, snapshot, { source, version }) =>
    version === undefined ? proposeRebuild(instance, snapshot, source) : proposeVersion(instance, snapshot, version),
});

/** `replaced_at` is when Orgate saw it give way to another. */
export type OrgVersion = { id: number; replaced_at: string; agents: number };

export const listOrgVersions = operation({
  route: "GET /api/org/versions",
  summary: "The earlier good texts of org.toml that differ from the present one, each once, newest first",
  roles: ADMINS,
  input: z.strictObject({
    before: versionId.optional(),
    limit: z.coerce.number<number | string>().int().min(1).max(200).default(50),
  }),
  async run({ instance }, { before, limit }): Promise<{ items: OrgVersion[]; next: number | null }> {
    if (!instance.hasDatabase()) return { items: [], next: null };
    const present = revisionOf(instance.home.snapshot().orgFile.value?.text ?? null);
    const newestOfEach = instance.db
      .selectFrom("org_versions")
      .select(({ fn }) => fn.max("id").as("id"))
      .where("digest", "not in", ["", present])
      .groupBy("digest");
    const found = await instance.db
      .selectFrom("org_versions")
      .select(["id", "replaced_at", "agents"])
      .where("id", "in", newestOfEach)
      .where("id", "<", before ?? Number.MAX_SAFE_INTEGER)
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    return { items: found.slice(0, limit), next: found.length > limit ? found[limit - 1]!.id : null };
  },
});
