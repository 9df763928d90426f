import { bytesBefore, endOf, filesOf, NOWHERE, type Position } from "./files";
import type { RowFilter } from "./filter";
import { LOGS } from "./lines";
import { scanBackwards, type Stretch, type Stride } from "./scan";

/** A position in each of `LOGS`. */
export type Cursor = Position[];

/** Both logs as one, newest first. It can stop after any stride, and another can go on from its `cursor`. */
export class AuditReader {
  /** Where the logs ended when this began; as another reader's `floor`, it gives what has been added since. */
  readonly end: Cursor;
  readonly cursor: Cursor;
  readonly #stretches: Stretch[];

  constructor(
    private readonly dir: string,
    private readonly filter: RowFilter,
    { from, floor }: { from?: Cursor; floor?: Cursor } = {},
  ) {
    this.#stretches = LOGS.map((log, index) => {
      const files = filesOf(dir, log);
      return { log, files, from: from?.[index] ?? endOf(files), floor: floor?.[index] };
    });
    this.end = this.#stretches.map(({ files }) => endOf(files));
    this.cursor = this.#stretches.map((stretch) => stretch.from);
  }

  /** The share of the logs' bytes that lies behind the cursor, from 0 to 1. */
  get progress(): number {
    const before = (cursor: Cursor): number =>
      this.#stretches.reduce((sum, { files }, index) => sum + bytesBefore(files, cursor[index]!), 0);
    return 1 - before(this.cursor) / (before(this.end) || 1);
  }

  async *strides(): AsyncGenerator<Stride> {
    const logs = this.#stretches.map((stretch) => this.#stridesIn(stretch));
    const advance = async (index: number): Promise<Stride | undefined> => {
      const { done, value } = await logs[index]!.next();
      if (done) this.cursor[index] = NOWHERE;
      return done ? undefined : value;
    };
    try {
      const heads = [await advance(0), await advance(1)];
      while (heads[0] || heads[1]) {
        const newest = (heads[0]?.time ?? -Infinity) >= (heads[1]?.time ?? -Infinity) ? 0 : 1;
        this.cursor[newest] = heads[newest]!.position;
        yield heads[newest]!;
        heads[newest] = await advance(newest);
      }
    } finally {
      await Promise.all(logs.map((log) => log.return(undefined)));
    }
  }

  async *#stridesIn(stretch: Stretch): AsyncGenerator<Stride> {
    for await (const block of scanBackwards(this.dir, stretch, this.filter)) yield* block;
  }
}
