/** Adds a query string, leaving out what is null or undefined. A list or an object goes as JSON. */
export function withQuery(path: string, query: object = {}): string {
  const entries = Object.entries(query)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [name, typeof value === "object" ? JSON.stringify(value) : String(value)]);
  if (entries.length === 0) return path;
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(entries)}`;
}
