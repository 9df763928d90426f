import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { changeOperation, saveChange } from "@/lib/changes/change-operation";
import { LIMITS } from "@/lib/common/limits";
import { isRefusal } from "@/lib/common/refusal";
import { storableText } from "@/lib/common/storable-text";
import { ADMINS, flag, operation, type Context } from "@/lib/core/operation";
import { closeRequest, reopenRequest, type RequestStatus } from "@/lib/store/requests";
import { rowId } from "@/lib/store/row-id";
import { pendingRequest, showRequest, type RequestView } from "./list-requests";
import { requestRefusals } from "./refusals";
import { planAskedChange } from "./requestable";

const approval = changeOperation({
  route: "POST /api/requests/{id}/approve",
  summary: "Make a requested change, validated again on the org as it is now",
  roles: ADMINS,
  input: { id: rowId, reuse_id: flag },
  async plan(context, snapshot, { id, reuse_id }) {
    const { operation, input } = await pendingRequest(context, id);
    const confirmed = operation === "createAgent" ? { ...input, reuse_id } : input;
    const proposal = await planAskedChange(context, snapshot, operation, confirmed).catch((error: unknown) => {
      throw isRefusal(error) && error.code === "stale_revision" ? requestRefusals.request_outdated() : error;
    });
    return { ...proposal, action: "approve_request" };
  },
});

export const approveRequest: typeof approval = {
  ...approval,
  async run(context, input) {
    if (input.dry_run) return approval.run(context, input);
    const { id, reviewed, note: answer } = input;
    const request = await pendingRequest(context, id);
    const note = [`Request ${id} from ${request.requester}`, request.note, answer].filter(Boolean).join(" · ");

    // It is closed just before the write, so that a change is never made for a request that was withdrawn meanwhile.
    let claimed = false;
    const beforeWrite = async (): Promise<void> => {
      await close(context, id, "approved", answer);
      claimed = true;
    };
    const saved = await saveChange(context, (snapshot) => approval.plan(context, snapshot, input), {
      note,
      reviewed,
      beforeWrite,
    }).catch(async (error: unknown) => {
      const willComplete = isRefusal(error) && error.code === "change_interrupted";
      if (claimed && !willComplete) await reopenRequest(context.instance.db, id);
      throw error;
    });
    await context.instance.db
      .updateTable("requests")
      .set({ change_id: saved.change_id })
      .where("id", "=", id)
      .execute();
    await announce(context, { ...request, status: "approved", change_id: saved.change_id });
    return saved;
  },
};

export const declineRequest = operation({
  route: "POST /api/requests/{id}/decline",
  summary: "Decline a request, with a reason for the requester",
  roles: ADMINS,
  input: z.strictObject({ id: rowId, note: storableText.trim().max(LIMITS.noteCharacters).optional() }),
  run: async (context, { id, note }) => announce(context, await close(context, id, "declined", note)),
});

export const withdrawRequest = operation({
  route: "POST /api/requests/{id}/withdraw",
  summary: "Take back one's own request",
  roles: ["manager"],
  input: z.strictObject({ id: rowId }),
  run: async (context, { id }) => announce(context, await close(context, id, "withdrawn")),
});

async function close(context: Context, id: number, status: RequestStatus, answer?: string): Promise<RequestView> {
  await pendingRequest(context, id);
  const row = await closeRequest(context.instance.db, id, {
    status,
    closed_by: context.actor.name,
    answer: answer || null,
  });
  // Someone else got there first, and asking again says what they did.
  return row ? showRequest(context, row) : close(context, id, status, answer);
}

async function announce(context: Context, request: RequestView): Promise<RequestView> {
  const { id, status, agent, requester, change_id } = request;
  if (status !== "pending")
    await auditEvent(context, { type: `request_${status}`, agent, details: { request_id: id, requester, change_id } });
  return request;
}
