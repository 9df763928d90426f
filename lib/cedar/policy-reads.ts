import type { PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { pathTo } from "./values";

/** What a policy's conditions read from a request, each as a path such as `context.input.amount`. */
export type Reads = {
  /** Empty if the names and containers of the principal, the action and the resource are all that it goes by. */
  facts: string[];
  /** Those that it treats as decimals. Cedar compares no decimal with a whole number, so these must arrive as decimals. */
  decimals: string[];
  /** Those that it orders or does sums with, which Cedar can do only for whole numbers. */
  integers: string[];
};

type Expression = Record<string, unknown>;

const DECIMAL_METHODS = ["lessThan", "lessThanOrEqual", "greaterThan", "greaterThanOrEqual"];
const INTEGER_OPERATORS = ["<", "<=", ">", ">=", "+", "-", "*", "neg"];
const LOOKS_INSIDE = [".", "has", "getTag", "hasTag"];
/** Stands for a read that has no plain path, such as that of the context as a whole. */
const ANYTHING = "*";
export const NOW = "context.now";

export function readsOf({ conditions }: PolicyJson): Reads {
  const [facts, decimals, integers, whole] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
  ];

  function visit(expression: Expression): void {
    const [operator, operands] = partsOf(expression);
    const path = pathOf(expression);
    if (path && operator !== "Var") return void facts.add(path);
    if (path === "context" || LOOKS_INSIDE.includes(operator)) facts.add(ANYTHING);
    const paths = operands.filter((operand) => "." in operand).flatMap((operand) => pathOf(operand) ?? []);
    const add = (to: Set<string>): void => paths.forEach((each) => to.add(each));
    if (DECIMAL_METHODS.includes(operator) || operands.some((operand) => isLiteral(operand, "decimal"))) add(decimals);
    if (operands.some((operand) => isLiteral(operand, "integer"))) add(whole);
    if (INTEGER_OPERATORS.includes(operator) && !paths.includes(NOW)) add(integers);
    operands.forEach(visit);
  }

  for (const { body } of conditions) visit(body as Expression);
  // As a decimal, 20 would in silence stop being equal to the 20 that the same policy compares it with.
  return {
    facts: [...facts],
    decimals: [...decimals].filter((path) => !whole.has(path)).sort(),
    integers: [...integers],
  };
}

function partsOf(expression: Expression): [operator: string, operands: Expression[]] {
  const [operator = "", inside] = Object.entries(expression)[0] ?? [];
  if (operator === "Value" || typeof inside !== "object") return [operator, []];
  const operands = Object.values(inside ?? {}).filter((part) => typeof part === "object" && !Array.isArray(part));
  return [operator, operands];
}

function pathOf(expression: Expression): string | undefined {
  if (typeof expression.Var === "string") return expression.Var;
  const access = (expression["."] ?? expression.has) as { left: Expression; attr: string | string[] } | undefined;
  const start = access && pathOf(access.left);
  return start && [access.attr].flat().reduce(pathTo, start);
}

function isLiteral(expression: Expression, kind: "decimal" | "integer"): boolean {
  if (Array.isArray(expression.Set)) return expression.Set.some((item: Expression) => isLiteral(item, kind));
  return kind === "decimal" ? "decimal" in expression : typeof expression.Value === "number";
}
