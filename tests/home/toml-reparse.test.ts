import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { parseToml } from "@/lib/home/toml/parse";
import { reparse } from "@/lib/home/toml/reparse";
import { attempt } from "@/lib/home/watched";

const shortcut = (before, after) => reparse({ text: before, table: parse(before) }, after, parse);
const ROWS = 'schema = 1\n\n[agents.a]\nx = "1"\n\n[agents.b]\nx = "2"\n\n[agents.__proto__]\nx = "3"';

test.for([
  ["a value in the middle", ROWS, ROWS.replace('"2"', '"two"')],
  ["a key added to the last row", ROWS, `${ROWS}\ny = 4\n`],
  ["a new last row", ROWS, `${ROWS}\n\n[agents.c]\nx = "4"\n`],
  ["a row removed", ROWS, ROWS.replace('[agents.b]\nx = "2"\n\n', "")],
  ["a file with CRLF", ROWS.replaceAll("\n", "\r\n"), ROWS.replaceAll("\n", "\r\n").replace('"1"', '"one"')],
])("%s takes the shortcut", ([, before, after]) => {
  expect(JSON.stringify(shortcut(before, after))).toBe(JSON.stringify(parse(after)));
});

test.for([
  ["a header inside a string", "s = '''\n[a.b]\nx = 1\n[z]'''\n[a.b]\nx = 1\n"],
  ["a row that goes on elsewhere", "[a.b]\nx = 1\n[other]\n[a.b.y]\n"],
  ["a row in an array of tables", "[[a]]\nx=1\n[[a]]\n[a.0]\nx = 1\n"],
])("%s does not", ([, before]) => {
  expect(shortcut(before, before.replace("x = 1", "y = 1"))).toBeUndefined();
});

test("a change in the very first character is not overlooked", () => {
  expect(shortcut("\n[a.b]\nx = 1\n", "#[a.b]\nx = 1\n")).toBeUndefined();
});

test("any characters put in or taken out give what a whole parse gives, or no answer", () => {
  const typed = fc.string({ unit: fc.constantFrom(...'[].ab0x=1"#\n\r '), maxLength: 4 });
  fc.assert(
    fc.property(fc.nat(ROWS.length), fc.nat(25), typed, (at, removed, added) => {
      const after = ROWS.slice(0, at) + added + ROWS.slice(at + removed);
      const table = shortcut(ROWS, after);
      if (table) expect(JSON.stringify(table)).toBe(JSON.stringify(parse(after)));
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 3000) },
  );
});

test("whenever the shortcut answers, a whole parse gives the same", () => {
  const rows = ["[a.b]", "[a.c]", "[a.d]", "[a.bb]", "[a.0]"];
  const headers = [...rows, ...rows, "[1.5]", "[a]", "[[a]]", "[a.b.y]", "[a.b.y.z]", " [a.c]", "\r[a.c]"];
  const values = ["x = 1", "x = 2", "y = 1", "y.q = 1", "b.x = 1", "y = {}", "", "# [a.b]", "\uFEFF", "x = 1\r[a.d]"];
  const spanning = ["s = '''", "'''", '[z]"""', 's = """', "l = [", "]", ",", "t = {", "}"];
  const line = fc.oneof(...[headers, values, values, spanning].map((lines) => fc.constantFrom(...lines)));
  const section = fc.tuple(fc.constantFrom(...headers), fc.array(line, { maxLength: 2 }));
  const document = fc
    .array(section, { minLength: 1, maxLength: 4 })
    .map((sections) => sections.flat(2))
    .filter((lines) => attempt(() => parseToml("org.toml", lines.join("\n"))).value !== undefined);
  let answered = 0;
  fc.assert(
    fc.property(document, fc.nat(), fc.nat(2), fc.array(line, { maxLength: 2 }), (lines, at, removed, added) => {
      const after = lines.toSpliced(at % (lines.length + 1), removed, ...added).join("\n");
      const table = shortcut(lines.join("\n"), after);
      if (!table) return;
      answered++;
      expect(JSON.stringify(table)).toBe(JSON.stringify(parse(after)));
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 3000) },
  );
  expect(answered).toBeGreaterThan(100);
});

test("a large file that breaks in one row is refused with that row's line", () => {
  const text = Array.from({ length: 3000 }, (_, index) => `[agents.a${index}]\nx = "${index}"\n`).join("");
  parseToml("org.toml", text);
  expect(() => parseToml("org.toml", text.replace('"2000"', '"2000'))).toThrow("line 4002");
  expect(parseToml("org.toml", text.replace('"2000"', '"new"')).agents.a2000).toEqual({ x: "new" });
});
