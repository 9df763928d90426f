/** The folders of lib/, lowest first. Each may import those before it, and no other. */
const FEATURES = `grants agents accounts connect guardrails delegation chart audit recovery history doctor import requests
  work tasks plans schedules autopilot agent-tools access sample settings`;
const LAYERS =
  `common policy cedar files toml home grants store core http audit visibility changes gate queue sandbox dispatch
  ${FEATURES.replaceAll(/\S+/g, "operations/$&")} operations guard mcp server cli`.split(/\s+/);

/** These run in the browser too. */
const PURE = ["common", "policy"];

const restricting = (files, patterns) => ({ files, rules: { "no-restricted-imports": ["error", { patterns }] } });

const message = "A folder of lib/ may import only those before it in oxlint.config.mjs, by its @/ path.";

const layers = LAYERS.flatMap((layer, index) => {
  const lower = LAYERS.slice(0, index).flatMap((folder) => [`!@/lib/${folder}`, `!@/lib/${folder}/**`]);
  const group = ["@/**", "!@/package.json", ...lower, ...(PURE.includes(layer) ? ["node:*"] : [])];
  const own = restricting([`lib/${layer}/*`], [{ group: [...group, "../**"], message }]);
  if (layer === "operations") return [own];
  return [own, restricting([`lib/${layer}/*/*`], [{ group: [...group, "../../**"], message }])];
});

export default {
  plugins: ["typescript", "unicorn", "oxc", "import", "react", "jsx-a11y"],
  categories: { correctness: "error" },
  rules: {
    eqeqeq: "error",
    "import/no-cycle": "error",
    "react/rules-of-hooks": "error",
    "react/no-danger": "error",
    "jsx-a11y/prefer-tag-over-role": "off",
    "typescript/no-explicit-any": "error",
  },
  overrides: [
    { files: ["lib/**"], rules: { "typescript/explicit-module-boundary-types": "error" } },
    // A new folder can import nothing of Orgate's until it has its place in the list.
    restricting(["lib/**"], [{ group: ["@/**", "../**"], message }]),
    ...layers,
    restricting(
      ["components/**"],
      [
        {
          group: ["@/lib/**", "!@/lib/grants/grant", ...PURE.map((folder) => `!@/lib/${folder}/**`)],
          allowTypeImports: true,
        },
      ],
    ),
  ],
};
