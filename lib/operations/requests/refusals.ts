import { defineRefusals } from "@/lib/common/refusal";
import type { RequestStatus } from "@/lib/store/requests";

export const MAX_PENDING = 50;

const STATUS_IN_CHINESE = { pending: "送出", approved: "核准", declined: "婉拒", withdrawn: "撤回" };

export const requestRefusals = defineRefusals({
  request_not_found: ({ id }: { id: number }) => ({
    status: 404,
    en: `Request ${id} was not found or not visible.`,
    zh: `找不到申請 ${id}，或你沒有權限查看。`,
  }),
  request_closed: ({ id, status }: { id: number; status: RequestStatus }) => ({
    status: 409,
    en: `Request ${id} has already been ${status}.`,
    zh: `申請 ${id} 已經${STATUS_IN_CHINESE[status]}。`,
  }),
  request_repeated: ({ id }: { id: number }) => ({
    status: 409,
    en: `You have asked for this already, in request ${id}, which is still waiting.`,
    zh: `你已經在申請 ${id} 提出相同的內容，目前仍在等待處理。`,
  }),
  request_outdated: () => ({
    status: 409,
    en: "The employee has changed since this was requested, so approving it could overwrite that. Decline it, and ask for a new request.",
    zh: "這位 AI 員工在申請送出後已有變動，核准可能會覆蓋那些變動。請婉拒，並請對方重新申請。",
  }),
  request_changes_nothing: () => ({
    status: 422,
    en: "That would change nothing, so there is nothing to ask for.",
    zh: "這不會造成任何變更，不需要提出申請。",
  }),
  too_many_requests_pending: () => ({
    status: 422,
    en: `You have ${MAX_PENDING} requests waiting, which is the limit. Withdraw one, or wait for an answer.`,
    zh: `你已有 ${MAX_PENDING} 件申請等待處理，已達上限。請先撤回其中一件，或等待回覆。`,
  }),
});
