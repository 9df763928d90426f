import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { parseToolCall } from "@/lib/guard/input";
import { judge } from "@/lib/guard/judge";
import { sharedFiles } from "../support/home";
import { CASES } from "./cases";
import { hookInput, makeScene } from "./scene";

const scene = makeScene();
vi.stubEnv("HOME", scene.user);
afterAll(scene.remove);

const commands = CASES.flatMap(({ call }) =>
  call.tool === "Bash" && typeof call.input.command === "string" ? [call.input.command] : [],
);
const syntax = [..."'\"`\\$(){}[]<>|&;*?~#=! \n", "$(", "${", "<<", "((", "[[", "..", "--", " -", "é", "do ", "esac"];

/** A command from the table of cases, with stretches cut out and pieces of syntax or of other commands put in. */
const mangled = fc
  .tuple(
    fc.constantFrom(...commands),
    fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.oneof(fc.constantFrom(...syntax), fc.constantFrom(...commands))), {
      maxLength: 4,
    }),
  )
  .map(([command, cuts]) =>
    cuts.reduce(
      (text, [at, length, piece]) =>
        text.slice(0, at % (text.length + 1)) + piece + text.slice((at % (text.length + 1)) + length),
      command,
    ),
  );

test("a mangled command gets a verdict or a stated reason, never a crash, and judging it changes no file", async () => {
  const before = sharedFiles(scene.root);
  await fc.assert(
    fc.asyncProperty(mangled, async (command) => {
      const call = parseToolCall(Buffer.from(hookInput("Bash", { command }, scene.own)));
      // The guard gives its own reasons as plain Errors. Any other kind is a bug.
      await judge(call, { agent: "ann", home: scene.home }).catch((error) =>
        expect(error.name, error.stack).toBe("Error"),
      );
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 2000) },
  );
  expect(sharedFiles(scene.root)).toEqual(before);
});
