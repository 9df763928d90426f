import { randomUUID, scrypt } from "node:crypto";
import { promisify } from "node:util";
import { settingsIn } from "@/lib/home/setting-fields";
import type { Settings } from "@/lib/home/settings-file";
import { ofType, type Edit, type OptionValue } from "@/lib/policy/edits";
import { renderValue } from "@/lib/toml/render";

/** By path, as JSON. A secret is there only as a salted, slow digest: enough to tell that it changed. */
type Baseline = { salt: string; open: Record<string, OptionValue>; secret: Record<string, string> };

const digest = promisify<string, string, number, Buffer>(scrypt);

const lastMade = new WeakMap<Settings, Baseline>();

/** What to keep of orgate/settings.toml, to compare it with later. */
export async function settingsBaseline(settings: Settings, earlier: string | undefined): Promise<string> {
  const salt = earlier === undefined ? randomUUID() : (JSON.parse(earlier) as Baseline).salt;
  if (lastMade.get(settings)?.salt !== salt) {
    const { open, secret } = settingsIn(settings.written);
    const made: Baseline = { salt, open: {}, secret: {} };
    for (const { path, value } of open) made.open[JSON.stringify(path)] = value;
    for (const { path, value } of secret)
      made.secret[JSON.stringify(path)] = (await digest(renderValue(value), salt, 16)).toString("base64url");
    lastMade.set(settings, made);
  }
  return JSON.stringify(lastMade.get(settings));
}

/** What differs between two of those, beyond `ownEdits`. */
export function diffSettings(earlier: string, ownEdits: readonly Edit[], now: string): Edit[] {
  const [was, is] = [JSON.parse(earlier) as Baseline, JSON.parse(now) as Baseline];
  const own = ofType(ownEdits, "option").map(({ path, after }) => [JSON.stringify(path), after] as const);
  const expected = { ...was.open, ...Object.fromEntries(own) };
  return [
    ...differences(expected, is.open).map((edit): Edit => ({ type: "option", ...edit })),
    ...differences(was.secret, is.secret).map(({ path, before, after }): Edit => ({
      type: "secret_option",
      path,
      before: before !== null,
      after: after !== null,
    })),
  ];
}

function differences<Value>(
  was: Record<string, Value | null>,
  is: Record<string, Value>,
): { path: string[]; before: Value | null; after: Value | null }[] {
  return Object.keys({ ...was, ...is })
    .map((key) => ({ path: JSON.parse(key) as string[], before: was[key] ?? null, after: is[key] ?? null }))
    .filter(({ before, after }) => before !== after);
}
