import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { auditAgents } from "@/lib/changes/audit-agents";
import { withHomeCaughtUp } from "@/lib/changes/catch-up";
import { endingAccessOf } from "@/lib/changes/end-access";
import { recordOutsideEdits } from "@/lib/changes/record";
import { remember, stopExpecting } from "@/lib/changes/remember";
import { LIMITS } from "@/lib/common/limits";
import { defineRefusals } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";
import { ADMINS, operation, type Context } from "@/lib/core/operation";
import { FILES } from "@/lib/files/paths";
import { inShortTransactions } from "@/lib/store/short-transactions";
import { lostFiles, suspendedAgents, type Suspended } from "./losses";

const refusals = defineRefusals({
  file_not_lost: ({ file }: { file: string }) => ({
    status: 409,
    en: `${quote(file)} is not missing, empty or cut short, so there is no loss to accept.`,
    zh: `${quote(file)} 並未遺失、清空或截斷，沒有需要接受的遺失。`,
  }),
  org_is_restored: () => ({
    status: 409,
    en: "A home needs an org.toml. Restore it, or accept its loss by rebuilding it from the employees' own files.",
    zh: "org.toml 不可或缺。請還原它，或由各 AI 員工的檔案重建。",
  }),
  not_suspended: ({ id }: { id: string }) => ({
    status: 409,
    en: `${quote(id)} is not suspended.`,
    zh: `${quote(id)} 並未被凍結。`,
  }),
  not_back: ({ id }: { id: string }) => ({
    status: 409,
    en: `${quote(id)} cannot resume while its files are missing or unreadable. Bring them back, or accept their loss first.`,
    zh: `${quote(id)} 的檔案遺失或無法讀取，因此無法恢復。請先放回檔案，或接受它們的遺失。`,
  }),
});

const names = z
  .array(z.string())
  .min(1)
  .max(LIMITS.agents * 2);

/** Runs a choice on the home as it is at that moment, and then records what follows from it. */
function choose({ instance }: Context, act: () => Promise<void>): Promise<void> {
  const look = { withNames: true };
  instance.home.folders.sweepIfOlderThan(0);
  return withHomeCaughtUp(
    instance,
    async () => {
      await act();
      instance.home.folders.sweepIfOlderThan(0);
      await recordOutsideEdits(instance, look);
    },
    look,
  );
}

function requireSuspended({ instance }: Context, ids: readonly string[]): Suspended[] {
  const suspended = new Map(suspendedAgents(instance.home.snapshot()).map((one) => [one.id, one]));
  return [...new Set(ids)].map((id) => {
    const one = suspended.get(id);
    if (!one) throw refusals.not_suspended({ id });
    return one;
  });
}

export const acceptLostFiles = operation({
  route: "POST /api/recovery/accept",
  summary: "Accept that files are missing, empty or cut short, so that their defaults come into force",
  roles: ADMINS,
  input: z.strictObject({ files: names }),
  async run(context, { files }): Promise<{ accepted: string[] }> {
    const { instance } = context;
    await choose(context, async () => {
      const lost = new Map(lostFiles(instance.home, instance.home.snapshot()).map(({ file, agent }) => [file, agent]));
      if (files.includes(FILES.org) && !lost.has(FILES.org)) throw refusals.org_is_restored();
      for (const file of files) if (!lost.has(file)) throw refusals.file_not_lost({ file });
      stopExpecting(instance, files);
      const touched = files.flatMap((file) => lost.get(file) ?? []);
      const agent = touched.length === 1 ? touched[0] : "";
      // An agent's file is named by `touched`, which may run to thousands.
      const details = { files: files.length === 1 ? files : files.filter((file) => !lost.get(file)) };
      await auditEvent(context, { type: "file_loss_accepted", agent, touched, details });
    });
    return { accepted: files };
  },
});

export const resumeAgents = operation({
  route: "POST /api/recovery/resume",
  summary: "Give suspended agents, as they are now, the tokens, grants, schedules and work that they held",
  roles: ADMINS,
  input: z.strictObject({ agents: names }),
  async run(context, { agents }): Promise<{ resumed: string[] }> {
    const { instance } = context;
    await choose(context, async () => {
      for (const { id, can_resume } of requireSuspended(context, agents))
        if (!can_resume) throw refusals.not_back({ id });
      await instance.db.updateTable("imprints").set({ missing_since: null }).where("agent", "in", agents).execute();
      await remember(instance, agents, agents);
      await auditAgents(context, "agent_resumed", agents);
    });
    return { resumed: agents };
  },
});

export const endAgentAccess = operation({
  route: "POST /api/recovery/end",
  summary: "End for good the tokens, grants, schedules and work that suspended agents held",
  roles: ADMINS,
  input: z.strictObject({ agents: names }),
  async run(context, { agents }): Promise<{ ended: string[] }> {
    const { instance } = context;
    await choose(context, async () => {
      instance.home.snapshot().requireOrg();
      const ids = requireSuspended(context, agents).map(({ id }) => id);
      const at = new Date().toISOString();
      await inShortTransactions(
        instance.db,
        ids.map((id) => endingAccessOf(instance.dir, id, at)),
      );
      await remember(instance, ids, ids);
      await auditAgents(context, "agent_access_ended", ids);
    });
    return { ended: agents };
  },
});
