import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TITLES } from "@/components/doctor/titles";

test("the Doctor page has a heading for each code in the manual, and no other", () => {
  const manual = readFileSync("docs/doctor.md", "utf8");
  const cells = manual.match(/^\|[^|]+(?=\| (error|warning|info))/gm)!;
  expect(new Set(TITLES.keys())).toEqual(new Set(cells.join().match(/\w+/g)));
});
