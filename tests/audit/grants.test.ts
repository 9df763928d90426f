import { expect, test } from "vitest";
import { evaluateAccess } from "@/lib/operations/access/evaluate";
import { listAudit } from "@/lib/operations/audit";
import { CUSTCO, openScene } from "../grants/scene";

test("the viewer shows and finds a grant's terms, and the resource and cause of a denial", async () => {
  const { run, grant } = openScene();
  const delegation_id = await grant();
  await run(evaluateAccess, {
    subject: { type: "agent", id: "research-agent" },
    action: { name: "documents.read" },
    resource: { ...CUSTCO, id: "OtherCo" },
    context: { delegation_id },
  });
  expect((await run(listAudit, { q: "documents.summarize" })).items).toMatchObject([
    { event: "grant_created", details: { message: expect.stringContaining('on CustomerDocs::"CustCo"') } },
  ]);
  expect((await run(listAudit, { q: "otherco" })).items).toMatchObject([
    { targets: ['CustomerDocs::"OtherCo"'], details: { message: expect.stringContaining("is outside") } },
  ]);
});
