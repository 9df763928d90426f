const HERE = "http://orgate.invalid";

/** The page that a `?next=` names, or the overview if following it would lead to another site. */
export function localPath(next: unknown): string {
  const url = typeof next === "string" && URL.canParse(next, HERE) ? new URL(next, HERE) : undefined;
  return url?.origin === HERE && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
