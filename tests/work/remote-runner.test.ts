import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { createGrant } from "@/lib/operations/grants";
import { assignWork, cancelWork } from "@/lib/operations/work";
import { servedHome } from "../access/serve";
import { inHours } from "../grants/scene";
import { SECRET, write } from "../support/home";
import { apiClient, createToken } from "../support/processes";
import { eventually, scene } from "./scene";

/** Another Orgate plays the remote agent. Its runner is a shell, so each prompt is a script. */
const remote = servedHome();

async function withRemote(more = {}, runner = {}) {
  write(remote.dir, "config.toml", "[acp]\ntrusted = true\n");
  write(remote.dir, "orgate/settings.toml", 'runner = ["sh"]');
  const admin = apiClient(remote.server.url, createToken(remote.dir, "admin"));
  const { token } = (await admin("POST", "/api/tokens", { role: "service", scopes: ["a2a"] })).body;
  const home = scene();
  home.settings({ runner: "far", runners: { far: { a2a: remote.server.url, token, ...runner } }, ...more });
  const give = async (prompt, rest = {}) => (await home.run(assignWork, { agent_id: "bob", prompt, ...rest })).id;
  async function outcome(prompt, rest?) {
    const id = await give(prompt, rest);
    await home.dispatch();
    return home.item(id);
  }
  const latestThere = async () => (await admin("GET", "/api/work")).body.items[0];
  return { ...home, give, outcome, latestThere };
}

test("a remote agent's result, failure and flood come back, and work under a grant is not sent", async () => {
  const { outcome, run } = await withRemote({ max_output_bytes: 10 });
  expect(await outcome("printf 你好")).toMatchObject({ state: "done", output: "你好" });
  expect(await outcome("exit 1")).toMatchObject({ state: "failed", reason: "reported_failure" });
  expect(await outcome("printf 0123456789abc")).toMatchObject({ reason: "output_limit", output: "0123456789" });
  const terms = { actions: ["tool.Read"], resource_scope: { type: "Tool", id: "*" }, expires: inHours(1) };
  const { delegation_id } = await run(createGrant, { delegator: "ann", delegate: "bob", ...terms });
  expect(await outcome("true", { delegation_id })).toMatchObject({ message: expect.stringContaining("not sent") });
});

test("cancelling the work cancels the remote task", async () => {
  const { instance, give, run, latestThere } = await withRemote();
  const id = await give("sleep 600");
  const dispatcher = new Dispatcher(instance);
  onTestFinished(() => dispatcher.stop());
  await dispatcher.round();
  await eventually(latestThere).toMatchObject({ summary: "sleep 600", state: "running" });
  await run(cancelWork, { id });
  await dispatcher.round();
  await eventually(latestThere).toMatchObject({ state: "cancelled" });
});

test("a failure names neither the address nor the token, and a card cannot send them elsewhere", async () => {
  const card = await (await fetch(`${remote.server.url}/.well-known/agent-card.json`)).text();
  const copycat = createServer((_, response) => response.end(card));
  await once(copycat.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void copycat.close());
  for (const [runner, cause] of [
    [{ token: SECRET }, "HTTP 401"],
    [{ a2a: `http://127.0.0.1:${copycat.address().port}/${SECRET}` }, "another host"],
  ]) {
    const failed = await (await withRemote({}, runner)).outcome("true");
    expect(failed).toMatchObject({ reason: "runner_unavailable", message: expect.stringContaining(cause) });
    expect(JSON.stringify(failed)).not.toContain(SECRET);
  }
});
