import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { createToken } from "@/tests/support/processes";
import { servedHome } from "./serve";

const home = servedHome();

test("the LangGraph example hands work over only when Orgate allows it", () => {
  const handOff = (ORGATE_TOKEN, ...pair) =>
    spawnSync(process.execPath, ["examples/langgraph-handoff.mjs", ...pair], {
      // Nothing is inherited, since a developer's own settings could switch LangSmith's tracing on.
      env: { NODE_ENV: "test", ORGATE_URL: home.server.url, ORGATE_TOKEN },
      encoding: "utf8",
    });
  const token = createToken(home.dir, "service");
  expect(handOff(token, "ann", "bob").stdout).toBe("bob takes the work (same_department)\n");
  expect(handOff(token, "ann", "cho").stdout).toBe("ann keeps the work (different_department)\n");
  expect(handOff("wrong", "ann", "bob")).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/401/) });
});
