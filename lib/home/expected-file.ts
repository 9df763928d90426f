import type { Refusal } from "@/lib/common/refusal";
import { WatchedFile, type Reading } from "@/lib/files/watched";
import type { ReadExpected } from "./outline";
import { seenFileOf, type Seen, type SeenFile } from "./seen";

const LOSSES = new Set(["file_missing", "file_emptied", "file_cut"]);

/** Whether a problem is one that an admin can accept: a file that is missing, empty or cut short. */
export function isLoss(problem: Refusal | undefined): boolean {
  return LOSSES.has(problem?.code ?? "");
}

/** A watched file that, once seen, has a problem when it vanishes. Otherwise its defaults would come into force. */
export class ExpectedFile<Value> {
  readonly #watched: WatchedFile<Value>;
  readonly #seenFile: SeenFile;
  #seen: Seen | undefined;
  #outline: string | undefined;

  constructor(
    dir: string,
    readonly file: string,
    read: ReadExpected<Value>,
  ) {
    this.#seenFile = seenFileOf(dir);
    this.#watched = new WatchedFile(dir, file, (text) => {
      const { value, outline } = read(text, this.#outline);
      this.#outline = outline;
      return value;
    });
  }

  current(): Reading<Value> {
    this.#followSeen();
    return this.#watched.current();
  }

  /** Of the last whole reading. */
  outline(): string | undefined {
    this.#followSeen();
    return this.#outline;
  }

  #followSeen(): void {
    const seen = this.#seenFile.recent();
    if (seen === this.#seen) return;
    this.#seen = seen;
    const stored = seen.outlines.get(this.file);
    if (stored === this.#outline) return;
    this.#outline = stored;
    this.#watched.forget();
  }
}
