import { expect, test } from "vitest";
import { readSettingsFile } from "@/lib/home/settings-file";
import { checkWork } from "@/lib/operations/doctor/checks/work";
import { write } from "../support/home";
import { scene } from "./scene";

test("a file saved on Windows reads as a clean one", () => {
  const clean = 'runner = ["claude", "-p"]\n[tools.__proto__]\naction = "documents.read"\n';
  expect(readSettingsFile(`\uFEFF${clean.replaceAll("\n", "\r\n")}`)).toEqual(readSettingsFile(clean));
  expect(readSettingsFile(clean).tools.get("__proto__")).toEqual({ action: "documents.read" });
});

test.each([
  ['runner = "claude -p"', '["claude", "-p"]'],
  ["max_concurrent_runs = 0", "max_concurrent_runs"],
  ['take_bus_queue = "true"', "take_bus_queue"],
  ["run_timeout = 5", "run_timeout"],
  ['[tools.crm]\naction = "a"\nrunner = ["cat"]', "tools.crm"],
  ["runner = [", "line 1"],
])("%s is refused with its cause", (text, cause) => {
  expect(() => readSettingsFile(text)).toThrow(cause);
});

test("doctor names broken settings and a missing runner, and follows the file", async () => {
  const { dir, instance, settings } = scene();
  const codes = async () => (await checkWork(instance)).map(({ code }) => code);
  expect(await codes()).toEqual([]);
  settings({ runner: ["claude -p"] });
  expect(await codes()).toEqual(["runner_missing"]);
  write(dir, "orgate/settings.toml", "[broken");
  expect(await codes()).toEqual(["settings_unreadable"]);
  settings({ runner: ["sh"] });
  expect(await codes()).toEqual([]);
});
