import { expect, test } from "vitest";
import { getAgent, removeAgent, updateAgent, updateAgents } from "@/lib/operations/agents";
import { checkDelegation } from "@/lib/operations/delegation";
import { createGuardrail } from "@/lib/operations/guardrails";
import { undoChange } from "@/lib/operations/history";
import { approveRequest, declineRequest, listRequests, sendRequest, withdrawRequest } from "@/lib/operations/requests";
import { MAX_PENDING } from "@/lib/operations/requests/refusals";
import { AUDITOR, managerOf } from "../support/context";
import { readRows, sharedFiles } from "../support/home";
import { openHome } from "../support/open-home";

const MANAGER = managerOf("sales-lead");
const OTHER = { ...managerOf("ops-lead"), id: "other", name: "other@example.com" };

function inbox() {
  const home = openHome();
  const ask = (operation, input, note) => home.run(sendRequest, { operation, input, note }, MANAGER);
  const agent = (id) => home.run(getAgent, { id });
  const requests = async (actor) => (await home.run(listRequests, {}, actor)).items;
  return { ...home, ask, agent, requests };
}

test("a move beyond a manager's reach is requested, previewed, approved, recorded and undone", async () => {
  const { dir, run, instance, ask, agent, requests } = inbox();
  const input = { id: "bob", department: "ops", revision: (await agent("bob")).revision };
  await expect(run(updateAgent, input, MANAGER)).rejects.toMatchObject({ code: "beyond_reach" });
  const before = sharedFiles(dir);
  const { id, ...sent } = await ask("updateAgent", input, "He packs orders now");
  expect(sent).toMatchObject({ status: "pending", title: "Change bob", detail: "Department: ops." });

  const preview = await run(approveRequest, { id, dry_run: true });
  expect(preview.impact).toMatchObject({ gained: 4, lost: 2 });
  expect(sharedFiles(dir)).toEqual(before);

  const { change_id } = await run(approveRequest, { id, reviewed: preview.fingerprint, note: "Fine" });
  expect((await agent("bob")).department).toBe("ops");
  expect(await requests(MANAGER)).toMatchObject([
    { status: "approved", closed_by: "admin@example.com", answer: "Fine", change_id },
  ]);
  expect(
    await instance.db.selectFrom("changes").selectAll().where("id", "=", change_id).executeTakeFirst(),
  ).toMatchObject({
    actor: "admin@example.com",
    action: "approve_request",
    note: "Request 1 from manager@example.com · He packs orders now · Fine",
  });
  const events = readRows(dir, "security_audit.jsonl").map(({ event_type }) => event_type);
  expect(events).toEqual(["request_sent", "org_changed", "request_approved"]);
  await run(undoChange, { id: change_id });
  expect(sharedFiles(dir)).toEqual(before);
});

test("a new employee goes under the requester, and only the admin can confirm a removed id", async () => {
  const { run, ask, agent } = inbox();
  await run(removeAgent, { id: "bob", revision: (await agent("bob")).revision });
  const { id } = await ask("createAgent", { id: "bob", display_name: "Bob II", reuse_id: true });
  await expect(run(approveRequest, { id })).rejects.toMatchObject({ code: "id_was_removed" });
  await run(approveRequest, { id, reuse_id: true });
  expect(await agent("bob")).toMatchObject({ display_name: "Bob II", reports_to: "sales-lead" });
});

test("a misspelled field or a dry run is refused, and no request is sent", async () => {
  const { run, ask } = inbox();
  await expect(ask("createAgent", { id: "kid", departmnet: "ops" })).rejects.toThrow("departmnet");
  const tried = { operation: "createAgent", input: { id: "kid" }, dry_run: "1" };
  await expect(run(sendRequest, tried, MANAGER)).rejects.toThrow("dry_run");
  expect((await run(listRequests)).items).toEqual([]);
});

test("a removal, a bulk move and a rename can be asked for", async () => {
  const { run, ask, agent } = inbox();
  await run(approveRequest, {
    id: (await ask("removeAgent", { id: "ann", reassign_to: "bob", revision: (await agent("ann")).revision })).id,
  });
  expect((await agent("intern")).reports_to).toBe("bob");
  await run(approveRequest, { id: (await ask("updateAgents", { ids: ["intern"], reports_to: "ceo" })).id });
  await run(approveRequest, { id: (await ask("renameDepartment", { from: "sales", to: "revenue" })).id });
  expect([(await agent("intern")).reports_to, (await agent("sales-lead")).department]).toEqual(["ceo", "revenue"]);
});

test("asking tells a manager nothing of hidden agents", async () => {
  const { run, ask, requests } = inbox();
  const [hidden, missing] = [
    await ask("changePairs", { add: [["ann", "小周"]] }),
    await ask("changePairs", { add: [["ann", "小王"]] }),
  ];
  await expect(run(approveRequest, { id: missing.id })).rejects.toMatchObject({ code: "unknown_agent" });
  expect(JSON.stringify(await requests(MANAGER))).not.toContain("cho");
  for (const id of ["cho", "nobody"]) {
    await expect(ask("updateAgents", { ids: [id], department: "sales" })).rejects.toMatchObject({ code: "not_found" });
    await expect(ask("changePairs", { add: [[id, "ann"]] })).rejects.toMatchObject({ code: "not_found" });
  }
  await run(approveRequest, { id: hidden.id });
  expect((await run(checkDelegation, { from: "ann", to: "cho" })).reason).toBe("pair");
});

test("approval validates again, and a refused request stays waiting", async () => {
  const { run, ask, agent, requests } = inbox();
  const stale = await ask("updateAgent", { id: "bob", reports_to: "ceo", revision: (await agent("bob")).revision });
  const looping = await ask("updateAgents", { ids: ["ann"], reports_to: "bob" });
  const banned = await ask("changePairs", { add: [["ann", "cho"]] });
  await run(updateAgents, { ids: ["bob"], reports_to: "ann" });
  await run(createGuardrail, {
    kind: "never",
    from: { type: "department", name: "sales" },
    to: { type: "agent", name: "cho" },
  });
  await expect(run(approveRequest, { id: stale.id })).rejects.toMatchObject({ code: "request_outdated" });
  await expect(run(approveRequest, { id: looping.id })).rejects.toMatchObject({ code: "cycle" });
  await expect(run(approveRequest, { id: banned.id })).rejects.toMatchObject({ code: "guardrail_broken" });
  expect((await requests()).map(({ status }) => status)).toEqual(["pending", "pending", "pending"]);
});

test("a request is closed once, whoever tries at the same moment", async () => {
  const { run, ask, requests } = inbox();
  const { id } = await ask("changePairs", { add: [["ann", "cho"]] });
  const results = await Promise.allSettled([
    run(approveRequest, { id }),
    run(approveRequest, { id }),
    run(declineRequest, { id, note: "No" }),
    run(withdrawRequest, { id }, MANAGER),
  ]);
  expect(results.map(({ reason }) => reason?.code ?? "closed it").sort()).toEqual([
    "closed it",
    ...Array(3).fill("request_closed"),
  ]);
  const [{ status }] = await requests();
  expect((await run(checkDelegation, { from: "ann", to: "cho" })).allowed).toBe(status === "approved");
});

test("managers see and withdraw only their own requests, and only admins answer", async () => {
  const { run, ask, requests } = inbox();
  const { id } = await ask("changePairs", { add: [["ann", "cho"]] });
  expect([await requests(OTHER), await requests(AUDITOR)].map(({ length }) => length)).toEqual([0, 1]);
  await expect(run(withdrawRequest, { id }, OTHER)).rejects.toMatchObject({ code: "request_not_found" });
  for (const actor of [MANAGER, AUDITOR]) {
    for (const answer of [approveRequest, declineRequest])
      await expect(run(answer, { id }, actor)).rejects.toMatchObject({ code: "forbidden" });
  }
  expect(await run(declineRequest, { id, note: "Go through the chief" })).toMatchObject({
    status: "declined",
    answer: "Go through the chief",
  });
});

test("repeats, floods, empty changes and other operations are refused", async () => {
  const { ask } = inbox();
  await expect(ask("saveDelegation", { policy: "open" })).rejects.toMatchObject({ code: "invalid_input" });
  await expect(ask("changePairs", { add: [["ann", "cho"]], remove: [["a", "b"]] })).rejects.toMatchObject({
    code: "invalid_input",
  });
  await expect(ask("updateAgents", { ids: ["bob"], department: "sales" })).rejects.toMatchObject({
    code: "request_changes_nothing",
  });
  for (let index = 0; index < MAX_PENDING; index++) await ask("createAgent", { id: `new-${index}` });
  await expect(ask("createAgent", { id: "new-0" })).rejects.toMatchObject({ code: "request_repeated" });
  await expect(ask("createAgent", { id: "one-more" })).rejects.toMatchObject({ code: "too_many_requests_pending" });
});

test("a pair with oneself, and a reason that could not be stored whole, are refused when sent", async () => {
  const { ask, requests } = inbox();
  await expect(ask("changePairs", { add: [["ann", "ann"]] })).rejects.toMatchObject({
    code: "request_changes_nothing",
  });
  await expect(ask("changePairs", { add: [["ann", "cho"]] }, "cut\0short")).rejects.toMatchObject({
    code: "invalid_input",
  });
  expect(await requests(MANAGER)).toEqual([]);
});
