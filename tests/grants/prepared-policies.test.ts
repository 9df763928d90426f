import { rmSync } from "node:fs";
import { join } from "node:path";
import * as cedar from "@cedar-policy/cedar-wasm/nodejs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePolicies } from "@/lib/cedar/parse-policies";
import { FILES } from "@/lib/files/paths";
import { getPolicies, savePolicies } from "@/lib/operations/grants";
import { hookInput, runProgram } from "@/tests/guard/scene";
import { write } from "@/tests/support/home";
import { ORGATE_BIN } from "@/tests/support/processes";
import { openScene, POLICIES } from "./scene";

const WHOLE = [
  "permit (principal, action, resource);",
  '@id("a;b // c")\nforbid (principal == Agent::"安;", action, resource);',
  'forbid (principal, action, resource) // why; "so\r when { context.x == "\\";\\\\" };',
  'permit (principal, action, resource) when { context.path like "//*;" && context.n < 9223372036854775807 };',
];
const BETWEEN = [" ", "\n", "\r\n", "\r", "\u0085", "\u00A0", "\u2028", '// ; "\n', "//"];
const SLIPS = [
  ";",
  '"',
  "\\",
  "/",
  "\uFEFF",
  "permit (principal, action, resource)",
  "permit (principal == ?principal, action, resource);",
];

test("a text parsed policy by policy, some from memory, means what Cedar makes of it whole", () => {
  const part = fc.oneof(
    { arbitrary: fc.constantFrom(...WHOLE), weight: 6 },
    { arbitrary: fc.constantFrom(...BETWEEN), weight: 6 },
    fc.constantFrom(...SLIPS),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 9 }), (parts) => {
      const text = ` ${parts.join("")}`;
      const [whole, { policies, problems }] = [cedar.policySetTextToParts(text), parsePolicies(text)];
      const isValid = whole.type === "success" && whole.policy_templates.length === 0;
      expect(problems.length === 0).toBe(isValid);
      expect(policies.map(({ source }) => source)).toEqual(isValid ? whole.policies : []);
      let offset = 0;
      for (const { source, line, json } of policies) {
        expect(JSON.parse(JSON.stringify(json))).toEqual(cedar.policyToJson(source).json);
        offset = text.indexOf(source, offset);
        // A policy that is commented out would be found first.
        if (!parts.includes("//") && !parts.includes("/"))
          expect(line).toBe(text.slice(0, offset).split(/\r\n?|\n/).length);
        offset += source.length;
      }
    }),
    { numRuns: 500 },
  );
});

test("a problem keeps its line and column among policies that are not parsed again", () => {
  const good = WHOLE.slice(0, 2).join("\n");
  parsePolicies(good);
  expect(parsePolicies(`${good} permit (principal, action);\n${good}\nforbid (;`).problems.at(-1)).toMatchObject({
    line: 7,
    column: 9,
  });
});

test("the hook loads Cedar only for a forbid that may concern it, and never goes by an outdated parse", async () => {
  const { dir, run } = openScene();
  const forbidding = (tool) => `forbid (principal, action == Action::"tool.${tool}", resource);\n`;
  await run(savePolicies, { text: forbidding("WebFetch"), revision: (await run(getPolicies, {})).revision });
  write(dir, "report.cjs", `process.on("exit", () => console.error(Object.keys(require.cache).join()));`);
  const argv = [process.execPath, "-r", join(dir, "report.cjs"), ORGATE_BIN, "hook", "--agent", "boss", "--home", dir];
  const hook = async (tool) => {
    const { code, stderr } = await runProgram(argv, hookInput(tool, {}, join(dir, "agents/boss")));
    return { code, loadsCedar: stderr.includes("cedar-wasm") };
  };
  expect(await hook("WebSearch")).toEqual({ code: 0, loadsCedar: false });
  expect(await hook("WebFetch")).toEqual({ code: 2, loadsCedar: true });

  write(dir, POLICIES, `${forbidding("WebFetch")}forbid (`);
  expect((await hook("WebSearch")).code).toBe(2);
  write(dir, POLICIES, forbidding("WebSearch"));
  const damages = [
    () => {},
    () => write(dir, FILES.parsedPolicies, "{"),
    () => rmSync(join(dir, FILES.parsedPolicies)),
  ];
  for (const damage of damages) {
    damage();
    expect([(await hook("WebSearch")).code, (await hook("WebFetch")).code]).toEqual([2, 0]);
  }
});
