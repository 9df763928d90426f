import type { DetailedError, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { PolicyName } from "@/lib/policy/forbids";
import { withCedar, type Cedar } from "./engine";
import { actionsOf } from "./heads";
import { readsOf, type Reads } from "./policy-reads";
import { statementsIn, type Statement } from "./statements";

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

/** What Cedar made of single policies, by their exact text. So an entry can be of no use, but never out of date. */
export type ParsedForms = Iterable<[source: string, json: PolicyJson]>;

const MOST_PROBLEMS = 20;
/** Beside those of the latest text. */
const MOST_REMEMBERED = 15_000;
/** Once this process has parsed a text, so few new policies are parsed sooner than they are looked up. */
const FEW = 100;

const remembered = new Map<string, PolicyJson>();

/**
 * A file's policies in order, or its problems. Cedar is loaded only for policies that are new to this process and
 * are not among the `prepared` ones.
 */
export function parsePolicies(fileText: string, prepared?: () => ParsedForms): Parsed {
  const text = fileText.replace(/^\uFEFF/, "");
  const statements = statementsIn(text);
  if (remembered.size > statements.length + MOST_REMEMBERED) remembered.clear();
  const unparsed = (): Statement[] => statements.filter(({ source }) => !remembered.has(source));
  if (prepared && unparsed().length > (remembered.size > 0 ? FEW : 0))
    for (const [source, json] of prepared()) remembered.set(source, json);

  const left = unparsed();
  const problems = left.length === 0 ? [] : withCedar((cedar) => parseEach(cedar, left, text, statements), gaveUp);
  if (problems.length > 0) return { policies: [], problems: problems.slice(0, MOST_PROBLEMS) };
  const policies = statements.map(({ source, line }, index): CedarPolicy => {
    const json = remembered.get(source)!;
    const { facts, decimals, integers } = readsOf(json);
    const id = json.annotations?.id || `policy${index}`;
    return { id, line, index, source, json, actions: actionsOf(json), facts, decimals, integers };
  });
  return { policies, problems };
}

/** Whether a text can be told, without Cedar, to hold no forbid: not even one that a slip has made unreadable. */
export function holdsOnlyPermits(text: string): boolean {
  const statements = text.replaceAll(/"(?:\\.|[^"\\])*"|\/\/.*/g, "").split(";");
  return !/forbid/i.test(text) && statements.every((statement) => /^(?:\s|@\w+|\(\))*(?:permit\b|$)/.test(statement));
}

function gaveUp(cause: string): PolicyProblem[] {
  return [{ line: 1, column: 1, message: `Cedar gave up on it; is a policy nested too deeply? (${cause})` }];
}

function parseEach(cedar: Cedar, left: Statement[], text: string, all: Statement[]): PolicyProblem[] {
  for (const statement of left) {
    const answer = cedar.policyToJson(statement.source);
    if (answer.type === "failure") return problemsIn(cedar, withoutParsed(text, all), statement, answer.errors[0]!);
    // A slice would keep the whole of its file in memory.
    remembered.set(structuredClone(statement.source), answer.json);
  }
  return [];
}

/** With spaces in their place, so that everything else keeps its line and column. */
function withoutParsed(text: string, statements: Statement[]): string {
  let [result, offset] = ["", 0];
  for (const { source, start } of statements.filter((statement) => remembered.has(statement.source))) {
    result += text.slice(offset, start) + source.replaceAll(/[^\r\n]+/g, ({ length }) => " ".repeat(length));
    offset = start + source.length;
  }
  return result + text.slice(offset);
}

/** Given the whole text, Cedar reports every problem and not only that of the first policy to fail. */
function problemsIn(cedar: Cedar, text: string, first: Statement, { message }: DetailedError): PolicyProblem[] {
  const parts = cedar.policySetTextToParts(text);
  if (parts.type === "failure") {
    const errors = parts.errors.flatMap((error) => [error, ...(error.related ?? [])]);
    return errors.slice(0, MOST_PROBLEMS).map((error) => problemOf(text, error));
  }
  const noTemplates = "templates are not supported: replace ?principal and ?resource with entities";
  const position = positionAfter(text.slice(0, first.start));
  return [{ ...position, message: parts.policy_templates.length > 0 ? noTemplates : message }];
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
