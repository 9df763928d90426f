import { groupBy, lazy } from "@/lib/common/collections";

/** Equal for names that differ only in letter case, Unicode form or surrounding space. */
export function nameKey(name: string): string {
  return name.normalize("NFKC").trim().toUpperCase().toLowerCase();
}

/** Equal for departments that a person would take for the same one. */
export function lookalikeKey(department: string): string {
  return nameKey(department).replaceAll(/[\s_\-\p{Cf}]/gu, "");
}

/** A new department in the form that DuDuClaw accepts: no whitespace, slashes or leading dot. */
export function hyphenate(department: string): string {
  return department
    .normalize("NFC")
    .trim()
    .replaceAll(/^\.+|[\s/\\]+/g, "-");
}

export type Named = { id: string; name: string; display_name: string };

/** Finds the ids that typed text may mean. An exact id wins, and then no name has to be read. */
export function nameResolver(
  isId: (id: string) => boolean,
  everyone: () => Iterable<Named>,
): (typed: string) => string[] {
  const index = lazy(() => {
    const labels = [...everyone()].flatMap(({ id, name, display_name }) =>
      [...new Set([id, name, display_name].map(nameKey))].filter(Boolean).map((key) => ({ key, id })),
    );
    return groupBy(labels, ({ key }) => key);
  });
  return (typed) => (isId(typed.trim()) ? [typed.trim()] : (index().get(nameKey(typed)) ?? []).map(({ id }) => id));
}
