/** Keeps a job that is repeated "just in case" to a share of the time, however long it takes. */
export class Paced {
  #restsUntil = 0;

  constructor(readonly share: number) {}

  get isRested(): boolean {
    return performance.now() >= this.#restsUntil;
  }

  async run<Result>(job: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await job();
    this.#restsUntil = start + (performance.now() - start) / this.share;
    return result;
  }
}
