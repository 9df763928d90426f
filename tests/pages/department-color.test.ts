import fc from "fast-check";
import { expect, test } from "vitest";
import { departmentColors, distinctHues } from "@/components/ui/department-color";

test("the nine largest departments never share a hue", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.string({ minLength: 1 }), { maxLength: 30 }), (names) => {
      const hues = distinctHues(new Map(names.map((name, index) => [name, 100 - index])));
      const hueOf = (name: string) => hues.get(/--hue-\d+/.exec(departmentColors(name).solid)![0]);
      const shown = names.slice(0, 9).map(hueOf).filter(Boolean);
      expect(new Set(shown).size).toBe(Math.min(9, names.length));
    }),
    { seed: 1 },
  );
});
