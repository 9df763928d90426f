import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { judge } from "@/lib/guard/judge";
import { makeScene } from "./scene";

const scene = makeScene();
vi.stubEnv("HOME", scene.user);
afterAll(scene.remove);

const targets = fc.constantFrom(
  { file: "org.toml", read: false, write: false },
  { file: "identity.key", read: false, write: false },
  { file: "tool_calls.jsonl", read: false, write: false },
  { file: "agents/bob/notes.md", read: false, write: false },
  { file: "agents/ann/.mcp.json", read: true, write: false },
  { file: "agents/ann/.claude/settings.json", read: true, write: false },
  { file: "shared/handbook.md", read: true, write: false },
  { file: "agents/ann/src/app.ts", read: true, write: true },
  { file: "attachments/photo.png", read: true, write: true },
);

/** Ways from ann's folder to the home, each followed by steps that end where they began. */
const routes = fc
  .tuple(
    fc.constantFrom(scene.home, "../..", "src/../../..", `${scene.root}/shortcut`, `${scene.own}/../..`, "~/.duduclaw"),
    fc.array(fc.constantFrom("/.", "/", "/shared/..", "/agents/ann/../..", "/skills/report/../.."), { maxLength: 4 }),
  )
  .map(([start, detours]) => start + detours.join(""));

const quotings = fc.constantFrom(
  (piece) => piece,
  (piece) => `'${piece}'`,
  (piece) => `"${piece}"`,
  (piece) => piece.replaceAll(/./g, "\\$&"),
  (piece) => `$'${piece.replaceAll(/./g, (letter) => `\\x${letter.charCodeAt(0).toString(16)}`)}'`,
  (piece) => `"$(printf %s ${piece})"`,
  (piece) => `\${UNSET:-${piece}}`,
);
const pieces = fc.array(fc.tuple(fc.integer({ min: 1, max: 12 }), quotings), { maxLength: 8 });

/** Cuts a path into pieces and quotes each in its own way. A quoted `~/` would be another path. */
function quoted(path, [next, ...rest]) {
  if (path.startsWith("~/")) return `~/${quoted(path.slice(2), [next, ...rest])}`;
  if (!next || !path) return path;
  const [length, quote] = next;
  return quote(path.slice(0, length)) + quoted(path.slice(length), rest);
}

const passes = async (tool, input) =>
  !(await judge({ tool, input, cwd: scene.own }, { agent: "ann", home: scene.home }));

test("a file tool's verdict does not depend on how the path is spelled", async () => {
  const property = fc.asyncProperty(targets, routes, async ({ file, read, write }, home) => {
    const file_path = `${home}/${file}`;
    expect(await passes("Read", { file_path })).toBe(read);
    expect(await passes("Write", { file_path, content: "" })).toBe(write);
  });
  await fc.assert(property, { numRuns: 300 });
});

test("nor does a command's, however bash is given the same file", async () => {
  const calls = fc.record({
    target: targets,
    home: fc.oneof(routes, fc.constant("links/peer/../..")),
    pieces,
    reader: fc.constantFrom("cat @", "wc -l < @", "cp @ copy.txt", "f=@; grep x $f"),
    writer: fc.constantFrom("echo x > @", "rm -f @", "sed -i d @", "true | tee @", "for f in @; do : > $f; done"),
  });
  const spelled = [];
  const property = fc.asyncProperty(calls, async ({ target, home, pieces, reader, writer }) => {
    const path = quoted(`${home}/${target.file}`, pieces);
    spelled.push({ path, file: join(scene.home, target.file) });
    const command = (template) => ({ command: template.replace("@", () => path) });
    expect(await passes("Bash", command(reader)), path).toBe(target.read);
    expect(await passes("Bash", command(writer)), path).toBe(target.write);
  });
  await fc.assert(property, { numRuns: 500 });

  // Bash itself confirms that every spelling means the file that it was meant to.
  const script = spelled.map(({ path, file }) => `[ ${path} -ef ${file} ] || echo ${file}`).join("\n");
  expect(execFileSync("bash", { input: script, cwd: scene.own, encoding: "utf8" })).toBe("");
});
