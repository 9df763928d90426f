import { describe, expect, test } from "vitest";
import { authorizeRequest } from "@/lib/gate/authorize-request";
import { getAgent, removeAgent } from "@/lib/operations/agents";
import { confirmStage, createGrant, getGrant, listGrants, revokeGrant } from "@/lib/operations/grants";
import { loadSample } from "@/lib/operations/sample";
import { agentActor, AUDITOR, managerOf } from "@/tests/support/context";
import { read, readRows, replaceIn, write } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";
import { CUSTCO, inHours, openScene, POLICIES, RECORD, SUB_RECORD } from "./scene";

const refused = (code, words = "") => ({ code, message: expect.stringContaining(words) });

describe("creating", () => {
  test("returns the record with an id, and audits it", async () => {
    const { run, dir } = openScene();
    const created = await run(createGrant, RECORD, agentActor("acme-assist"));
    expect(created).toMatchObject({ ...RECORD, delegation_id: expect.stringMatching(/^dlg_/), state: "active" });
    expect(readRows(dir, "security_audit.jsonl")).toMatchObject([
      { event_type: "grant_created", agent_id: "research-agent", details: { delegation_id: created.delegation_id } },
    ]);
  });

  test("keeps a chosen id, once", async () => {
    const { grant } = openScene();
    expect(await grant({ delegation_id: "del-001" })).toBe("del-001");
    await expect(grant({ delegation_id: "del-001" })).rejects.toMatchObject({ code: "grant_exists", status: 409 });
  });

  test.each([
    "2999-03-31T18:00Z",
    "2999-04-01T02:00+08:00",
    "2999-04-01T02:00:00+0800",
    "2999-03-31T13-05",
    "29990331T180000Z",
    "2999-090T18:00Z",
    "2999-W13-7T18:00Z",
    "2999-03-31T12.5−05:30",
    "2999-03-31T24:00+06",
    "2999-04-01 02:00:00 +0800",
    "2999-03-31 18:00:00,0009z",
  ])("reads %s", async (expires) => {
    const { run } = openScene();
    expect((await run(createGrant, { ...RECORD, expires })).expires).toBe("2999-03-31T18:00:00.000Z");
  });

  test.each([
    [{ expires: "2999-03-31T18:00" }, "no_zone", "no time zone"],
    [{ expires: "2999-03-31" }, "no_zone", "expires"],
    [{ not_before: "2020-01-01T00:00:00" }, "no_zone", "not_before"],
    [{ expires: "2999-02-30T00:00Z" }, "malformed_time", "2999-02-30"],
    [{ expires: "2999-03-31T25:00Z" }, "malformed_time", "ISO 8601"],
    [{ expires: "9999-12-31T23:00-08:00" }, "malformed_time", "ISO 8601"],
    [{ expires: "2999-366T00:00Z" }, "malformed_time", "ISO 8601"],
    [{ expires: "2030-W53-1T00:00Z" }, "malformed_time", "ISO 8601"],
    [{ expires: "tomorrow" }, "malformed_time", "tomorrow"],
    [{ expires: undefined }, "invalid_input", "expires"],
    [{ not_before: RECORD.expires }, "empty_window", "earlier"],
    [{ actions: [] }, "no_actions", "actions is empty"],
    [{ actions: ["documents.*"] }, "invalid_input", "exact name"],
    [{ stages: [{ name: "review", actions: [] }] }, "no_actions", "stages[0].actions"],
    [{ stages: [...RECORD.stages, ...RECORD.stages] }, "repeated_stage", "review"],
    [{ stages: [{ name: "review", actions: ["documents.read"] }] }, "staged_twice", "documents.read"],
    [{ resource_scope: { type: "Customer Docs", id: "x" } }, "invalid_input", "Cedar type"],
    [{ resource_scope: { type: "Folder", id: "docs" } }, "relative_scope", "absolute"],
    [{ delegate: "outsider" }, "may_not_delegate", "ops"],
    [{ delegate: "acme-assist" }, "may_not_delegate", ""],
    [{ delegator: "dashboard" }, "not_found", "dashboard"],
    [{ parent: "dlg_nothing" }, "unknown_grant", ""],
  ])("refuses %j", async (changes, code, words) => {
    const { grant, run } = openScene();
    await expect(grant(changes)).rejects.toMatchObject(refused(code, words));
    expect((await run(listGrants)).items).toEqual([]);
  });

  test("an agent's denial is a row of tool_calls.jsonl, and does not tell it who `default` is", async () => {
    const { grant, dir } = openScene();
    replaceIn(dir, "config.toml", '"department"', '"none"');
    await expect(grant({ delegate: "default" }, agentActor("acme-assist"))).rejects.toThrow('to "default" was denied');
    expect(readRows(dir, "tool_calls.jsonl")).toMatchObject([
      { tool_name: "delegation_denied", agent_id: "acme-assist", target: "boss", path_kind: "grants_create" },
    ]);
  });

  test("an agent grants only as itself, and learns nothing of hidden agents", async () => {
    const { grant } = openScene();
    await expect(grant({}, agentActor("research-agent"))).rejects.toMatchObject(refused("not_the_delegator"));
    const told = (delegate) =>
      grant({ delegate }, agentActor("acme-assist")).catch((error) =>
        JSON.stringify([error.code, error.message, error.details]).replaceAll(delegate, "?"),
      );
    expect(await told("outsider")).toBe(await told("nobody-here"));
    for (const actor of [AUDITOR, managerOf("boss")])
      await expect(grant({}, actor)).rejects.toMatchObject({ status: 403 });
  });
});

describe("a sub-grant", () => {
  test.each([
    [{ actions: ["documents.read", "documents.delete"] }, "does not list documents.delete"],
    [{ actions: ["email.send"] }, "email.send only after a step"],
    [{ stages: [{ name: "later", actions: ["email.delete"] }] }, "does not list email.delete"],
    [{ resource_scope: { type: "CustomerDocs", id: "OtherCo" } }, 'CustomerDocs::"OtherCo" is not within'],
    [{ expires: inHours(49) }, "expires after"],
    [{ not_before: inHours(-9) }, "starts before"],
  ])("may not exceed its parent: %j", async (changes, words) => {
    const { grant } = openScene();
    const parent = await grant({ not_before: inHours(-1) });
    await expect(grant({ ...SUB_RECORD, parent, ...changes })).rejects.toMatchObject(refused("exceeds_parent", words));
  });

  test("may narrow a folder, but not leave it", async () => {
    const { grant } = openScene();
    const folder = (id) => ({ resource_scope: { type: "Folder", id } });
    const parent = await grant(folder("/srv/docs/"));
    await grant({ ...SUB_RECORD, parent, ...folder("/srv/docs/custco") });
    for (const id of ["/srv/docs-old", "/srv/docs/../keys"])
      await expect(grant({ ...SUB_RECORD, parent, ...folder(id) })).rejects.toMatchObject(refused("exceeds_parent"));
  });

  test("comes only from the holder of a parent that has not ended", async () => {
    const { grant, run } = openScene();
    const parent = await grant();
    await expect(grant({ parent })).rejects.toMatchObject(refused("not_the_delegate"));
    await run(revokeGrant, { id: parent });
    await expect(grant({ ...SUB_RECORD, parent })).rejects.toMatchObject(refused("grant_revoked"));
  });

  test("is at most ten deep", async () => {
    const { grant } = openScene();
    const pair = ["acme-assist", "research-agent"];
    const link = (parent, depth) => grant({ parent, delegator: pair[depth % 2], delegate: pair[1 - (depth % 2)] });
    let parent;
    for (let depth = 0; depth < 10; depth++) parent = await link(parent, depth);
    await expect(link(parent, 10)).rejects.toMatchObject(refused("grant_chain_too_long"));
  });
});

describe("confirming and revoking", () => {
  test("are for the delegator and admins, never the delegate", async () => {
    const { grant, run, dir } = openScene();
    const id = await grant();
    for (const [operation, input] of [
      [confirmStage, { id, name: "review" }],
      [revokeGrant, { id }],
    ]) {
      await expect(run(operation, input, agentActor("research-agent"))).rejects.toMatchObject({ status: 403 });
      await expect(run(operation, input, managerOf("research-agent"))).rejects.toMatchObject({ status: 403 });
      await expect(run(operation, input, agentActor("outsider"))).rejects.toMatchObject({ status: 404 });
      await run(operation, input, agentActor("acme-assist"));
      await run(operation, input);
    }
    const byDelegator = { revoked_by: "acme-assist", stages: [{ confirmed_by: "acme-assist" }] };
    expect(await run(getGrant, { id })).toMatchObject(byDelegator);
    const events = readRows(dir, "security_audit.jsonl").map((row) => row.event_type);
    expect(events).toEqual(["grant_created", "grant_stage_confirmed", "grant_revoked"]);
  });

  test("a stage must exist, on a grant that has not ended", async () => {
    const { grant, run } = openScene();
    const [id, expired] = [await grant(), await grant({ expires: inHours(-1) })];
    await expect(run(confirmStage, { id, name: "Review" })).rejects.toMatchObject(refused("unknown_stage", "review"));
    await expect(run(confirmStage, { id: expired, name: "review" })).rejects.toMatchObject(refused("grant_expired"));
  });

  test("removing an agent ends what it gave and all below that", async () => {
    const { grant, run } = openScene();
    const child = await grant({ ...SUB_RECORD, parent: await grant() });
    const { revision } = await run(getAgent, { id: "acme-assist" });
    await run(removeAgent, { id: "acme-assist", reassign_to: "boss", revision });
    expect(await run(getGrant, { id: child })).toMatchObject({ state: "revoked", revoked_by: "" });
  });
});

describe("lists", () => {
  test("tell active, expiring and ended apart, and come in pages", async () => {
    const { grant, run } = openScene();
    const [long, short] = [await grant(), await grant({ expires: inHours(2) })];
    const [past, revoked] = [await grant({ expires: inHours(-1) }), await grant()];
    await run(revokeGrant, { id: revoked });
    const ids = async (query) => (await run(listGrants, query)).items.map((item) => item.delegation_id);
    expect(await ids({ state: "active" })).toEqual([short, long]);
    expect(await ids({ state: "expiring" })).toEqual([short]);
    expect(await ids({ state: "ended" })).toEqual([revoked, past]);
    const { counts, next } = await run(listGrants, { limit: 3 });
    expect(counts).toEqual({ active: 2, expiring: 1, ended: 2 });
    expect(await ids({ before: next })).toEqual([long]);
  });

  test("show an agent its own grants, and a manager those between visible agents", async () => {
    const { grant, run } = openScene();
    const parent = await grant();
    const child = await grant({ ...SUB_RECORD, parent });
    const other = await grant({ delegator: "boss", delegate: "outsider" });
    const ids = async (actor) => (await run(listGrants, {}, actor)).items.map((item) => item.delegation_id);
    expect(await ids(agentActor("market-watch"))).toEqual([child]);
    expect(await ids(managerOf("research-agent"))).toEqual([child, parent]);
    expect(await ids(managerOf("outsider"))).toEqual([other]);
    expect(await run(getGrant, { id: child }, agentActor("market-watch"))).toMatchObject({
      above: [],
      hidden_above: 1,
    });
    expect(await run(getGrant, { id: child }, AUDITOR)).toMatchObject({ above: [{ delegation_id: parent }] });
    await expect(run(getGrant, { id: parent }, managerOf("outsider"))).rejects.toMatchObject({ status: 404 });
  });
});

describe("the sample company", () => {
  test("has the research grant, and it works", async () => {
    const { run, instance } = openHome({ agents: [] });
    await run(loadSample);
    const [{ delegation_id: delegationId }] = (await run(listGrants)).items;
    const principal = { type: "agent", id: "research-agent" };
    const ask = (action) => authorizeRequest(instance, { principal, action, resource: CUSTCO, delegationId }).reason;
    expect(["documents.read", "email.send"].map(ask)).toEqual(["granted", "stage_not_confirmed"]);
  });

  test("leaves policies that exist alone", async () => {
    const { run, dir } = openHome({ agents: [] });
    write(dir, POLICIES, "// Ours.\n");
    await run(loadSample);
    expect(read(dir, POLICIES)).toBe("// Ours.\n");
  });
});
