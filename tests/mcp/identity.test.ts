import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replaceIn, write } from "../support/home";
import { orgate } from "../support/processes";
import { scene } from "../work/scene";
import { identityOf } from "./client";

const soften = (dir, value = "false") =>
  replaceIn(dir, "config.toml", "[delegation]", `[delegation]\nrequire_identity_token = ${value}`);
const start = (dir, env) => orgate(dir, ["mcp"], { env, input: "" });

test.each([
  ["no id", "ceo", { DUDUCLAW_AGENT_ID: "" }, "identity_missing"],
  ["no token", "ceo", { DUDUCLAW_AGENT_TOKEN: "" }, "token_missing"],
  ["another agent's token", "ann", { DUDUCLAW_AGENT_ID: "ceo" }, "token_wrong"],
  ["a signed system sender", "dashboard", {}, "reserved_id"],
  ["a signed stranger", "ghost", {}, "unknown_agent"],
])("%s is refused at the start, and the log says why", (_name, id, env, reason) => {
  const { dir, securityRows } = scene();
  expect(start(dir, { ...identityOf(dir, id), ...env })).toMatchObject({ status: 2, stdout: "" });
  expect(securityRows()).toMatchObject([{ event_type: "identity_refused", details: { reason } }]);
});

test("a deleted or damaged key is refused, and only an explicit false is soft", () => {
  const { dir } = scene();
  const env = identityOf(dir, "ceo");
  expect(start(dir, env)).toMatchObject({ status: 0, stderr: "" });
  write(dir, "identity.key", "short");
  expect(start(dir, env)).toMatchObject({ status: 2, stderr: expect.stringContaining("32 bytes") });
  rmSync(join(dir, "identity.key"));
  soften(dir, '"false"');
  expect(start(dir, env)).toMatchObject({ status: 2, stderr: expect.stringContaining("no identity.key") });
});

test("soft mode warns and goes on, but not for a reserved, unknown or removed id", () => {
  const { dir, setStatus } = scene();
  soften(dir);
  setStatus("bob", "deleted");
  expect(start(dir, { DUDUCLAW_AGENT_ID: "ann" })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("warning"),
  });
  for (const id of ["Dashboard", "ghost", "bob"]) expect(start(dir, { DUDUCLAW_AGENT_ID: id }).status).toBe(2);
});

test("an agent that is paused after its server started can do nothing until it is back", async () => {
  const { as, setStatus } = scene();
  const ann = await as("ann");
  setStatus("ann", "paused");
  expect(await ann.call("tasks_list")).toMatchObject({ ok: false, text: expect.stringContaining("not active") });
  setStatus("ann", "active");
  expect((await ann.call("tasks_list")).ok).toBe(true);
});
