import { describe, expect, onTestFinished, test } from "vitest";
import { DUDUCLAW_BIN, duduclawMcp } from "../support/duduclaw";
import { serveHome } from "../support/serve-home";

describe.skipIf(!DUDUCLAW_BIN)("beside a running DuDuClaw", () => {
  async function start(agent) {
    const home = await serveHome();
    const gateway = await duduclawMcp(home.dir, agent);
    onTestFinished(gateway.close);
    const mayAssign = async (assigned_to) =>
      !(await gateway.call("tasks_create", { title: "Count the stock", assigned_to })).isError;
    const save = async (method, path, body) => {
      const { revision } = (await home.admin("GET", path)).body;
      expect((await home.admin(method, path, { ...body, revision })).status).toBe(200);
    };
    return { ...home, gateway, mayAssign, save };
  }

  test("each save holds from its next decision", async () => {
    const { mayAssign, save } = await start("ann");
    expect(await mayAssign("cho")).toBe(false);
    await save("PUT", "/api/delegation", { allow: [["Ann", "小周"]] });
    expect(await mayAssign("cho")).toBe(true);
    await save("PUT", "/api/delegation", { allow: [] });
    expect(await mayAssign("cho")).toBe(false);

    await save("PATCH", "/api/agents/cho", { department: "sales" });
    expect(await mayAssign("cho")).toBe(true);
    await save("PUT", "/api/delegation", { policy: "hierarchy" });
    expect(await mayAssign("cho")).toBe(false);
    await save("PATCH", "/api/agents/cho", { reports_to: "ann" });
    expect(await mayAssign("cho")).toBe(true);
  });

  test("it loads an agent that Orgate created", async () => {
    const { admin, gateway, mayAssign } = await start("ann");
    await admin("POST", "/api/agents", {
      id: "scout",
      display_name: '偵察 "Scout"',
      reports_to: "ann",
      department: "field work",
    });
    const { isError, text } = await gateway.call("agent_status", { agent_id: "scout" });
    expect(isError).toBe(false);
    expect(text).toContain('偵察 "Scout"');
    expect(await mayAssign("scout")).toBe(true);
  });

  test("an agent that it creates is in the directory at once", async () => {
    const { admin, gateway } = await start("ann");
    await gateway.call("create_agent", { name: "helper", display_name: "Helper" });
    expect((await admin("GET", "/api/agents/helper")).body).toMatchObject({
      display_name: "Helper",
      reports_to: "ann",
    });
  });
});
