import type { DetailedError, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { PolicyName } from "@/lib/policy/forbids";
import { withCedar, type Cedar } from "./engine";
import { actionsOf } from "./heads";
import { readsOf, type Reads } from "./policy-reads";

export type CedarPolicy = PolicyName &
  Reads & {
    index: number;
    /** What Cedar is given. */
    source: string | PolicyJson;
    json: PolicyJson;
    /** Undefined if it is about all. */
    actions: string[] | undefined;
  };

export type PolicyProblem = { line: number; column: number; message: string };
export type Parsed = { policies: readonly CedarPolicy[]; problems: PolicyProblem[] };

const MOST_PROBLEMS = 20;

/** A file's policies in order, or its problems. A file of nothing but comments does not load Cedar. */
export function parsePolicies(fileText: string): Parsed {
  const text = fileText.replace(/^\uFEFF/, "");
  if (skipComments(text, 0) === text.length) return { policies: [], problems: [] };
  return withCedar(
    (cedar) => split(cedar, text),
    (cause) =>
      failed([{ line: 1, column: 1, message: `Cedar gave up on it; is a policy nested too deeply? (${cause})` }]),
  );
}

/** Whether a text can be told, without Cedar, to hold no forbid: not even one that a slip has made unreadable. */
export function holdsOnlyPermits(text: string): boolean {
  const statements = text.replaceAll(/"(?:\\.|[^"\\])*"|\/\/.*/g, "").split(";");
  return !/forbid/i.test(text) && statements.every((statement) => /^(?:\s|@\w+|\(\))*(?:permit\b|$)/.test(statement));
}

function failed(problems: PolicyProblem[]): Parsed {
  return { policies: [], problems: problems.slice(0, MOST_PROBLEMS) };
}

function split(cedar: Cedar, text: string): Parsed {
  const parts = cedar.policySetTextToParts(text);
  if (parts.type === "failure") {
    const errors = parts.errors.flatMap((error) => [error, ...(error.related ?? [])]);
    return failed(errors.slice(0, MOST_PROBLEMS).map((error) => problemOf(text, error)));
  }
  const [template] = parts.policy_templates;
  if (template) {
    const message = "templates are not supported: replace ?principal and ?resource with entities";
    return failed([{ ...positionAfter(text.slice(0, Math.max(0, text.indexOf(template)))), message }]);
  }

  let [offset, line] = [0, 1];
  const policies = inFileOrder(parts.policies).map((source, index): CedarPolicy => {
    const start = skipComments(text, offset);
    const firstLine = line + lineEnds(text.slice(offset, start));
    [offset, line] = [start + source.length, firstLine + lineEnds(source)];
    const { json } = cedar.policyToJson(source) as { json: PolicyJson };
    const id = json.annotations?.id || `policy${index}`;
    return { id, line: firstLine, index, source, json, actions: actionsOf(json), ...readsOf(json) };
  });
  return { policies, problems: [] };
}

/** Cedar returns policies sorted by their ids as text, which puts policy10 before policy2. */
function inFileOrder(sources: readonly string[]): string[] {
  const positions = sources.map((_, index) => String(index)).sort();
  const ordered: string[] = [];
  positions.forEach((position, index) => (ordered[Number(position)] = sources[index]!));
  return ordered;
}

function skipComments(text: string, from: number): number {
  const filler = /\s+|\/\/[^\r\n]*/y;
  let offset = (filler.lastIndex = from);
  while (filler.test(text)) offset = filler.lastIndex;
  return offset;
}

function problemOf(text: string, { message, help, sourceLocations }: DetailedError): PolicyProblem {
  const { start = 0, label = null } = sourceLocations?.[0] ?? {};
  // Cedar counts bytes.
  const before = Buffer.from(text).subarray(0, start).toString();
  // Such as a word processor's curly quote, which is hard to see.
  const [character = ""] = text.slice(before.length, before.length + 2);
  const cause = message
    .replace(/^failed to parse policies from string: /, "")
    .replace(/^invalid token$/, () => `invalid token ${JSON.stringify(character)}`);
  return { ...positionAfter(before), message: [cause, label, help].filter(Boolean).join("; ").slice(0, 400) };
}

function positionAfter(before: string): { line: number; column: number } {
  const lines = before.split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

function lineEnds(text: string): number {
  return positionAfter(text).line - 1;
}
