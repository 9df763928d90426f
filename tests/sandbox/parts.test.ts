import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { confine, environmentFor, folderScope } from "@/lib/sandbox";
import { IS_SUPPORTED } from "@/lib/sandbox/launcher";
import { shareSignIn } from "@/lib/sandbox/sign-in";
import { checkSandbox } from "@/lib/sandbox/status";
import { hideSystemSecrets } from "@/lib/sandbox/system";
import { View } from "@/lib/sandbox/view";
import { read, temporaryFolder, write, writeHome } from "@/tests/support/home";
import { SMALL_ORG } from "@/tests/support/org";

afterEach(() => void vi.unstubAllEnvs());

function folder() {
  const dir = realpathSync(temporaryFolder());
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

test("a run inherits ordinary variables, its runtime's sign-in, and those that its runner names", () => {
  const all =
    "PATH LC_TIME https_proxy ANTHROPIC_API_KEY OPENAI_API_KEY AWS_SECRET_ACCESS_KEY CLAUDECODE SSH_AUTH_SOCK CRM";
  const from = Object.fromEntries(all.split(" ").map((name) => [name, "1"]));
  const passed = (run, more = {}) => Object.keys(environmentFor(run, { ...from, ...more })).join(" ");
  expect(passed({})).toBe("PATH LC_TIME https_proxy");
  expect(passed({ runtime: "claude", names: ["CRM", "UNSET"] })).toBe("PATH LC_TIME https_proxy ANTHROPIC_API_KEY CRM");
  expect(passed({ runtime: "claude" }, { CLAUDE_CODE_USE_BEDROCK: "1" })).toContain("AWS_SECRET_ACCESS_KEY");
  expect(passed({ runtime: "codex" }, { CLAUDE_CODE_USE_BEDROCK: "1" })).toBe(
    "PATH LC_TIME https_proxy OPENAI_API_KEY",
  );
});

test("a scope is writable only with an action that writes", () => {
  const scope = { type: "Folder", id: "/srv/docs" };
  expect(folderScope(scope, ["tool.Read", "tool.Bash"])).toEqual({ path: "/srv/docs", write: false });
  expect(folderScope(scope, ["tool.Edit"])?.write).toBe(true);
  expect(folderScope({ type: "Tool", id: "*" }, ["tool.Edit"])).toBeUndefined();
});

test("system files that are not for everyone are hidden", () => {
  const etc = folder();
  const modes = { passwd: 0o644, shadow: 0o640, "ssl/cert": 0o644, "ssl/private/key": 0o644, "ssl/private": 0o710 };
  for (const file of ["passwd", "shadow", "ssl/cert", "ssl/private/key"]) write(etc, file, "");
  for (const [name, mode] of Object.entries({ ...modes, ssl: 0o755 })) chmodSync(join(etc, name), mode);
  const view = new View();
  view.show(etc);
  hideSystemSecrets(view, etc);
  expect(Object.keys(modes).filter((name) => view.accessTo(join(etc, name)) === "read")).toEqual([
    "passwd",
    "ssl/cert",
  ]);
});

test("one run's refresh reaches the user and another run, but a link in its place is not followed", () => {
  const dir = folder();
  write(dir, "user", '{"refresh_token":"1"}');
  const [first, second] = ["first", "second"].map((name) => shareSignIn(join(dir, "user"), join(dir, name)));
  const sync = () => [first!(), second!()];
  sync();
  write(dir, "first", '{"refresh_token":"2"}');
  sync();
  expect(read(dir, "second")).toBe('{"refresh_token":"2"}');

  write(dir, "other", '{"refresh_token":"secret"}');
  rmSync(join(dir, "first"));
  symlinkSync("other", join(dir, "first"));
  sync();
  expect(read(dir, "second")).toBe('{"refresh_token":"2"}');
  write(dir, "user", '{"refresh_token":"3"}');
  sync();
  expect([read(dir, "first"), read(dir, "other")]).toEqual(['{"refresh_token":"3"}', '{"refresh_token":"secret"}']);
});

test.runIf(IS_SUPPORTED)("a folder that became a link after the sandbox was prepared is not mounted", async () => {
  const dir = folder();
  vi.stubEnv("HOME", folder());
  const home = writeHome(SMALL_ORG, join(dir, "home"));
  const path = join(home, "attachments/case");
  mkdirSync(path, { recursive: true });
  const { command, cleanUp } = await confine({ home, agent: "ann", command: ["true"], scope: { path, write: true } });
  rmSync(path, { recursive: true });
  symlinkSync(home, path);
  const { status, stderr } = spawnSync(command[0]!, command.slice(1), { encoding: "utf8" });
  await cleanUp();
  expect({ status, stderr }).toEqual({ status: 125, stderr: `Orgate's sandbox: ${path} has moved\n` });
});

test.runIf(IS_SUPPORTED).each([
  [undefined, /^not_installed$/, "apt install bubblewrap"],
  ["bwrap: Unknown option --ro-bind-fd", /^too_old$/, "0.10"],
  ["bwrap: setting up uid map: Permission denied", /^(cannot_start|apparmor)$/, "uid map"],
])("with a bubblewrap that says %s, the status says what to do", async (said, reason, words) => {
  const bin = folder();
  if (said) {
    write(bin, "bwrap", `#!/bin/sh\necho '${said}' >&2; exit 1`);
    chmodSync(join(bin, "bwrap"), 0o755);
  }
  vi.stubEnv("PATH", bin);
  const advice = { en: expect.stringContaining(words), zh: expect.stringContaining(words) };
  expect(await checkSandbox()).toEqual({ usable: false, reason: expect.stringMatching(reason), advice });
});
