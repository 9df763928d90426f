import { auditEvent } from "@/lib/audit/event";
import { logToolCall } from "@/lib/audit/hand-overs";
import { defineRefusals, type Refusal } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";
import { boundAgent, NOBODY } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { attempt } from "@/lib/files/watched";
import { isSignatureOf, readIdentityKey } from "@/lib/home/identity";
import type { Snapshot } from "@/lib/home/snapshot";
import { isReservedId } from "@/lib/policy/ids";

const CONNECT = {
  en: "An admin sets this up with orgate agent connect.",
  zh: "請管理員以 orgate agent connect 設定。",
};

const refusals = defineRefusals({
  identity_missing: () => ({
    status: 401,
    en: `DUDUCLAW_AGENT_ID is not set. ${CONNECT.en}`,
    zh: `沒有設定 DUDUCLAW_AGENT_ID。${CONNECT.zh}`,
  }),
  token_missing: () => ({
    status: 401,
    en: `DUDUCLAW_AGENT_TOKEN is not set. ${CONNECT.en}`,
    zh: `沒有設定 DUDUCLAW_AGENT_TOKEN。${CONNECT.zh}`,
  }),
  token_wrong: ({ id }: { id: string }) => ({
    status: 401,
    en: `DUDUCLAW_AGENT_TOKEN is not the token of ${quote(id)}. ${CONNECT.en}`,
    zh: `DUDUCLAW_AGENT_TOKEN 不是 ${quote(id)} 的權杖。${CONNECT.zh}`,
  }),
  key_missing: () => ({
    status: 401,
    en: `This home has no identity.key, so no token can be checked. ${CONNECT.en}`,
    zh: `這個資料夾沒有 identity.key，無法驗證權杖。${CONNECT.zh}`,
  }),
  reserved_id: ({ id }: { id: string }) => ({
    status: 403,
    en: `${quote(id)} is a reserved id, and no agent may act under it.`,
    zh: `${quote(id)} 是系統保留的 ID，AI 員工不能使用。`,
  }),
  unknown_agent: ({ id }: { id: string }) => ({
    status: 403,
    en: `${quote(id)} is not an agent of this home.`,
    zh: `${quote(id)} 不是這個資料夾中的 AI 員工。`,
  }),
  agent_inactive: ({ id }: { id: string }) => ({
    status: 403,
    en: `${quote(id)} is not active, or its agent.toml cannot be read.`,
    zh: `${quote(id)} 目前未啟用，或它的 agent.toml 無法讀取。`,
  }),
});

/** Why this id cannot act now, whatever it can prove. */
function standingObjection(snapshot: Snapshot, id: string): Refusal | undefined {
  if (isReservedId(id)) return refusals.reserved_id({ id });
  const standing = snapshot.standingOf(id);
  if (standing === "active") return undefined;
  return standing === "missing" ? refusals.unknown_agent({ id }) : refusals.agent_inactive({ id });
}

function proofObjection({ dir }: Instance, id: string, token: string): Refusal | undefined {
  const { value: key, problem } = attempt(() => readIdentityKey(dir));
  if (!key) return problem ?? refusals.key_missing();
  if (!token) return refusals.token_missing();
  return isSignatureOf(key, id, token) ? undefined : refusals.token_wrong({ id });
}

/** Refuses, and logs, a process that may not act as the agent it names. In soft mode a failed proof is only returned. */
export async function identify(instance: Instance, id: string, token: string): Promise<Refusal | undefined> {
  const unproven = proofObjection(instance, id, token);
  const snapshot = instance.home.snapshot();
  // The proof first, so that trying ids does not tell which exist.
  const refusal = id
    ? ((snapshot.rules.strictIdentity ? unproven : undefined) ?? standingObjection(snapshot, id))
    : refusals.identity_missing();
  const fault = refusal ?? unproven;
  if (fault) {
    const type = refusal ? "identity_refused" : "identity_unproven";
    const details = { reason: fault.code, message: fault.message };
    await auditEvent({ instance, actor: NOBODY, via: "mcp" }, { type, agent: id, details });
  }
  if (refusal) throw refusal;
  return unproven;
}

/** Before each call: an agent that was paused or removed after its server started can do nothing more. */
export async function requireStanding({ instance, actor }: Context, snapshot: Snapshot, tool: string): Promise<void> {
  const sender = boundAgent(actor) ?? "";
  const refusal = standingObjection(snapshot, sender);
  if (!refusal) return;
  const refused = { sender, target: "", reason: refusal.code, policy: snapshot.rules.policy, path: tool };
  await logToolCall(instance.dir, sender, refused, "delegation_denied");
  throw refusal;
}
