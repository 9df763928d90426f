import { change, type Check, type Finding } from "@/lib/core/finding";
import { isLoss } from "@/lib/home/expected-file";
import type { Snapshot } from "@/lib/home/snapshot";
import { configFindings, REQUIRE_TOKENS } from "@/lib/operations/delegation/config-findings";
import { delegationIn } from "@/lib/operations/delegation/get-delegation";
import { suggestPolicy } from "@/lib/policy/explain";

type Repairs = Pick<Finding, "repair" | "alternative">;

const IDENTITY_UNSET: Finding = {
  code: "soft_identity",
  severity: "info",
  agents: [],
  text: {
    en: "require_identity_token is not set. Orgate requires tokens all the same, but DuDuClaw before 1.80 reads that as soft.",
    zh: "尚未設定 require_identity_token。Orgate 仍會要求權杖，但 1.80 之前的 DuDuClaw 會視為寬鬆模式。",
  },
  advice: REQUIRE_TOKENS,
};

/** What the status panel warns of, each with its repair. */
export const checkConfig: Check = (_, snapshot) => {
  // A file that vanished has a finding of its own, and an agent that may come back should keep its pairs.
  const findings = configFindings(snapshot).filter(({ code, agents }) => {
    if (code === "config_unreadable") return !isLoss(snapshot.configFile.problem);
    return code !== "unknown_pair_member" || !snapshot.suspensionOf(agents[0]!);
  });
  const { revision, status } = delegationIn(snapshot);
  if (status.readable && status.identity === "unset") findings.push(IDENTITY_UNSET);
  const revisions = { policy: revision, settings: status.revision };
  return findings.map((finding) => ({ ...finding, ...repairsFor(finding, snapshot, revisions) }));
};

function repairsFor(
  { code, agents }: Finding,
  { orgFile, configFile }: Snapshot,
  revisions: { policy: string; settings: string },
): Repairs {
  const switchTo = (policy: string | undefined): Repairs => {
    const label = { en: `Switch to ${policy}`, zh: `改用 ${policy} 政策` };
    return policy ? { repair: change("PUT", "/api/delegation", { policy, revision: revisions.policy }, label) } : {};
  };
  switch (code) {
    case "org_missing":
    case "org_unreadable":
      // A file from a newer release is not broken.
      return orgFile.problem?.code === "org_schema" ? {} : REPLACE_ORG;
    case "open_policy":
      return switchTo("department");
    case "unknown_policy":
      return switchTo(suggestPolicy(String(configFile.value?.config.policy)));
    case "soft_identity": {
      const body = { require_identity_token: true, revision: revisions.settings };
      return { repair: change("PUT", "/api/delegation/settings", body, labels.requireTokens) };
    }
    case "malformed_pair":
      return { repair: change("POST", "/api/delegation/prune", {}, labels.removeMalformed) };
    case "unknown_pair_member":
      return { repair: change("POST", "/api/delegation/prune", { member: agents[0] }, labels.removePairs) };
    default:
      return {};
  }
}

const labels = {
  restore: { en: "Restore the last good state", zh: "還原為最後完好的狀態" },
  rebuild: { en: "Rebuild from employees' files", zh: "由 AI 員工的檔案重建" },
  requireTokens: { en: "Require tokens", zh: "改為要求權杖" },
  removeMalformed: { en: "Remove malformed entries", zh: "移除格式錯誤的項目" },
  removePairs: { en: "Remove its pairs", zh: "移除相關配對" },
};

const REPLACE_ORG: Repairs = {
  repair: change("POST", "/api/org/restore", { source: "last_good" }, labels.restore),
  alternative: change("POST", "/api/org/restore", { source: "mirrors" }, labels.rebuild),
};
