import { changeOperation } from "@/lib/changes/change-operation";
import { ACCESS_ENDS } from "@/lib/changes/end-access";
import { outcomeOf } from "@/lib/changes/outcome";
import type { Notice } from "@/lib/changes/proposal";
import { FILES } from "@/lib/files/paths";
import { signAllAgents } from "@/lib/operations/connect/sign-all";
import { invert, isReversible, ofType, type Edit } from "@/lib/policy/edits";
import { rowId } from "@/lib/store/row-id";
import { renderKey } from "@/lib/toml/render";
import { editsVisibleTo } from "@/lib/visibility";
import { readEntry } from "./entries";
import { withFoldersFromTrash } from "./from-trash";
import { historyRefusals } from "./refusals";

export const undoChange = changeOperation({
  route: "POST /api/history/{id}/undo",
  summary: "Reverse a change, as a new change",
  roles: ["admin", "manager"],
  input: { id: rowId },
  async plan({ instance, actor }, snapshot, { id }) {
    const { entry, edits } = await readEntry(instance.db, editsVisibleTo(actor, snapshot), id);
    if (entry.partial) throw historyRefusals.beyond_reach();
    if (entry.undone_by !== null) throw historyRefusals.already_undone({ id, undone_by: entry.undone_by });
    const secrets = ofType(edits, "secret_option").map(({ path }) => renderKey(path));
    if (!entry.reversible)
      throw secrets.length > 0 ? historyRefusals.secret_not_kept({ keys: secrets }) : historyRefusals.no_earlier_org();
    const reversed = withFoldersFromTrash(instance.dir, snapshot, invert(edits.filter(isReversible)));
    const returns = ofType(reversed, "row").some(({ id: agent, after }) => after && !snapshot.has(agent));
    const removes = outcomeOf(snapshot, { edits: reversed }).removed.length > 0;
    const notices = [...(returns ? [ACCESS_STAYS_ENDED] : []), ...(removes ? [ACCESS_ENDS] : [])];
    if (secrets.length > 0) notices.push(secretStays(secrets));
    return { action: "undo", undoes: id, edits: reversed, notices };
  },
  // As when the setting is saved: requiring tokens before the agents have them would lock them out.
  async beforeWrite(context, { id }) {
    const { db, home } = context.instance;
    const { edits } = await readEntry(db, editsVisibleTo(context.actor, home.snapshot()), id);
    if (edits.some(stoppedRequiringTokens)) await signAllAgents(context);
  },
});

function stoppedRequiringTokens(edit: Edit): boolean {
  return edit.type === "setting" && edit.key === "require_identity_token" && edit.before === true;
}

function secretStays(keys: string[]): Notice {
  return {
    code: "secret_stays",
    text: {
      en: `This leaves ${keys.join(", ")} as it is now: it may hold secrets, so the history has no earlier value. Change it back by hand in ${FILES.settings}.`,
      zh: `${keys.join("、")} 會維持現狀：它可能含有機密，因此變更紀錄沒有保存原本的值。請直接編輯 ${FILES.settings} 改回。`,
    },
  };
}

const ACCESS_STAYS_ENDED: Notice = {
  code: "access_stays_ended",
  text: {
    en: "The tokens, grants, schedules, queued work and managers' access that ended with the removal do not come back, and its autopilot rules stay off.",
    zh: "移除時一併終止的權杖、授權、排程、排隊中的工作與主管帳號權限不會恢復，它的自動化規則也維持關閉。",
  },
};
