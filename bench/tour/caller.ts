import { withQuery } from "@/components/api/with-query";
import type { Stopwatch } from "./stopwatch";

// oxlint-disable-next-line typescript/no-explicit-any -- the tour only picks ids and revisions out of replies
export type Loose = any;

/** Makes a timed request such as `GET /api/agents/{id}`, and throws if it fails. `input` fills the path, and the rest of it is the query or the body. Words after the path only label the call. */
export type Caller = (route: string, input?: Record<string, unknown> | Blob) => Promise<Loose>;

/** Without a token it is a browser, and keeps the cookie that it is given. */
export function caller(watch: Stopwatch, origin: string, role: string, token?: string): Caller {
  const headers = new Headers({ "content-type": "application/json" });
  if (token) headers.set("authorization", `Bearer ${token}`);

  return async (route, input = {}) => {
    const [method, template] = route.split(" ") as [string, string];
    const fields = new Map(Object.entries(input));
    const path = template.replaceAll(/\{(\w+)\}/g, (_, name: string) => String(fields.get(name)));
    const rest = Object.fromEntries([...fields].filter(([name]) => !template.includes(`{${name}}`)));
    const url = origin + (method === "GET" ? withQuery(path, rest) : path);
    const body = method === "GET" ? undefined : input instanceof Blob ? input : JSON.stringify(rest);

    const { response, text } = await watch.time(`${route} as ${role}`, async () => {
      const response = await fetch(url, { method, headers, body });
      return { response, text: await response.text() };
    });
    if (!response.ok) throw new Error(`${route} as ${role}: ${text}`);
    for (const cookie of response.headers.getSetCookie()) headers.set("cookie", cookie.split(";")[0]!);
    return response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  };
}
