import { MASK } from "@/lib/common/mask";
import { settingsRefusals } from "./refusals";

// People put passwords and tokens in a server's address and arguments. Here they are hidden, and put back on a save.

const NAME = String.raw`(?=[\w.-]*?(?:pass|pwd|secret|token|key|auth|credential|bearer|cookie|session|signature))(?<label>[\w.-]+)`;
const VALUE = String.raw`["']?(?<secret>(?<=")(?:\\.|[^"\\])+|(?<=')[^']+|(?:(?:Bearer|Basic) +)?[^\s;&"']+)`;

/** Each finds a `secret`, and the `label` that it goes by. The first to find one names it. */
const PATTERNS = [
  /(?:^(?!npm:|jsr:)[\w.-]+|:\/\/[^\s:/@]*):(?!\/\/|\d+\/)(?<secret>[^\s/]{1,999}|\S{1,999}?)@/dg,
  /https?:\/\/(?<secret>[^\s:/@]+)@/dgi,
  /[?&#](?<label>[\w.%-]+)=(?<secret>[^\s&#"]+)/dg,
  /(?<=\S)\?(?<secret>[^\s=&#"?]+)$/dg,
  /^https?:\/\/\S*?\/(?<label>token|secret|(?:api[-_]?)?key)\/(?<secret>[^\s/?#]+)/dgi,
  /^(?<label>-p)(?<secret>.+)/dgs,
  /^(?<label>[A-Z][A-Z\d_]*)=(?<secret>.+)/dgs,
  new RegExp(String.raw`^${NAME}[=:](?!//) *(?<secret>.+)`, "dgis"),
  new RegExp(String.raw`(?<![\w./@-])${NAME}["']? *[=:](?!//) *${VALUE}`, "dgi"),
  new RegExp(String.raw`(?<!\S)(?=-)${NAME} +(?!-)${VALUE}`, "dgi"),
  /\bBearer +(?<secret>[^\s"']+)/dgi,
];

/** What is secret in the argument that follows a flag. */
const AFTER_FLAG: [flag: RegExp, value: RegExp][] = [
  [new RegExp(String.raw`^(?:-[pk]|--pat|(?=-)${NAME})$`, "i"), /^(?!--)(?<secret>.+)/dgs],
  [/^(?:-H|--headers?|-u|--user)$/, /^(?<label>[\w.@-]+): *(?<secret>.+)/dgs],
];

/** A word that may be a token with nothing beside it to say so. */
const BARE_WORD = /(?<secret>\*{8}|eyJ[\w.-]+|^[A-Za-z\d+][A-Za-z\d+/]{39,}=*$|[\w+-]{16,})/dg;
const TOKEN_PATTERN =
  /^(?:\*{8}|eyJ|[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox\w-|AKIA|AIza|orgate_)|[\da-f]{8}(?:-[\da-f]{4}){3}-/;

function looksLikeToken(word: string): boolean {
  const isRandom = (run: string): boolean => /\d/.test(run) || run.replace(/[^A-Z]/g, "").length > run.length / 4;
  return TOKEN_PATTERN.test(word) || (word.match(/[A-Za-z\d+]{12,}/g) ?? []).some(isRandom);
}

type Found = { word: number; start: number; end: number; label: string; value: string };

function findSecrets(words: readonly string[]): Found[] {
  return words.flatMap((text, word) => {
    const find = (pattern: RegExp, fallback: string): Found[] =>
      [...text.matchAll(pattern)].map(({ groups, indices }) => {
        const [start, end] = indices!.groups!.secret!;
        return { word, start, end, label: groups!.label ?? fallback, value: groups!.secret! };
      });
    const flag = words[word - 1] ?? "";
    const found = [
      ...AFTER_FLAG.flatMap(([flags, value]) => (flags.test(flag) ? find(value, flag) : [])),
      ...PATTERNS.flatMap((pattern, index) => find(pattern, index === 0 ? "password" : "token")),
      ...find(BARE_WORD, "token").filter(({ value }) => looksLikeToken(value)),
    ];
    const apart: Found[] = [];
    for (const next of found.sort((a, b) => a.start - b.start)) {
      const last = apart.at(-1);
      if (!last || next.start > last.end) apart.push(next);
      else if (next.end > last.end) Object.assign(last, { end: next.end, value: text.slice(last.start, next.end) });
    }
    // A reference to a variable is how a secret is kept out of the file.
    return apart.filter(({ value }) => !/^(?:Bearer )?\$\{\w+\}$/.test(value));
  });
}

function replaced(words: readonly string[], secrets: Found[], valueOf: (secret: Found) => string): string[] {
  const parts = words.map(() => ({ text: "", end: 0 }));
  for (const secret of secrets) {
    const part = parts[secret.word]!;
    part.text += words[secret.word]!.slice(part.end, secret.start) + valueOf(secret);
    part.end = secret.end;
  }
  return parts.map(({ text, end }, word) => text + words[word]!.slice(end));
}

/** `words` are a command with its arguments, or an address. */
export function maskSecrets(words: readonly string[]): string[] {
  return replaced(words, findSecrets(words), () => MASK);
}

/** Puts the saved secrets where `sent` has masks. `lost` are the labels of those neither kept nor typed anew. */
export function unmaskSecrets(sent: readonly string[], saved: readonly string[]): { words: string[]; lost: string[] } {
  const shown = maskSecrets(saved);
  if (JSON.stringify(sent) === JSON.stringify(shown)) return { words: [...saved], lost: [] };

  const inSent = findSecrets(sent);
  const masks = inSent.filter(({ value }) => value === MASK);
  const unused = new Set(findSecrets(saved));
  const values = new Map<Found, string>();
  // By its unchanged argument, and failing that by its label. Never by a guess, which could send a password elsewhere.
  for (const exact of [true, false]) {
    for (const mask of masks) {
      const isLike = (words: readonly string[]) => (other: Found) =>
        other.label === mask.label && (!exact || words[other.word] === sent[mask.word]);
      const wanted = masks.filter((other) => !values.has(other)).filter(isLike(sent));
      const offered = [...unused].filter(isLike(shown));
      if (values.has(mask) || wanted.length !== offered.length || (!exact && wanted.length > 1)) continue;
      values.set(mask, offered[0]!.value);
      unused.delete(offered[0]!);
    }
  }

  const words = replaced(sent, masks, (mask) => values.get(mask) ?? MASK);
  const hidden = findSecrets(words);
  const wouldShow = ([mask, value]: [Found, string]): boolean =>
    !hidden.some((secret) => secret.word === mask.word && secret.value.includes(value));
  if (words.some((word) => word.includes(MASK)) || [...values].some(wouldShow))
    throw settingsRefusals.mask_unmatched({ mask: MASK });

  for (const typed of inSent.filter(({ value }) => value !== MASK)) {
    const old = [...unused].find(({ label, value }) => label === typed.label || value === typed.value);
    if (old) unused.delete(old);
  }
  return { words, lost: [...unused].map(({ label }) => label) };
}
