import { expect, test } from "vitest";
import { Home } from "@/lib/home/home";
import { decide } from "@/lib/policy/decide";
import { canSee } from "@/lib/policy/visibility";
import recorded from "../fixtures/duduclaw-decisions.json";
import { testHome } from "../support/open-home";

test.for(Object.entries(recorded.policies))(
  "under %s, every answer is the one that DuDuClaw gave",
  ([policy, answers]) => {
    const agents = recorded.agents.map(({ id, reportsTo, department }) => ({ id, reports_to: reportsTo, department }));
    const snapshot = new Home(testHome({ agents, pairs: recorded.pairs, policy })).snapshot();
    const ids = agents.map(({ id }) => id);
    const verdict = ({ allowed, reason }) => (allowed ? "allow" : reason);
    const table = (cell) => Object.fromEntries(ids.map((sender) => [sender, cell(sender)]));

    const decisions = table((sender) =>
      Object.fromEntries(
        ids.filter((id) => id !== sender).map((target) => [target, verdict(decide(snapshot, sender, target))]),
      ),
    );
    expect(Object.values(decisions).flatMap(Object.values)).toHaveLength(600);
    expect(decisions).toEqual(answers.decisions);
    expect(table((viewer) => ids.filter((id) => canSee(snapshot, viewer, id)).sort())).toEqual(answers.visible);
  },
);
