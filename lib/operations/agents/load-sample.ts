import { diffEntries } from "@/lib/policy/edits";
import { changeOperation } from "../changes/change-operation";
import { addSampleGrants } from "../grants/sample-grants";
import { ADMINS } from "../operation";
import { Draft } from "./draft";
import { agentRefusals } from "./refusals";
import { SAMPLE_AGENTS, SAMPLE_PAIRS } from "./sample-company";

export const loadSample = changeOperation({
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
