import fc from "fast-check";
import { expect, test } from "vitest";
import { editJson, parseJson } from "@/lib/home/connect/json";

const FILE = "agents/ann/.gemini/settings.json";
const remove = (...path) => ({ op: "delete", path });

test.each([
  ['{\n  "a": 1, // of a\n  "b": 2\n}', remove("b"), '{\n  "a": 1 // of a\n}'],
  ['{\n  "a": 1,\n  // of b\n  "b": 2\n}', remove("a"), '{\n  // of b\n  "b": 2\n}'],
  ['{"a": 1,"b": 2,"a": 3}', remove("a"), '{"b": 2}'],
  ['{"a": 1, "a": 2}', { op: "set", path: ["a"], value: 3 }, '{"a": 1, "a": 3}'],
  [
    '{"id": 12345678901234567890, "a": 1}',
    { op: "set", path: ["a"], value: 2 },
    '{"id": 12345678901234567890, "a": 2}',
  ],
  ["", { op: "set", path: ["a", "b"], value: [] }, '{\n  "a": {\n    "b": []\n  }\n}\n'],
])("%j after %j", (text, change, expected) => {
  expect(editJson(FILE, text, [change])).toBe(expected);
});

test("any edit gives the value asked for, and keeps every comment", () => {
  const gap = fc.constantFrom("", " ", "\n", "\r\n\t", " // , }\n", '/* ", */');
  const key = fc.constantFrom("a", "b", "c");
  const member = (value) =>
    fc.tuple(gap, key, value, gap).map(([before, name, held, after]) => `${before}"${name}":${held}${after}`);
  const object = (value) => fc.array(member(value), { maxLength: 4 }).map((members) => `{${members.join(",")}}`);
  const document = object(fc.constant("1")).map((inner) => `\uFEFF{"in":${inner}}`);
  const comments = (text) => text.match(/\/\/ , }|\/\* ", \*\//g);
  fc.assert(
    fc.property(document, key, fc.option(fc.jsonValue({ maxDepth: 2 }), { freq: 2 }), (text, name, value) => {
      const change = value === null ? remove("in", name) : { op: "set", path: ["in", name], value };
      const edited = editJson(FILE, text, [change]);
      const expected = { ...parseJson(FILE, text).in, [name]: value ?? undefined };
      expect(JSON.stringify(parseJson(FILE, edited).in)).toBe(JSON.stringify(expected));
      expect(comments(edited)).toEqual(comments(text));
    }),
    { numRuns: 1000 },
  );
});

test("a file nested too deeply is refused", () => {
  expect(() => parseJson(FILE, `{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}`)).toThrow("not a plain JSON object");
});
