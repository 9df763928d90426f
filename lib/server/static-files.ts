import { join } from "node:path";
import sirv from "sirv";
import type { Endpoint } from "./endpoint";

export const STATIC_PREFIX = "/_next/static";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The pages' scripts and styles, as the build compressed them. Next would compress each again for every request. */
export function staticFiles(root: string): Endpoint {
  const send = sirv(join(root, ".next/static"), { brotli: true, gzip: true, immutable: true, maxAge: YEAR_SECONDS });
  return async (request, response) => {
    request.url = request.url!.slice(STATIC_PREFIX.length);
    response.setHeader("x-content-type-options", "nosniff");
    send(request, response);
  };
}
