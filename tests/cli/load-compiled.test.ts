import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder, write } from "../support/home";
import { ORGATE_BIN } from "../support/processes";

test("compiled code is used again for the same bundle, and never for another of the same length", () => {
  const folder = temporaryFolder();
  copyFileSync(ORGATE_BIN, join(folder, "orgate.cjs"));
  function runHookThatSays(word) {
    write(folder, "hook.cjs", `module.exports.runHook = () => process.stdout.write("${word}");`);
    expect(execFileSync(process.execPath, [join(folder, "orgate.cjs"), "hook"], { encoding: "utf8" })).toBe(word);
    const cache = readdirSync(folder).find((name) => name.endsWith(".cache"));
    return statSync(join(folder, cache)).ino;
  }
  expect(runHookThatSays("old")).toBe(runHookThatSays("old"));
  runHookThatSays("new");
});
