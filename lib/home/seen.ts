import { FILES } from "@/lib/files/paths";
import { WatchedFile } from "@/lib/files/watched";
import { writeText } from "@/lib/files/write-text";

/** `imprint` is what the agent was like before it disappeared. */
export type Suspension = { since: string; imprint: string };

/** What Orgate has seen in a home, so that any process can tell a file that vanished from one that never was. */
export type Seen = {
  /** By file name. */
  outlines: ReadonlyMap<string, string>;
  /** The agents that had a row in org.toml. */
  placed: ReadonlySet<string>;
  suspended: ReadonlyMap<string, Suspension>;
};

type Stored = {
  /** Most agents' files share one outline, so each is written once. */
  outlines: [outline: string, files: string[]][];
  placed: string[];
  suspended: [string, Suspension][];
};

export const NOTHING_SEEN: Seen = { outlines: new Map(), placed: new Set(), suspended: new Map() };

/** The time makes each text new, which tells running processes to drop what only they had seen. */
function renderSeen({ outlines, placed, suspended }: Seen): string {
  const files = new Map<string, string[]>();
  for (const [file, outline] of outlines) (files.get(outline) ?? files.set(outline, []).get(outline)!).push(file);
  const stored: Stored = { outlines: [...files], placed: [...placed], suspended: [...suspended] };
  return JSON.stringify({ at: new Date().toISOString(), ...stored });
}

function readSeen(text: string | null): Seen {
  if (text === null) return NOTHING_SEEN;
  try {
    const stored = JSON.parse(text) as Stored;
    const outlines = new Map<string, string>();
    for (const [outline, files] of stored.outlines) for (const file of files) outlines.set(file, outline);
    return { outlines, placed: new Set(stored.placed), suspended: new Map(stored.suspended) };
  } catch {
    // It is written anew from the home and the database.
    return NOTHING_SEEN;
  }
}

/** It is a file, and not a table, because the hook and `orgate check` read it without opening the database. */
export class SeenFile {
  readonly #file: WatchedFile<Seen>;
  #last: Seen | undefined;
  #written: { text: string; seen: Seen } | undefined;

  constructor(readonly dir: string) {
    this.#file = new WatchedFile(dir, FILES.seen, (text) =>
      text === this.#written?.text ? this.#written.seen : readSeen(text),
    );
  }

  /** Call it with the home locked. */
  write(seen: Seen): void {
    this.#written = { text: renderSeen(seen), seen };
    writeText(this.dir, FILES.seen, this.#written.text, { mode: 0o600 });
    this.current();
    this.#written = undefined;
  }

  current(): Seen {
    return (this.#last = this.#file.current().value ?? this.#last ?? NOTHING_SEEN);
  }

  /** As of the last `current`, which every snapshot calls. */
  recent(): Seen {
    return this.#last ?? this.current();
  }
}

const files = new Map<string, SeenFile>();

export function seenFileOf(dir: string): SeenFile {
  if (!files.has(dir)) files.set(dir, new SeenFile(dir));
  return files.get(dir)!;
}
