import * as z from "zod";
import { changeOperation, ignored } from "@/lib/changes/change-operation";
import { removedIds } from "@/lib/changes/removed-ids";
import { LIMITS } from "@/lib/common/limits";
import { verbatim } from "@/lib/common/text";
import { ADMINS, flag } from "@/lib/core/operation";
import { createAgent } from "@/lib/operations/agents/create-agent";
import { Draft } from "@/lib/operations/agents/draft";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { visibleAgent } from "@/lib/visibility";
import { Problems } from "./problems";
import { importRefusals } from "./refusals";

const names = { name: z.string().trim(), display_name: z.string().optional() };
const member = z.strictObject({ ...names, ...ignored("summary", "clash") });

export const deployTeam = changeOperation({
  route: "POST /api/teams",
  summary: "Create a team in one change: workers under the front desk, all with the industry as their department",
  roles: ADMINS,
  status: 201,
  input: {
    industry: z.string().trim().min(1),
    front_desk: member,
    workers: z.array(member).max(LIMITS.agents).default([]),
    /** The front desk's manager. */
    reports_to: z.string().default(""),
    reuse_id: flag,
  },
  async plan({ actor, instance, t }, snapshot, { industry, front_desk, workers, reports_to, reuse_id }) {
    const draft = new Draft(snapshot);
    const [department, manager] = [draft.department(industry), draft.manager(actor, reports_to)];
    const removed = reuse_id ? new Set<string>() : await removedIds(instance);
    const problems = new Problems();
    const seen = new Set<string>();
    for (const [index, { name: id, display_name }] of [front_desk, ...workers].entries()) {
      problems.attempt({ order: index, where: verbatim(display_name || id) }, () => {
        if (seen.has(id)) throw importRefusals.duplicate_id({ id });
        seen.add(id);
        draft.create(id, {
          display_name: display_name || id,
          department,
          reports_to: index === 0 ? manager : front_desk.name,
        });
        if (removed.has(id)) throw agentRefusals.id_was_removed({ id });
      });
    }
    problems.throwIfAny(t);
    return draft.propose("deploy_team");
  },
});

export const addTeamMember = changeOperation({
  route: "POST /api/teams/{front_desk}/members",
  summary: "Add one worker under a team's front desk, in the department that the front desk has now",
  roles: ADMINS,
  status: 201,
  input: { front_desk: z.string(), ...names, reuse_id: flag },
  plan(context, snapshot, { front_desk, name, display_name, reuse_id }) {
    snapshot.requireOrg();
    const { id, department } = visibleAgent(context.actor, snapshot, front_desk);
    if (!department) throw importRefusals.team_without_department({ id });
    const worker = { id: name, display_name: display_name || name, reports_to: id, department, reuse_id };
    return createAgent.plan(context, snapshot, worker);
  },
});
