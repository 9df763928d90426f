import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { LIMITS } from "@/lib/common/limits";
import { isRefusal } from "@/lib/common/refusal";
import { storableText } from "@/lib/common/storable-text";
import { boundAgent } from "@/lib/core/actor";
import { operation, parseInput, type Context } from "@/lib/core/operation";
import { visibleAgent } from "@/lib/visibility";
import { showRequest } from "./list-requests";
import { MAX_PENDING, requestRefusals } from "./refusals";
import { planAskedChange, askedChange, type AskedChange } from "./requestable";

export const sendRequest = operation({
  route: "POST /api/requests",
  summary: "Ask the admins for a change that is beyond a manager's reach",
  roles: ["manager"],
  status: 201,
  input: z.strictObject({
    operation: z.enum(askedChange.options.map(({ shape }) => shape.operation.value)),
    input: z.looseObject({}),
    note: storableText.trim().max(LIMITS.noteCharacters).default(""),
  }),
  async run(context, { note, ...typed }) {
    const asked = parseInput(askedChange, typed);
    const { instance, actor } = context;
    const agent = boundAgent(actor)!;
    // Left out, it means "under me" from a manager, but "at the top" from the admin who approves.
    if (asked.operation === "createAgent") asked.input.reports_to ??= agent;
    await checkAskedChange(context, asked);
    const wanted = { operation: asked.operation, input: JSON.stringify(asked.input) };
    const who = { requester_id: actor.id, requester: actor.name, agent };

    const row = await instance.db.transaction().execute(async (db) => {
      const own = db.selectFrom("requests").selectAll().where("requester_id", "=", actor.id);
      const waiting = await own.where("status", "=", "pending").execute();
      const same = waiting.find(({ operation, input }) => operation === wanted.operation && input === wanted.input);
      if (same) throw requestRefusals.request_repeated({ id: same.id });
      if (waiting.length >= MAX_PENDING) throw requestRefusals.too_many_requests_pending();
      const values = { ...wanted, ...who, at: new Date().toISOString(), note, status: "pending" } as const;
      return db.insertInto("requests").values(values).returningAll().executeTakeFirstOrThrow();
    });
    await auditEvent(context, {
      type: "request_sent",
      agent,
      details: { request_id: row.id, operation: row.operation },
    });
    return showRequest(context, row);
  },
});

async function checkAskedChange(context: Context, { operation, input }: AskedChange): Promise<void> {
  const snapshot = context.instance.home.snapshot();
  if (operation === "changePairs") {
    // The partner is usually hidden from the manager. Looking it up now would tell them who exists, so approval does.
    const [[own, partner]] = input.add;
    if (visibleAgent(context.actor, snapshot, own).id === partner) throw requestRefusals.request_changes_nothing();
    return;
  }
  const changesSomething = await planAskedChange(context, snapshot, operation, input).then(
    ({ edits }) => edits.length > 0,
    (error: unknown) => {
      // That is what a request is for.
      if (isRefusal(error) && error.code === "beyond_reach") return true;
      throw error;
    },
  );
  if (!changesSomething) throw requestRefusals.request_changes_nothing();
}
