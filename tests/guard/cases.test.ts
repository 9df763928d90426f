import { afterAll, describe, expect, test } from "vitest";
import { CASES, inputOf, titleOf } from "./cases";
import { makeScene, runHook } from "./scene";

const scene = makeScene();
afterAll(scene.remove);

describe.concurrent("orgate hook", () => {
  for (const each of CASES) {
    test(`${each.blocked ? "blocks" : "passes"}: ${titleOf(each)}`, async () => {
      const outcome = await runHook(scene, inputOf(each, scene));
      if (!each.blocked) return expect(outcome).toEqual({ code: 0, stdout: "", stderr: "" });
      expect(outcome).toMatchObject({ code: 2, stdout: "", stderr: expect.stringMatching(/^Orgate blocked this/) });
      // A crash blocks too, and must not be mistaken for the right answer.
      expect(outcome.stderr.includes("could not check it"), outcome.stderr).toBe(each.group === "bad input");
    });
  }
});
