import * as z from "zod";
import { changeOperation } from "@/lib/changes/change-operation";
import { checkRename } from "@/lib/operations/grants/named-departments";
import { agentsVisibleTo } from "@/lib/visibility";
import { Draft } from "./draft";
import { agentRefusals } from "./refusals";

export const renameDepartment = changeOperation({
  route: "POST /api/departments/rename",
  summary: "Rename a department, or merge it into one that exists",
  roles: ["admin", "manager"],
  input: { from: z.string().min(1), to: z.string().regex(/\S/) },
  plan({ actor, instance }, snapshot, { from, to }) {
    const sees = agentsVisibleTo(actor, snapshot);
    const members = snapshot
      .requireOrg()
      .membersOf(from)
      .filter((id) => snapshot.has(id));
    if (!members.some(sees)) throw agentRefusals.unknown_department({ department: from });
    if (!members.every(sees)) throw agentRefusals.beyond_reach({ department: from });
    const draft = new Draft(snapshot);
    for (const id of members) draft.update(id, { department: to });
    // A manager is refused further on, in words that quote no policy, and may then ask the admins.
    // The pipeline would take the merge of a department of one for a move.
    if (actor.role === "admin") checkRename(instance, from, draft.department(to));
    return draft.propose("rename_department");
  },
});
