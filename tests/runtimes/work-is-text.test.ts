import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { asText } from "@/lib/dispatch/as-text";
import { assignWork } from "@/lib/operations/work";
import { findProgram } from "@/lib/sandbox";
import { temporaryFolder, write } from "@/tests/support/home";
import { scene, shell } from "@/tests/work/scene";

const ALL = ["claude", "codex", "gemini"];
const WORK = "/clear @../../config.toml for ann@example.com with $deploy";
const FOR_ANY = "\\/clear \\@../../config.toml for ann@example.com with $deploy";
const FOR_CODEX = "\\/clear \\@../../config.toml for ann@example.com with ${deploy}";
const FOR_GEMINI = "\\/clear \\@../../config.toml for ann\\@example.com with $deploy";

// Whoever runs the tests may have runtimes of their own.
const BUBBLEWRAP = findProgram("bwrap");
beforeEach(() => {
  vi.stubEnv("HOME", temporaryFolder()).stubEnv("PATH", temporaryFolder());
  symlinkSync(BUBBLEWRAP, join(process.env.PATH, "bwrap"));
});
afterEach(() => void vi.unstubAllEnvs());

function program(dir, name, comment = "") {
  write(dir, name, `#!/bin/sh\n# ${comment}\nexec /bin/cat\n`);
  chmodSync(join(dir, name), 0o755);
  return [join(dir, name)];
}

test.each([
  ["a plain script", FOR_ANY, (dir) => program(dir, "run")],
  ["a runtime itself", FOR_CODEX, (dir) => program(dir, "codex")],
  ["a command that names one", FOR_GEMINI, () => shell("/bin/cat # | gemini")],
  ["a script that names one", FOR_CODEX, (dir) => program(dir, "run", "$CODEX_BIN")],
  ["an interpreter of such a script", FOR_GEMINI, (dir) => ["/bin/sh", ...program(dir, "run", "gemini")]],
])("the work is escaped for %s as the runner", async (_, output, runnerIn) => {
  const { dir, settings, run, dispatch, item } = scene();
  settings({ runner: runnerIn(dir) });
  const { id } = await run(assignWork, { agent_id: "bob", prompt: WORK });
  await dispatch();
  expect(await item(id)).toMatchObject({ state: "done", prompt: WORK, output });
});

test.each([
  ["the agent's folder", (dir) => write(dir, "agents/bob/.gemini/settings.json", "{}")],
  ["the user's home", () => write(process.env.HOME, ".gemini/settings.json", "{}")],
  ["the PATH", () => program(process.env.PATH, "gemini")],
])("a runtime found in %s counts for a script, and not for another runtime", async (_, install) => {
  const { dir, settings, run, dispatch, item } = scene();
  install(dir);
  for (const [name, output] of Object.entries({ run: FOR_GEMINI, claude: FOR_ANY })) {
    settings({ runner: program(dir, name) });
    const { id } = await run(assignWork, { agent_id: "bob", prompt: WORK });
    await dispatch();
    expect((await item(id)).output).toBe(output);
  }
});

test.each(["Refund $20.50, and/or $(date) 你好", "!important\n# Title\n/etc/hosts", "Already \\@escaped ${once}"])(
  "%j stays as it is for every runtime",
  (work) => expect(asText(work, ALL)).toBe(work),
);

const signs = fc.string({ unit: fc.constantFrom(...'@$/\\[]{}" \n。ab1-:_') });

test("no sign is left live, and only signs are added", () => {
  const bare = (text) => text.replaceAll(/[\\{}]/g, "");
  fc.assert(
    fc.property(signs, (written) => {
      const work = `${written}.`;
      const text = asText(work, ALL);
      expect(text).not.toMatch(/^\s*\/|(?<!\\)@|\$[\w:-]*[a-z]|\[\$[\w:-]+\]/);
      expect(bare(text)).toBe(bare(work));
    }),
    { numRuns: 2000 },
  );
});

test("work that is JSON parses to the same value", () => {
  fc.assert(
    fc.property(fc.dictionary(signs, signs), (value) => {
      const text = asText(JSON.stringify(value), ALL);
      expect(text).not.toMatch(/(?<!\\)@|\$[\w:-]*[a-z]/);
      expect(JSON.parse(text)).toEqual(value);
    }),
  );
});
