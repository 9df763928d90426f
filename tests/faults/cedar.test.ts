import { expect, onTestFinished, test } from "vitest";
import { agent, delegation } from "../access/serve";
import { stdioClient } from "../mcp/client";
import { write } from "../support/home";
import { testHome } from "../support/open-home";
import { serveHome } from "../support/serve-home";

// V8 optimizes the calls into Cedar only after many thousands, and a request of a new shape then makes it undo that.
const DECISIONS = Number(process.env.DECISIONS ?? 0);
const timeout = 120_000 + DECISIONS * 10;

const POLICIES = `permit (principal, action == Action::"pay", resource);
forbid (principal, action == Action::"pay", resource) when { context.amount > 1000 };
forbid (principal, action == Action::"refund", resource) when { context.amount.greaterThan(decimal("10.0")) };
forbid (principal, action == Action::"delegate", resource) when { principal has trust && principal.trust == "low" };
forbid (principal, action == Action::"tool.agent_status", resource) when { context.input.agent_id == "ceo" };
forbid (principal, action == Action::"tool.schedules_list", resource) when { context.input.before > 5 };`;

/** The first of `kinds` for a long while, then all of them in turn. */
const kindAt = (kinds, index, total) => kinds[index < total * 0.75 ? 0 : index % kinds.length];

test("the server outlives a long run of Cedar decisions of mixed kinds", { timeout }, async () => {
  const { dir, server, admin } = await serveHome();
  write(dir, "orgate/policies.cedar", POLICIES);
  const paying = (amount, name = "pay") => ({
    subject: agent("ann"),
    action: { name },
    resource: { type: "Bill", id: "1" },
    context: { amount },
  });
  const kinds = [
    [paying(12), "permitted"],
    [paying("12"), "policy_error"],
    [paying(5000), "forbidden_by_policy"],
    [paying(undefined), "policy_error"],
    [paying({ nested: [1, "\ud800"] }), "policy_error"],
    [paying(19.99, "refund"), "forbidden_by_policy"],
    [paying(2, "refund"), "no_permit"],
    [{ ...paying(1), resource: { type: "not a type", id: "1" } }, "invalid_request"],
    [
      { ...delegation("ann", "bob"), subject: { ...agent("ann"), properties: { trust: "low" } } },
      "forbidden_by_policy",
    ],
    [delegation("ann", "bob"), "same_department"],
  ];
  const total = DECISIONS || 44_000;
  for (let done = 0; done < total; done += 1000) {
    const batch = Array.from({ length: 1000 }, (_, index) => kindAt(kinds, done + index, total));
    const { body } = await admin("POST", "/access/v1/evaluations", { evaluations: batch.map(([asked]) => asked) });
    expect(body.evaluations.map(({ context }) => context.reason)).toEqual(batch.map(([, reason]) => reason));
  }
  expect([server.process.exitCode, server.process.signalCode]).toEqual([null, null]);
});

test("so does orgate mcp", { timeout }, async () => {
  const dir = testHome();
  write(dir, "orgate/policies.cedar", POLICIES);
  const ann = await stdioClient(dir, "ann");
  onTestFinished(() => ann.close());
  const kinds = [
    ["agent_status", { agent_id: "bob" }, '"bob"'],
    ["agent_status", { agent_id: "ceo" }, "forbids"],
    ["schedules_list", {}, "raised an error"],
    ["schedules_list", { before: 9 }, "forbids"],
    ["schedules_list", { before: 2 }, "items"],
  ];
  const total = DECISIONS || 4000;
  for (let done = 0; done < total; done += 50) {
    const batch = Array.from({ length: 50 }, (_, index) => kindAt(kinds, done + index, total));
    const replies = await Promise.all(batch.map(([tool, args]) => ann.call(tool, args)));
    expect(replies.filter(({ text }, index) => !text.includes(batch[index][2]))).toEqual([]);
  }
  expect((await ann.call("list_agents")).ok).toBe(true);
});
