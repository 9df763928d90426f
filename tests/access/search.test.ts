import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { searchActions, searchResources, searchSubjects } from "@/lib/operations/access/search";
import { decide } from "@/lib/policy/decide";
import { replaceIn } from "@/tests/support/home";
import { openHome } from "@/tests/support/open-home";
import { generateOrg } from "@/tests/support/org";
import { agent, delegation, denialsIn } from "./serve";

const ids = ({ results }) => results.map(({ id }) => id);
const targetsOf = (id, page?) => ({ ...delegation(id, ""), resource: { type: "agent" }, page });

test("finds targets, senders and actions, and audits nothing", async () => {
  const { dir, run } = openHome();
  expect(await run(searchResources, targetsOf("cho"))).toEqual({
    page: { next_token: "", count: 2 },
    results: [agent("ceo"), agent("ops-lead")],
  });
  expect(ids(await run(searchSubjects, delegation("ignored", "intern")))).toEqual(["ann", "ceo", "sales-lead"]);
  expect((await run(searchActions, delegation("ann", "bob"))).results).toEqual([{ name: "delegate" }]);
  expect((await run(searchActions, delegation("ann", "cho"))).results).toEqual([]);
  expect(denialsIn(dir)).toEqual([]);
});

test("an unknown agent or type finds nothing", async () => {
  const { run } = openHome();
  expect(ids(await run(searchResources, targetsOf("__proto__")))).toEqual([]);
  expect(ids(await run(searchSubjects, { ...delegation("", "ann"), subject: { type: "user" } }))).toEqual([]);
});

test("pages of any size add up to exactly the allowed targets", async () => {
  const org = generateOrg(60);
  const { run, instance } = openHome(org);
  const everyone = org.agents.map(({ id }) => id).sort();
  const pagesAgree = async (sender, limit) => {
    const found = [];
    let page: object = { limit };
    for (let more = true; more;) {
      const reply = await run(searchResources, targetsOf(sender, page));
      expect(reply.results.length).toBeLessThanOrEqual(limit);
      found.push(...ids(reply));
      page = { token: reply.page.next_token };
      more = reply.page.next_token !== "";
    }
    expect(found).toEqual(everyone.filter((target) => decide(instance.home.snapshot(), sender, target).allowed));
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...everyone), fc.integer({ min: 1, max: 70 }), pagesAgree), {
    numRuns: 30,
  });
});

test("removing an agent between two pages skips nobody else", async () => {
  const { dir, run } = openHome();
  const first = await run(searchResources, targetsOf("ceo", { limit: 2 }));
  expect(ids(first)).toEqual(["ann", "bob"]);
  replaceIn(dir, "org.toml", /\[agents\.bob\][^[]*/, "");
  rmSync(`${dir}/agents/bob`, { recursive: true });
  const second = await run(searchResources, targetsOf("ceo", { limit: 2, token: first.page.next_token }));
  expect(ids(second)).toEqual(["cho", "intern"]);
});

test("a token is refused for another search, another limit, or if made up", async () => {
  const { run } = openHome();
  const token = (await run(searchResources, targetsOf("ceo", { limit: 2 }))).page.next_token;
  const changed = [
    targetsOf("ann", { token }),
    targetsOf("ceo", { token, limit: 3 }),
    targetsOf("ceo", { token: "x" }),
  ];
  for (const request of changed)
    await expect(run(searchResources, request)).rejects.toMatchObject({ code: "invalid_page_token" });
});
