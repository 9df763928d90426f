import { groupBy } from "@/lib/common/collections";
import type { Operation } from "@/lib/core/operation";
import { httpRefusals } from "@/lib/http/refusals";
import * as operations from "@/lib/operations";
import type { OperationName } from "./api-types";

export const OPERATIONS: Record<OperationName, Operation> = operations;

/** `path` has its parameters as `{id}`. */
export type ApiRoute = { method: string; path: string; name: OperationName };

/** The API, as the operations declare it. A fixed path sorts before one with a parameter in its place. */
export const ROUTES: ApiRoute[] = Object.entries(OPERATIONS)
  .flatMap(([name, { route }]) => {
    const [method, path] = route?.split(" ") ?? [];
    return method && path ? [{ method, path, name: name as OperationName }] : [];
  })
  .sort((a, b) => (`${a.path} ${a.method}` < `${b.path} ${b.method}` ? -1 : 1));

const PATHS = [...groupBy(ROUTES, ({ path }) => path)].map(([path, routes]) => ({
  pattern: new RegExp(`^${path.replaceAll(/\{(\w+)\}/g, "(?<$1>[^/]+)")}/?$`),
  routes,
  allow: [...routes.flatMap(({ method }) => (method === "GET" ? [method, "HEAD"] : method)), "OPTIONS"],
}));

/** OPTIONS has no operation to name. */
type Found = { name?: OperationName; params: Record<string, string>; allow: string[] };

/** Refuses a path or a method that the API does not have. */
export function findRoute(method: string, path: string): Found {
  const found = PATHS.find(({ pattern }) => pattern.test(path));
  if (!found) throw httpRefusals.not_found({ path });
  const { pattern, routes, allow } = found;
  if (!allow.includes(method)) throw httpRefusals.method_not_allowed({ allow });
  const params = Object.entries(pattern.exec(path)!.groups ?? {});
  return {
    name: routes.find((route) => route.method === (method === "HEAD" ? "GET" : method))?.name,
    params: Object.fromEntries(params.map(([field, value]) => [field, decodeURIComponent(value)])),
    allow,
  };
}
