import { expect, test } from "vitest";
import { createAgent, renameDepartment, updateAgents } from "@/lib/operations/agents";
import { checkPolicies } from "@/lib/operations/doctor/checks/policies";
import { checkPolicyText, getPolicies, listPolicyVersions, savePolicies, tryRequest } from "@/lib/operations/grants";
import { namedByPolicies } from "@/lib/operations/grants/named-by-policies";
import { undoChange } from "@/lib/operations/history";
import { agentActor, AUDITOR, managerOf } from "@/tests/support/context";
import { read, write } from "@/tests/support/home";
import { ASSISTANT_MAY_ALL, CUSTCO, openScene, POLICIES } from "./scene";

const FORBID = `forbid (principal in Department::"research", action, resource);\n`;

test("a save is in force at once, is kept in the history, and can be undone", async () => {
  const { run, grant, ask, dir } = openScene();
  const id = await grant();
  const { text, revision } = await run(getPolicies);
  const saved = await run(savePolicies, { text: text + FORBID, revision, note: "Pause research" });
  expect(ask(id).reason).toBe("forbidden_by_policy");
  await expect(run(savePolicies, { text: "", revision })).rejects.toMatchObject({ code: "stale_revision" });
  await run(undoChange, { id: saved.change_id });
  expect(read(dir, POLICIES)).toBe(ASSISTANT_MAY_ALL);
  expect((await run(listPolicyVersions)).items).toMatchObject([
    { text },
    { text: text + FORBID, note: "Pause research" },
  ]);
});

test("only admins save, and managers do not read", async () => {
  const { run } = openScene();
  const { revision } = await run(getPolicies, {}, AUDITOR);
  await expect(run(savePolicies, { text: "", revision }, AUDITOR)).rejects.toMatchObject({ status: 403 });
  await expect(run(getPolicies, {}, managerOf("boss"))).rejects.toMatchObject({ status: 403 });
});

test.each([
  ["// 研究部門\n// 的政策\npermit (principal, action, resource) when { context.a. };", 3, 56, "unexpected token"],
  [`${FORBID}\r\npermit (principal, action, resource)`, 3, 37, "end of input"],
  [`${FORBID}permit (principal == ?principal, action, resource);`, 2, 1, "templates"],
  ["permit (principal == Agent::“ann”, action, resource);", 1, 29, 'invalid token "“"'],
  [`permit (principal, action, resource) when { ${"(".repeat(5000)}true${")".repeat(5000)} };`, 1, 1, "nested"],
])("a text that does not parse is refused at its line (%#)", async (text, line, column, words) => {
  const { run, grant, ask, dir } = openScene();
  const id = await grant();
  const { revision } = await run(getPolicies);
  const problem = { line, column, message: expect.stringContaining(words) };
  expect((await run(checkPolicyText, { text })).problems).toEqual([problem]);
  await expect(run(savePolicies, { text, revision })).rejects.toMatchObject({
    status: 422,
    details: { problems: [problem] },
  });
  expect(read(dir, POLICIES)).toBe(ASSISTANT_MAY_ALL);
  expect(ask(id).allowed).toBe(true);
});

test("each of many policies is named with its own line, past a commented-out copy", async () => {
  const policy = (index) => `permit (principal, action == Action::"a${index}", resource);`;
  const { ask } = openScene(
    Array.from({ length: 25 }, (_, index) => `// ${policy(index)}\n${policy(index)}\n`).join(""),
  );
  for (const index of [0, 2, 10, 24])
    expect(ask(undefined, { action: `a${index}` }).policies).toEqual([{ id: `policy${index}`, line: 2 * index + 2 }]);
});

test("a file with a BOM and CRLF decides the same, and keeps both when saved", async () => {
  const asOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const { run, grant, ask, dir } = openScene(asOnWindows(`// Ours.\n${ASSISTANT_MAY_ALL}`));
  expect(ask(await grant()).policies).toEqual([{ id: "assistant", line: 2 }]);
  const { text, revision } = await run(getPolicies);
  await run(savePolicies, { text: text + FORBID, revision });
  expect(read(dir, POLICIES)).toBe(asOnWindows(`// Ours.\n${ASSISTANT_MAY_ALL}${FORBID}`));
});

test("the bench decides by the saved text and by a draft, and leaves no trace", async () => {
  const { run, grant, ask, instance } = openScene();
  const delegation_id = await grant();
  const request = { agent: "research-agent", action: "documents.read", resource: CUSTCO, delegation_id };
  const version = instance.store.version();
  expect(await run(tryRequest, { ...request, draft: ASSISTANT_MAY_ALL + FORBID }, AUDITOR)).toMatchObject({
    saved: { allowed: true },
    draft: { allowed: false, policies: [{ line: 3 }] },
  });
  expect(instance.store.version()).toBe(version);
  expect(ask(delegation_id).allowed).toBe(true);
});

test("doctor says why a file is broken, and which names match nothing", async () => {
  const { instance, dir } = openScene();
  const findings = async () =>
    (await checkPolicies(instance, instance.home.snapshot())).map(({ code, text }) => [code, text.en]);
  expect(await findings()).toEqual([]);
  write(dir, POLICIES, `\n${FORBID.replace("research", "Research")}`);
  expect(await findings()).toEqual([["policy_names_nothing", expect.stringMatching(/line 2.*"Research"/)]]);
  write(dir, POLICIES, "\npermit (");
  expect(await findings()).toEqual([["policies_unreadable", expect.stringContaining("line 2")]]);
  write(dir, POLICIES, Buffer.from(`\uFEFF${FORBID}`, "utf16le"));
  expect(await findings()).toEqual([["policies_unreadable", expect.stringContaining("UTF-8")]]);
});

test("an agent cannot take an id that a policy names, nor any while the file is broken", async () => {
  const { run, instance, dir } = openScene(
    `${FORBID}// Agent::"commented"\npermit (principal, action, resource) when { principal in [Agent::"h\\u{65}ir"] };`,
  );
  expect(await namedByPolicies(instance)).toEqual({ agents: new Set(["heir"]), departments: new Set(["research"]) });
  const create = (id) => run(createAgent, { id, display_name: id, reports_to: "boss" }, agentActor("boss"));
  await expect(create("heir")).rejects.toMatchObject({ code: "beyond_reach" });
  write(dir, POLICIES, "permit (");
  await expect(create("anyone")).rejects.toMatchObject({ code: "policies_unavailable" });
});

test("a department is renamed only once the policies that name it know the new name", async () => {
  const { dir, run } = openScene(ASSISTANT_MAY_ALL + FORBID);
  const rename = (actor?) => run(renameDepartment, { from: "research", to: "r d" }, actor);
  await expect(rename()).rejects.toMatchObject({ code: "department_in_policy", details: { line: 3, to: "r-d" } });
  await expect(rename(managerOf("boss"))).rejects.toMatchObject({ code: "beyond_reach" });
  write(
    dir,
    POLICIES,
    `forbid (principal, action, resource) when { principal in [Department::"research", Department::"r-d"] };`,
  );
  expect((await rename()).change_id).not.toBeNull();
});

test("the review of a move says when a policy names either department", async () => {
  const { run } = openScene(FORBID);
  const noticesOf = async (id, department) =>
    (await run(updateAgents, { ids: [id], department, dry_run: true })).notices.map(({ code }) => code);
  expect(await noticesOf("market-watch", "ops")).toEqual(["policy_department"]);
  expect(await noticesOf("outsider", "research")).toEqual(["policy_department"]);
  expect(await noticesOf("outsider", "executive")).toEqual([]);
});
