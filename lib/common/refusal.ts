import type { Text } from "./text";

export type RefusalStatus = 400 | 401 | 403 | 404 | 405 | 409 | 413 | 422 | 429 | 503;

/** An expected "no": a stable code, the cause in words, and the facts behind it. Every interface translates it. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: string,
    readonly status: RefusalStatus,
    readonly text: Text,
    readonly details?: unknown,
  ) {
    super(text.en);
  }
}

/** Goes by name because Next bundles its own copy of this class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === "Refusal";
}

type Wording = (facts: never) => Text & { status: RefusalStatus };

/** Turns a table of wordings into one constructor per code. The facts become the reply's `details`. */
export function defineRefusals<Table extends Record<string, Wording>>(
  table: Table,
): { [Code in keyof Table]: (...facts: Parameters<Table[Code]>) => Refusal } {
  const constructors = Object.entries(table).map(([code, word]) => [
    code,
    (facts: never) => {
      const { status, en, zh } = word(facts);
      return new Refusal(code, status, { en, zh }, facts);
    },
  ]);
  return Object.fromEntries(constructors);
}
