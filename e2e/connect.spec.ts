import { chooseAction, expect, expectAccessible, saveReview, test } from "./support";

const PAGE = "/employees/sales-lead";
const FOLDER = "agents/sales-lead";
const SECRET = "sk-typed-in-the-browser";

test("an admin connects an employee, sees the guard altered, and repairs it", async ({ admin, orgate }) => {
  await admin.goto(PAGE);
  const panel = admin.getByRole("region", { name: "Connection" });
  const connect = async (button: string) => {
    await panel.getByRole("button", { name: button, exact: true }).click();
    await expectAccessible(admin);
    await saveReview(admin, "Connect");
    await expect(panel).toContainText("Guarded");
  };
  await expect(panel).toContainText("Not signed");
  await connect("Connect");
  await expect(panel.getByText("Signed", { exact: true })).toBeVisible();
  await expect(admin.getByRole("region", { name: "MCP servers" }).getByRole("listitem")).toHaveText(/orgate/);

  orgate.write(`${FOLDER}/.claude/settings.json`, "{}");
  await expect(panel).toContainText("Removed or altered");
  await connect("Connect again");
  await expectAccessible(admin);

  await panel.getByRole("button", { name: "Disconnect Claude Code" }).click();
  await saveReview(admin, "Disconnect");
  await expect(panel).toContainText("Not set up");
});

test("a file that does not parse is named and left alone", async ({ admin, orgate }) => {
  orgate.write(`${FOLDER}/.mcp.json`, "{ broken");
  await admin.goto(PAGE);
  await admin.getByRole("button", { name: "Connect", exact: true }).click();
  const dialog = admin.getByRole("dialog");
  await dialog.getByRole("button", { name: "Connect" }).click();
  await expect(dialog.getByRole("alert")).toContainText(".mcp.json is not a plain JSON object");
  expect(orgate.read(`${FOLDER}/.mcp.json`)).toBe("{ broken");
});

test("a capabilities draft survives someone else's save, and is reviewed", async ({ admin, orgate }) => {
  await admin.goto(PAGE);
  await admin.getByRole("button", { name: "Edit capabilities" }).click();
  await admin.getByRole("textbox", { name: "Denied tools" }).fill("WebFetch, Bash(cut -d, *)");

  const { capabilities } = await orgate.api("GET", `/api/${FOLDER}/connection`);
  await orgate.api("PUT", `/api/${FOLDER}/capabilities`, {
    allowed_tools: ["Read"],
    denied_tools: ["Write"],
    revision: capabilities.revision,
  });
  await admin.getByRole("dialog").getByRole("button", { name: "Apply my draft on top" }).click();
  await expectAccessible(admin);
  await admin.getByRole("dialog").getByRole("button", { name: "Review" }).click();
  await saveReview(admin);

  await expect(admin.getByRole("region", { name: "Capabilities" })).toContainText("WebFetch");
  expect(orgate.read(`${FOLDER}/agent.toml`)).toContain('denied_tools = ["Write", "WebFetch", "Bash(cut -d, *)"]');
  expect(orgate.read(`${FOLDER}/agent.toml`)).toContain('allowed_tools = ["Read"]');
});

test("a server's secret is kept through an edit, and never comes back to the page", async ({ admin, orgate }) => {
  const dialog = admin.getByRole("dialog");
  const saved = () => JSON.parse(orgate.read(`${FOLDER}/.mcp.json`)).mcpServers;
  await admin.goto(PAGE);
  await admin.getByRole("button", { name: "Add server" }).click();
  await dialog.getByRole("textbox", { name: "Name", exact: true }).fill("crm");
  await dialog.getByRole("textbox", { name: "Command" }).fill("crm-server");
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await dialog.getByRole("textbox", { name: "Name 1" }).fill("CRM_KEY");
  await dialog.getByRole("textbox", { name: "Value 1" }).fill(SECRET);
  await expectAccessible(admin);
  await saveReview(admin, "Add server");

  await chooseAction(admin, "crm", "Edit");
  await expect(dialog.getByRole("textbox", { name: "Value 1" })).toHaveValue("");
  await dialog.getByRole("textbox", { name: "Arguments" }).fill("--region\neu west");
  await saveReview(admin);
  expect(saved()).toEqual({ crm: { command: "crm-server", args: ["--region", "eu west"], env: { CRM_KEY: SECRET } } });
  expect(await (await admin.request.get(`/api/${FOLDER}/connection`)).text()).not.toContain(SECRET);

  await chooseAction(admin, "crm", "Remove");
  await saveReview(admin, "Remove");
  expect(saved()).toEqual({});
});

test("a server's draft keeps what another admin saved, and a new kind names the secrets that go", async ({
  admin,
  orgate,
}) => {
  const dialog = admin.getByRole("dialog");
  const saved = () => JSON.parse(orgate.read(`${FOLDER}/.mcp.json`)).mcpServers.crm;
  const path = `/api/${FOLDER}/servers/crm`;
  const args = ["--token", SECRET];
  const { servers } = await orgate.api("PUT", path, { server: { command: "crm", args } });
  await admin.goto(PAGE);
  await chooseAction(admin, "crm", "Edit");
  await expect(dialog.getByRole("textbox", { name: "Arguments" })).toHaveValue("--token\n********");
  expect(await admin.content()).not.toContain(SECRET);
  await dialog.getByRole("textbox", { name: "Arguments" }).fill("--fast\n--token\n********");
  const theirs = { command: "crm2", args, env: [{ name: "KEY", value: "theirs" }] };
  await orgate.api("PUT", path, { server: theirs, revision: servers[0].revision });
  await dialog.getByRole("button", { name: "Apply my draft on top" }).click();
  await saveReview(admin);
  const merged = { command: "crm2", args: ["--fast", ...args], env: { KEY: "theirs" } };
  expect(saved()).toEqual(merged);

  await chooseAction(admin, "crm", "Edit");
  await dialog.getByRole("combobox", { name: "Kind" }).selectOption("remote");
  await dialog.getByRole("textbox", { name: "URL" }).fill("https://crm.example.com/mcp");
  await dialog.getByRole("button", { name: "Save" }).click();
  await dialog.getByRole("checkbox", { name: "Delete env.KEY" }).check();
  await dialog.getByRole("checkbox", { name: "Delete args.--token" }).check();
  await expectAccessible(admin);
  expect(saved()).toEqual(merged);
  await saveReview(admin);
  expect(saved()).toEqual({ type: "http", url: "https://crm.example.com/mcp" });
});

test("an auditor only reads, and a manager sees only the status", async ({ auditor, manager, orgate }) => {
  await orgate.api("POST", `/api/${FOLDER}/connection`, { runtime: "codex" });
  await auditor.goto(PAGE);
  for (const name of ["Connection", "Capabilities", "MCP servers"]) {
    await expect(auditor.getByRole("region", { name })).toBeVisible();
    await expect(auditor.getByRole("region", { name }).getByRole("button")).toHaveCount(0);
  }
  await manager.goto(PAGE);
  await expect(manager.getByRole("region", { name: "Connection" })).toContainText("Workspace only");
  await expect(manager.getByRole("region", { name: /Capabilities|MCP servers/ })).toHaveCount(0);
  await expect(manager.getByRole("button", { name: /Connect/ })).toHaveCount(0);
});
