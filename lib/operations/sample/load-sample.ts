import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS } from "@/lib/core/operation";
import { Draft } from "@/lib/operations/agents/draft";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { diffEntries } from "@/lib/policy/edits";
import { SAMPLE_AGENTS, SAMPLE_PAIRS } from "./sample-company";
import { addSampleGrants } from "./sample-grants";

export const loadSample = changeOperation({
  route: "POST /api/sample",
  summary: "Fill an empty home with a sample company",
  roles: ADMINS,
  input: {},
  plan(_, snapshot) {
    if (snapshot.ids().length > 0) throw agentRefusals.home_not_empty();
    const draft = new Draft(snapshot);
    for (const [id, display_name, reports_to, department] of SAMPLE_AGENTS) {
      draft.create(id, { display_name, reports_to, department }, { role: reports_to ? "specialist" : "main" });
    }
    const { allow } = snapshot.requireConfig();
    draft.edits.push(...diffEntries("allow", allow, [...allow, ...SAMPLE_PAIRS]));
    return draft.propose("load_sample");
  },
  async reply(context) {
    await addSampleGrants(context);
    return { agents: SAMPLE_AGENTS.length };
  },
});
