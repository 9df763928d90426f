import { readFileSync } from "node:fs";
import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { applyTomlStep } from "@/lib/changes/steps/toml-step";
import { editToml } from "@/lib/toml/edit";

const pairEdit = (entry, after) => ({ type: "pair", list: "allow", entry, before: !after, after });
const changePairs = (text, ...pairs) =>
  applyTomlStep({ op: "toml", file: "config.toml", values: [], pairs }, text).text;
const add = (text) => changePairs(text, pairEdit(["x", "y"], true));
const drop = (text) => changePairs(text, pairEdit(["d", "c"], false));

test.for([
  ["", '[delegation]\nallow = [\n  ["x", "y"],\n]\n'],
  ["a = 12.0", 'a = 12.0\n\n[delegation]\nallow = [\n  ["x", "y"],\n]\n'],
  ["\uFEFF[delegation] # c\r\n[b]\r\n", '\uFEFF[delegation] # c\r\nallow = [\r\n  ["x", "y"],\r\n]\r\n[b]\r\n'],
  ['[delegation]\nallow = [["a","b"]] # c', '[delegation]\nallow = [["a","b"], ["x", "y"]] # c'],
  [
    '[delegation]\nallow = [\n\t["a","b"] # why\n]\n',
    '[delegation]\nallow = [\n\t["a","b"], # why\n\t["x", "y"],\n]\n',
  ],
  ['delegation = { policy = "open", allow = [ ] }\n', 'delegation = { policy = "open", allow = [["x", "y"] ] }\n'],
  ['delegation.policy = "open"\n[b]\n', 'delegation.policy = "open"\ndelegation.allow = [\n  ["x", "y"],\n]\n[b]\n'],
  [
    's = """\n[delegation]\nallow = []\n"""\n',
    's = """\n[delegation]\nallow = []\n"""\n\n[delegation]\nallow = [\n  ["x", "y"],\n]\n',
  ],
  ['[delegation]\nallow = [["y", "x"]]', '[delegation]\nallow = [["y", "x"]]'],
])("adding a pair to %j", ([before, after]) => expect(add(before)).toBe(after));

test.for([
  ['[\n  ["a","b"], # one\n  ["c","d"],\n  ["e","f"], # three\n]', '[\n  ["a","b"], # one\n  ["e","f"], # three\n]'],
  ['[\n  ["c","d"], # why\n]', "[\n  # why\n]"],
  ['[["a","b"], ["c","d"]]', '[["a","b"]]'],
  ['[["c","d"], ["a","b"], ["d", "c"]]', '[["a","b"]]'],
  ['[ ["c","d"] # a, comma\n , ["a","b"] ]', '[ # a, comma\n  ["a","b"] ]'],
])("removing a pair from %j", ([before, after]) => {
  expect(drop(`[delegation]\nallow = ${before}\n`)).toBe(`[delegation]\nallow = ${after}\n`);
});

test("a pair added to each file of the toml-test corpus leaves every other byte alone", ({ skip }) => {
  skip(!process.env.TOML_CORPUS, "TOML_CORPUS names a JSON object of base64 files");
  const corpus = JSON.parse(readFileSync(process.env.TOML_CORPUS, "utf8"));
  const files = Object.entries(corpus.files ?? corpus);
  expect(files.length).toBeGreaterThan(200);
  for (const [name, encoded] of files) {
    const before = Buffer.from(encoded, "base64").toString();
    const after = add(before);
    expect(after.slice(0, before.length), name).toBe(before);
    expect(after.slice(before.length).replaceAll(/\s/g, ""), name).toBe('[delegation]allow=[["x","y"],]');
  }
});

const STYLES = {
  headers: (rows) => rows.map((id) => `\n[agents.${id}]\nreports_to = "m"\ndepartment = 'd'\n`).join(""),
  spaced: (rows) =>
    rows.map((id) => `  [ "agents" . '${id}' ]\n  reports_to="m"\n  "department"  =  """d"""\n`).join(""),
  inline: (rows) => `[agents]\n${rows.map((id) => `${id} = { reports_to = "m", department = "d" }\n`).join("")}`,
  dotted: (rows) => rows.map((id) => `agents.${id}.reports_to = "m"\nagents.${id}.department = "d"\n`).join(""),
  nested: (rows) => `agents = { ${rows.map((id) => `${id} = { reports_to = "m", department = "d" }`).join(", ")} }\n`,
};
const IDS = ["a", "b-2", "C_3", "__proto__", "9"];

test("any edits to rows, however they are written, change those values and leave the bystanders' bytes", () => {
  const action = fc.record({ id: fc.constantFrom(...IDS), value: fc.option(fc.string({ unit: "binary" })) });
  const cases = fc.record({
    style: fc.constantFrom(...Object.keys(STYLES)),
    rows: fc.subarray(IDS),
    actions: fc.uniqueArray(action, { selector: ({ id }) => id, minLength: 1 }),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    bom: fc.constantFrom("", "\uFEFF"),
  });
  fc.assert(
    fc.property(cases, ({ style, rows, actions, lineEnd, bom }) => {
      const [head, tail] = [
        `${bom}# note\nfloat = 12.0\ntrap = '''\n[agents.a]\ndepartment = "x"\n'''\n`,
        "# end\n[other]\nbig = 9007199254740993\n",
      ].map((part) => part.replaceAll("\n", lineEnd));
      const edits = actions.map(({ id, value }) =>
        value === null
          ? { op: "delete", path: ["agents", id] }
          : { op: "set", path: ["agents", id, "department"], value },
      );
      const after = editToml("org.toml", head + STYLES[style](rows).replaceAll("\n", lineEnd) + tail, edits);

      const expected = new Map(rows.map((id) => [id, { reports_to: "m", department: "d" }]));
      for (const { id, value } of actions) {
        if (value === null) expected.delete(id);
        else expected.set(id, { ...expected.get(id), department: value });
      }
      expect(new Map(Object.entries(parse(after, { integersAsBigInt: true }).agents ?? {}))).toEqual(expected);
      expect(after.startsWith(head) && after.includes(tail)).toBe(true);
      expect(after.replaceAll(lineEnd, "")).not.toContain("\n");
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 500) },
  );
});

test("a value that cannot be set is refused, not forced", () => {
  const edit = { op: "set", path: ["acp", "trusted"], value: true };
  expect(() => editToml("config.toml", "[[acp]]\n", [edit])).toThrow("acp.trusted in config.toml");
});
