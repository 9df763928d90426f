import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { saveChange } from "@/lib/changes/change-operation";
import { isRefusal } from "@/lib/common/refusal";
import { call } from "@/lib/core/operation";
import * as agents from "@/lib/operations/agents";
import * as delegation from "@/lib/operations/delegation";
import { listHistory, undoChange } from "@/lib/operations/history";
import { entryKey } from "@/lib/policy/rules";
import { adminContext } from "../support/context";
import { read, write, writeHome } from "../support/home";

const department = fc.constantFrom("", "sales", "Sales", "ops", "倉庫");
const orgs = fc
  .record({
    places: fc.array(fc.record({ above: fc.nat(), department }), { minLength: 2, maxLength: 7 }),
    pairs: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 3 }),
    policy: fc.constantFrom("department", "hierarchy", "open"),
  })
  .map(({ places, pairs, policy }) => ({
    policy,
    agents: places.map(({ above, department }, index) => ({
      id: `a${index}`,
      reports_to: index === 0 ? "" : `a${above % index}`,
      department,
    })),
    pairs: pairs.map((pair) => pair.map((member) => `a${member % places.length}`)).filter(([a, b]) => a !== b),
  }));

const editOutside = async ({ context }, file, from, to) => {
  write(context.instance.dir, file, read(context.instance.dir, file).replace(from, to));
  await catchUp(context.instance);
};
const saveEdit = ({ context }, action, edit) => saveChange(context, () => ({ action, edits: [edit] }));

const CHANGES = {
  create: ({ run, first, to }) => run(agents.createAgent, { id: "new", reports_to: first, department: to }),
  update: ({ run, first, second, to, revision }) =>
    run(agents.updateAgent, { id: first, display_name: "新 name", reports_to: second, department: to, revision }),
  bulk: ({ run, first, second, to }) =>
    run(agents.updateAgents, { ids: [first, second], reports_to: "", department: to }),
  remove: ({ run, first, second, revision }) => run(agents.removeAgent, { id: first, reassign_to: second, revision }),
  "remove the root": async ({ run, second }) =>
    run(agents.removeAgent, {
      id: "a0",
      reassign_to: second,
      revision: (await run(agents.getAgent, { id: "a0" })).revision,
    }),
  merge: ({ run, to }) => run(agents.renameDepartment, { from: "sales", to: to || "other" }),
  pairs: ({ run, first, second, saved }) =>
    run(delegation.changePairs, { add: [[first, second]], remove: saved.allow.slice(0, 1) }),
  policy: ({ run, saved }) =>
    run(delegation.saveDelegation, { policy: "hierarchy", allow: [], revision: saved.revision }),
  settings: ({ run, saved }) =>
    run(delegation.saveSettings, { a2a_trusted: true, require_identity_token: false, revision: saved.status.revision }),
  pause: ({ run, first }) => run(agents.setStatus, { id: first, status: "paused" }),
  tools: (scene) =>
    saveEdit(scene, "set_capabilities", {
      type: "tools",
      id: scene.first,
      field: "denied_tools",
      before: [],
      after: ["Bash"],
    }),
  policies: (scene) => saveEdit(scene, "edit_policies", { type: "policies", before: "", after: "// None yet.\n" }),
  "outside move": (scene) => editOutside(scene, "org.toml", 'reports_to = "a0"', 'reports_to = "gone"'),
  "outside rename": (scene) => editOutside(scene, `agents/${scene.first}/agent.toml`, 'display_name = "', "$&Dr "),
};

function valuesOf({ home }) {
  const snapshot = home.snapshot();
  const config = snapshot.requireConfig();
  return {
    config: { ...config, allow: new Set(config.allow.map((entry) => entryKey("allow", entry))) },
    rows: snapshot.requireOrg().rows,
    profiles: new Map(
      snapshot.ids().map((id) => {
        const { capabilities, ...profile } = snapshot.profile(id).value;
        return [id, { ...profile, denied_tools: capabilities.denied_tools ?? [] }];
      }),
    ),
    policies: home.policies.current().value,
  };
}

test.each(Object.keys(CHANGES))(
  "%s, then its undo, restores every value; undoing that makes it again",
  async (kind) => {
    let undone = 0;
    const property = fc.asyncProperty(orgs, fc.nat(), fc.nat(), department, async (org, one, other, to) => {
      const context = adminContext(writeHome(org));
      const { instance } = context;
      try {
        const run = (operation, input = {}) => call(operation, context, input);
        const [first, second] = [one, other].map((index) => org.agents[index % org.agents.length].id);
        await catchUp(instance);
        const before = valuesOf(instance);
        const [{ revision }, saved] = [await run(agents.getAgent, { id: first }), await run(delegation.getDelegation)];
        await CHANGES[kind]({ context, run, first, second, to, revision, saved }).catch((error) => {
          if (!isRefusal(error)) throw error;
        });
        const after = valuesOf(instance);
        const [entry] = (await run(listHistory)).items;
        if (!entry) {
          expect(after).toEqual(before);
          return;
        }

        const undo = await run(undoChange, { id: entry.id });
        expect(valuesOf(instance)).toEqual(before);
        undone++;
        // That would bring back a missing manager, which no change may add.
        if (kind === "outside move") return;
        await run(undoChange, { id: undo.change_id });
        expect(valuesOf(instance)).toEqual(after);
      } finally {
        instance.close();
        rmSync(instance.dir, { recursive: true });
      }
    });
    await fc.assert(property, { numRuns: 12 });
    expect(undone).toBeGreaterThan(0);
  },
);
