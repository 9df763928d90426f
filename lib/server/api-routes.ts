import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "@/lib/common/collections";
import { httpRefusals } from "@/lib/http/refusals";
import type { OperationName } from "./bridge";

/** `path` has its parameters as `{id}`. */
export type Route = { method: string; path: string; operation: OperationName };

/**
 * Gives a check that refuses a path or a method that the API does not have, going by the list that the build made.
 * Next would answer the one with a page, and the other with nothing.
 */
export function apiRouteCheck(root: string): (method: string, path: string) => void {
  const routes = JSON.parse(readFileSync(join(root, "dist/routes.json"), "utf8")) as Route[];
  const patterns = [...groupBy(routes, ({ path }) => path)].map(([path, handlers]) => ({
    pattern: new RegExp(`^${path.replaceAll(/\{\w+\}/g, "[^/]+")}/?$`),
    // Next answers HEAD and OPTIONS by itself.
    allow: [...handlers.flatMap(({ method }) => (method === "GET" ? [method, "HEAD"] : method)), "OPTIONS"],
  }));
  return (method, path) => {
    const allow = patterns.find(({ pattern }) => pattern.test(path))?.allow;
    if (!allow) throw httpRefusals.not_found({ path });
    if (!allow.includes(method)) throw httpRefusals.method_not_allowed({ allow });
  };
}
