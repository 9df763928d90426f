import { median } from "../measure";

/** Collects the times of things that are done several times, by name. */
export class Stopwatch {
  readonly #times = new Map<string, number[]>();

  async time<Result>(what: string, work: () => Result | Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.#times.set(what, [...(this.#times.get(what) ?? []), performance.now() - start]);
    return result;
  }

  medians(): Map<string, number> {
    return new Map([...this.#times].map(([what, times]) => [what, median(times)]));
  }
}
