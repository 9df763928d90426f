import { expect, test } from "vitest";
import { writeEvents } from "@/lib/audit/event";
import { listAudit, verifyAudit } from "@/lib/operations/audit";
import { read, SECRET } from "../support/home";
import { openHome } from "../support/open-home";
import { SECURITY } from "./rows";

test("the table gives an event its severity, its kind and what is shown of it", async () => {
  const { dir, run } = openHome();
  const details = { reason: "token_wrong", message: SECRET };
  await writeEvents(dir, [{ type: "identity_refused", agent: "ann", details }], { actor: "nobody", via: "mcp" });
  expect(read(dir, SECURITY).replace(/.*"timestamp":"[^"]+",/, "")).toBe(
    `"event_type":"identity_refused","agent_id":"ann","severity":"warning","details":{"actor":"nobody","via":"mcp","reason":"token_wrong","message":"${SECRET}"}}\n`,
  );
  const { items } = await run(listAudit);
  expect(items).toMatchObject([{ kind: "blocked", who: "ann", reason: "token_wrong" }]);
  expect(JSON.stringify(items)).not.toContain(SECRET);
});

test("rows that arrive together keep their order and their chain, and each is in the file when its call ends", async () => {
  const { dir, run } = openHome();
  const agents = Array.from({ length: 200 }, (_, index) => `a${index}`);
  const log = async (agent) => {
    await writeEvents(dir, [{ type: "agent_resumed", agent }]);
    expect(read(dir, SECURITY)).toContain(`"${agent}"`);
  };
  await Promise.all(agents.map(log));
  expect(read(dir, SECURITY).match(/(?<="agent_id":")\w+/g)).toEqual(agents);
  expect(await run(verifyAudit)).toMatchObject({ intact: true, files: [{ checked: 200 }] });
});
