import { expect, test } from "vitest";
import { parseToml } from "@/lib/toml/parse";
import { SECRET } from "@/tests/support/home";

test.each([
  ['policy\u00A0= "open"', "space"],
  ['policy =\u00A0"open"', "space"],
  ['\u3000policy = "open"', "space"],
  ['policy = "open"\u200B', "space"],
  ["policy = “open”", "quote"],
  ["allow = [[‘ann’, ‘bob’]]", "quote"],
  ['policy ＝ "open"', "full-width sign"],
  ['allow = [["ann"，"bob"]]', "full-width sign"],
  ["［acp］", "full-width sign"],
  ['policy = "open"\rallow = []', "lone CR"],
  ['policy = "open', "closing quote"],
])("%j is refused with its cause, and without the file's text", (line, cause) => {
  const parse = () => parseToml("config.toml", `key = "${SECRET}"\r\n[delegation]\r\n${line}\r\n`);
  expect(parse).toThrow(new RegExp(`line 3, .*${cause}`));
  expect(parse).not.toThrow(SECRET);
});

test("a large file that breaks in one row is refused with that row's line", () => {
  const text = Array.from({ length: 3000 }, (_, index) => `[agents.a${index}]\nx = "${index}"\n`).join("");
  parseToml("org.toml", text);
  expect(() => parseToml("org.toml", text.replace('"2000"', '"2000'))).toThrow("line 4002");
  expect(parseToml("org.toml", text.replace('"2000"', '"new"')).agents.a2000).toEqual({ x: "new" });
});
