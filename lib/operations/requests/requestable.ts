import * as z from "zod";
import type { Proposal } from "@/lib/changes/proposal";
import { count, quote, sentences, type Text } from "@/lib/common/text";
import { parseInput, type Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { createAgent } from "@/lib/operations/agents/create-agent";
import { removeAgent } from "@/lib/operations/agents/remove-agent";
import { renameDepartment } from "@/lib/operations/agents/rename-department";
import { updateAgent } from "@/lib/operations/agents/update-agent";
import { updateAgents } from "@/lib/operations/agents/update-agents";
import { changePairs } from "@/lib/operations/delegation/change-pairs";

const typed = z.string().max(500);
const placement = { reports_to: typed.optional(), department: typed.optional() };
const fields = { ...placement, display_name: typed.optional() };

function requestable<Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ operation: z.ZodLiteral<Name>; input: z.ZodObject<Shape, z.core.$strict> }> {
  return z.object({ operation: z.literal(name), input: z.strictObject(shape) });
}

/** What can be asked for. Each input has only the fields that a request may set. */
export const askedChange = z.discriminatedUnion("operation", [
  // The body of a refused create may be sent as it is, but a removed id is for the admin to confirm.
  requestable("createAgent", {
    id: typed,
    ...fields,
    reuse_id: z
      .boolean()
      .transform(() => undefined)
      .optional(),
  }),
  requestable("updateAgent", { id: typed, revision: typed, ...fields, description: typed.optional() }),
  requestable("updateAgents", { ids: z.array(typed), ...placement }),
  requestable("removeAgent", { id: typed, revision: typed, reassign_to: typed.optional() }),
  requestable("renameDepartment", { from: typed, to: typed }),
  requestable("changePairs", { add: z.tuple([z.tuple([typed, typed.trim().min(1)])]) }),
]);
export type AskedChange = z.output<typeof askedChange>;

const OPERATIONS = { createAgent, updateAgent, updateAgents, removeAgent, renameDepartment, changePairs };

/** Plans a requested change through its own operation, as whoever the context belongs to. */
export async function planAskedChange(
  context: Context,
  snapshot: Snapshot,
  name: AskedChange["operation"],
  input: object,
): Promise<Proposal> {
  const target = OPERATIONS[name];
  return target.plan(context, snapshot, parseInput<z.ZodType>(target.input, input) as never);
}

/** Says what is asked for in the requester's own words only, so that it shows them nothing they could not see. */
export function describeAskedChange({ operation, input }: AskedChange): { title: Text; detail: Text } {
  const plain = (en: string, zh: string, detail: Text[] = []) => ({ title: { en, zh }, detail: sentences(detail) });
  switch (operation) {
    case "createAgent":
      return plain(`Add the employee ${input.id}`, `新增 AI 員工 ${input.id}`, fieldWords(input));
    case "updateAgent":
      return plain(`Change ${input.id}`, `修改 ${input.id}`, [
        ...fieldWords(input),
        ...labelled(input.description, "Description", "職責說明"),
      ]);
    case "updateAgents": {
      const some = input.ids.slice(0, 5).join(", ") + (input.ids.length > 5 ? "…" : "");
      const [en, zh] = [
        `Change ${count(input.ids.length, "employee")}: ${some}`,
        `修改 ${input.ids.length} 位 AI 員工：${some}`,
      ];
      return plain(en, zh, fieldWords(input));
    }
    case "removeAgent": {
      const heir = input.reassign_to;
      const handover = heir ? [{ en: `Its reports go to ${heir}.`, zh: `下屬改由 ${heir} 接手。` }] : [];
      return plain(`Remove ${input.id}`, `移除 ${input.id}`, handover);
    }
    case "renameDepartment":
      return plain(
        `Rename the department ${quote(input.from)} to ${quote(input.to)}`,
        `將部門 ${quote(input.from)} 改名為 ${quote(input.to)}`,
      );
    case "changePairs": {
      const [[own, other]] = input.add;
      return plain(`Pair ${own} with ${other}`, `讓 ${own} 與 ${other} 跨部門協作`);
    }
  }
}

function fieldWords({ display_name, reports_to, department }: z.output<z.ZodObject<typeof fields>>): Text[] {
  return [
    ...labelled(display_name, "Name", "名稱"),
    ...labelled(reports_to, "Manager", "直屬主管"),
    ...labelled(department, "Department", "部門"),
  ];
}

function labelled(value: string | undefined, en: string, zh: string): Text[] {
  return value === undefined ? [] : [{ en: `${en}: ${value || "none"}.`, zh: `${zh}：${value || "無"}。` }];
}
