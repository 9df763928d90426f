import { expect, expectAccessible, pickAgent, test } from "./support";

const sampleGrant = async (orgate) => (await orgate.api("GET", "/api/grants")).items[0];

test("an admin creates a grant, after being told why the first try is refused", async ({ admin, orgate }) => {
  await admin.goto("/grants");
  await expect(admin.getByRole("row", { name: /Acme Assist to Research Agent/ })).toContainText("Stages 0 / 1");
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Add grant" }).click();
  const form = admin.getByRole("dialog", { name: "Add grant" });
  await pickAgent(form.getByRole("button", { name: "Delegator" }), "sales-lead");
  await pickAgent(form.getByRole("button", { name: "Delegate", exact: true }), "bookkeeper");
  await form.getByRole("textbox", { name: "Actions" }).fill("quotes.read, quotes.draft");
  await form.getByRole("textbox", { name: "Scope type" }).fill("Account");
  await form.getByRole("textbox", { name: "Scope ID" }).fill("<b>CustCo</b>");
  await form.getByRole("button", { name: "Add stage" }).click();
  await form.getByRole("textbox", { name: "Step" }).fill("主管 核准");
  await form.getByRole("textbox", { name: "Adds" }).fill("quotes.send");
  await form.getByRole("button", { name: "Add grant" }).click();
  await expect(form.getByRole("alert")).toContainText("finance");
  await expectAccessible(admin);

  await pickAgent(form.getByRole("button", { name: "Delegate", exact: true }), "quote-writer");
  await form.getByRole("button", { name: "Add grant" }).click();
  const details = admin.getByRole("dialog", { name: "Grant", exact: true });
  await expect(details).toContainText('Account::"<b>CustCo</b>"');
  await details.getByRole("button", { name: "Confirm" }).click();
  await admin
    .getByRole("dialog", { name: /主管 核准/ })
    .getByRole("button", { name: "Confirm" })
    .click();
  await expect(details.getByRole("region", { name: "Stages" })).toContainText("Confirmed");
  expect(await sampleGrant(orgate)).toMatchObject({
    delegate: "quote-writer",
    actions: ["quotes.read", "quotes.draft"],
    stages: [{ name: "主管 核准", confirmed_by: "admin@example.com" }],
  });
});

test("an admin passes a grant on, sees the chain, and revokes all of it", async ({ admin, orgate }) => {
  await admin.goto(`/grants?grant=${(await sampleGrant(orgate)).delegation_id}`);
  await admin.getByRole("button", { name: "Add sub-grant" }).click();
  await pickAgent(admin.getByRole("button", { name: "Delegate", exact: true }), "market-watch");
  await admin.getByRole("button", { name: "Add sub-grant" }).click();
  const links = admin.getByRole("list", { name: "Chain" }).getByRole("button");
  await expect(links).toHaveText([/Acme Assist.*Research Agent.*Active/, /Research Agent.*Market Watch.*This grant/]);
  await expectAccessible(admin);

  await links.first().click();
  await expect(links.first()).toContainText("This grant");
  await admin.getByRole("button", { name: "Revoke" }).click();
  await admin.getByRole("dialog", { name: "Revoke this grant?" }).getByRole("button", { name: "Revoke" }).click();
  await expect(links.last()).toContainText("Revoked");
  await admin.getByRole("dialog", { name: "Grant", exact: true }).getByRole("button", { name: "Close" }).click();
  await expect(admin.getByText("No current grants")).toBeVisible();
  await admin.getByRole("tab", { name: /Ended/ }).click();
  await expect(admin.getByRole("row", { name: /Revoked/ })).toHaveCount(2);
});

test("an auditor watches use and refusals arrive, and is offered no change", async ({ auditor, orgate }) => {
  const { delegation_id } = await sampleGrant(orgate);
  await auditor.goto("/grants");
  await auditor.getByRole("button", { name: `Details of ${delegation_id}` }).click();
  const { token } = await orgate.api("POST", "/api/tokens", { role: "service" });
  for (const id of ["CustCo", "OtherCo"]) {
    await fetch(`${orgate.url}/access/v1/evaluation`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({
        subject: { type: "agent", id: "research-agent" },
        action: { name: "documents.read" },
        resource: { type: "CustomerDocs", id },
        context: { delegation_id },
      }),
    });
  }
  await expect(auditor.getByText("1 allowed, 1 denied")).toBeVisible();
  await expect(auditor.getByRole("region", { name: "Latest denials" })).toContainText('"OtherCo" is outside');
  await expect(auditor.getByRole("button", { name: /Revoke|Confirm|Add/ })).toHaveCount(0);
});

test("a manager sees only the grants between agents that they see", async ({ manager, orgate }) => {
  const { actions, resource_scope, expires } = await sampleGrant(orgate);
  await orgate.api("POST", "/api/grants", {
    delegator: "sales-lead",
    delegate: "renewals",
    actions,
    resource_scope,
    expires,
  });
  await manager.goto("/grants");
  await expect(manager.getByRole("row", { name: /CustCo/ })).toHaveText([/Sales Lead.*Renewals Desk/]);
  await expect(manager.getByRole("button", { name: "Add grant" })).toHaveCount(0);
});
