import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import type { Edit } from "@/lib/policy/edits";
import { visibleAgent } from "@/lib/visibility";
import { capabilitiesOf } from "./get-connection";

const toolName = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u);
const tools = z
  .array(toolName)
  .max(500)
  .transform((names) => [...new Set(names)]);

export const setCapabilities = changeOperation({
  route: "PUT /api/agents/{id}/capabilities",
  summary: "Set the tools that an agent may and may not use",
  roles: ADMINS,
  input: { id: z.string(), allowed_tools: tools.optional(), denied_tools: tools.optional(), revision: z.string() },
  plan({ actor }, snapshot, { id, revision, ...wanted }) {
    visibleAgent(actor, snapshot, id);
    const current = capabilitiesOf(snapshot, id);
    if (!current) throw snapshot.profile(id).problem ?? agentRefusals.no_agent_folder({ id });
    if (current.revision !== revision) throw refusals.stale_revision({ current });
    const edits = (["allowed_tools", "denied_tools"] as const).flatMap((field): Edit[] => {
      const after = wanted[field];
      return after ? [{ type: "tools", id, field, before: current[field], after }] : [];
    });
    return { action: "set_capabilities", edits };
  },
  reply: ({ instance }, { id }) => capabilitiesOf(instance.home.snapshot(), id)!,
});
