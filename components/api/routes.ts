import type { InputOf, OperationName, ReadName, Routes } from "@/lib/server/api-types";
import { withQuery } from "./with-query";

let routes: Routes;

/** The server sends its routes with the page, so the bundle holds neither a copy of them nor any operation. */
export function installRoutes(declared: Routes): void {
  routes = declared;
}

/** Puts each field where the route wants it: in the path, in the query, or in the body as JSON or as a file. */
export function requestTo(name: OperationName, input: object, query?: object): RequestInit & { url: string } {
  const [method, pattern] = routes[name].split(" ") as [string, string];
  const fields: Record<string, unknown> = { ...input };
  const path = pattern.replaceAll(/\{(\w+)\}/g, (_, field: string) => {
    const value = encodeURIComponent(String(fields[field]));
    delete fields[field];
    return value;
  });
  const { file, ...others } = fields;
  if (file instanceof Blob) return { method, url: withQuery(path, { ...others, ...query }), body: file };
  if (method === "GET") return { method, url: withQuery(path, { ...fields, ...query }) };
  const headers = { "content-type": "application/json" };
  return { method, url: withQuery(path, query), headers, body: JSON.stringify(fields) };
}

/** For a link, such as a download. */
export function urlOf<Name extends ReadName>(name: Name, input: InputOf<Name>): string {
  return requestTo(name, input).url;
}

/** For a call that the server has spelled out, as doctor does its repairs. */
export function operationAt(method: string, path: string): OperationName {
  return (Object.keys(routes) as OperationName[]).find((name) => routes[name] === `${method} ${path}`)!;
}
