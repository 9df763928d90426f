import { expect, test } from "vitest";
import { renameDepartment, updateAgents } from "@/lib/operations/agents";
import { importCsv } from "@/lib/operations/import";
import { approveRequest, sendRequest } from "@/lib/operations/requests";
import { managerOf } from "@/tests/support/context";
import { sharedFiles, write } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";

const ORG = {
  agents: [
    { id: "boss" },
    { id: "ann", reports_to: "boss", department: "exec" },
    { id: "bob", reports_to: "ann", department: "sales" },
    { id: "cat", reports_to: "boss", department: "sales" },
    { id: "dan", reports_to: "boss", department: "ops" },
  ],
};
const csv = (...rows) => [importCsv, { file: Buffer.from(["id,department", ...rows].join("\n")) }];

function withForbid(...departments) {
  const home = openHome(ORG);
  const named = departments.map((name) => `Department::"${name}"`).join(", ");
  write(home.dir, "orgate/policies.cedar", `forbid (principal, action, resource) when { principal in [${named}] };`);
  return home;
}

test("a manager cannot split a department by renaming it, and can ask for the rename", async () => {
  const { run, instance } = openHome(ORG);
  const input = { from: "sales", to: "revenue" };
  const refusal = await run(renameDepartment, input, managerOf("ann")).catch((error) => error);
  expect(refusal.code).toBe("beyond_reach");
  expect(JSON.stringify([refusal.message, refusal.details])).not.toContain("cat");
  const { id } = await run(sendRequest, { operation: "renameDepartment", input }, managerOf("ann"));
  await run(approveRequest, { id });
  expect(instance.home.snapshot().org.membersOf("revenue")).toEqual(["bob", "cat"]);
});

test.each([
  ["a CSV", "sales", ...csv("bob,revenue", "cat,revenue")],
  ["a CSV that splits it in two", "sales", ...csv("bob,north", "cat,south")],
  ["a CSV that swaps two names", "ops", ...csv("dan,exec", "ann,ops")],
  ["a bulk move into another", "sales", updateAgents, { ids: ["bob", "cat"], department: "ops" }],
  ["a new name for its only member", "ops", updateAgents, { ids: ["dan"], department: "it" }],
])("%s does not rename a department that a policy names", async (_, department, operation, input) => {
  const { run, dir } = withForbid(department);
  const before = sharedFiles(dir);
  await expect(run(operation, input)).rejects.toMatchObject({ code: "department_in_policy" });
  expect(sharedFiles(dir)).toEqual(before);
});

test.each([
  ["some members leave", ["sales"], ["bob"], "revenue"],
  ["the policy names the new one too", ["sales", "revenue"], ["bob", "cat"], "revenue"],
  ["the only member joins colleagues", ["ops"], ["dan"], "sales"],
])("a move is saved when %s", async (_, named, ids, department) => {
  const { run } = withForbid(...named);
  expect((await run(updateAgents, { ids, department })).change_id).not.toBeNull();
});
