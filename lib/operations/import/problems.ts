import { number } from "@/lib/common/number";
import { isRefusal, Refusal } from "@/lib/common/refusal";
import { sentences, type Text, type Translate } from "@/lib/common/text";

const SHOWN = { inMessage: 20, inDetails: 1000, characters: 400, lines: 50 };

/** One fault of a file or a team, as `details.problems` lists it. */
export type Problem = { code: string; where: string; message: string };
export type ProblemDetails = { problems: Problem[]; problem_count: number };

/** Where a fault is: `order` sorts it among the others. */
type Place = { order: number; where: Text };

export function onLines(lines: readonly number[]): Place {
  const listed = (separator: string): string =>
    lines.slice(0, SHOWN.lines).join(separator) + (lines.length > SHOWN.lines ? "…" : "");
  const where = { en: `${lines.length === 1 ? "Line" : "Lines"} ${listed(", ")}`, zh: `第 ${listed("、")} 行` };
  return { order: lines[0] ?? 0, where };
}

/** Collects every fault of a batch, so that one refusal names them all and one round of edits mends them. */
export class Problems {
  readonly #found: (Place & { fault: Refusal })[] = [];

  add(place: Place, fault: Refusal): void {
    this.#found.push({ ...place, fault });
  }

  /** Runs one step, and notes its refusal instead of throwing it. */
  attempt<Value>(place: Place, step: () => Value): Value | undefined {
    try {
      return step();
    } catch (error) {
      if (!isRefusal(error)) throw error;
      this.add(place, error);
      return undefined;
    }
  }

  /** The refusal has the code of the first fault. */
  throwIfAny(t: Translate): void {
    const found = this.#found.sort((a, b) => a.order - b.order);
    if (found.length === 0) return;
    const named = found.slice(0, SHOWN.inMessage).map(({ where, fault: { text } }) => ({
      en: `${where.en}: ${shorten(text.en)}`,
      zh: `${where.zh}：${shorten(text.zh)}`,
    }));
    const more = found.length - named.length;
    const rest = more > 0 ? [{ en: `And ${number(more)} more.`, zh: `另有 ${more} 個問題。` }] : [];
    const problems = found
      .slice(0, SHOWN.inDetails)
      .map(({ where, fault }): Problem => ({ code: fault.code, where: t(where), message: shorten(t(fault.text)) }));
    const text = sentences([{ en: "Nothing was saved.", zh: "沒有儲存任何變更。" }, ...named, ...rest]);
    throw new Refusal(found[0]!.fault.code, 422, text, {
      problems,
      problem_count: found.length,
    } satisfies ProblemDetails);
  }
}

function shorten(words: string): string {
  return words.length > SHOWN.characters ? `${words.slice(0, SHOWN.characters)}…` : words;
}
