import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import { httpRefusals } from "@/lib/http/refusals";

/**
 * Refuses a request that another site made a browser send, or that came through a name which an attacker pointed
 * at this machine (DNS rebinding). An address cannot be rebound, so any address will do as the host.
 */
export function checkHostAndOrigin({ headers }: IncomingMessage, ownNames: ReadonlySet<string>, publicUrl?: URL): void {
  const host = headers.host?.toLowerCase() ?? "";
  const name = host.replace(/:\d+$/, "").replace(/^\[(.*)\]$/, "$1");
  if (!ownNames.has(name) && !isIP(name)) throw httpRefusals.unknown_host({ host });
  const { origin } = headers;
  if (origin !== undefined && origin !== `http://${host}` && origin !== publicUrl?.origin)
    throw httpRefusals.cross_origin();
}

/** In `development` React needs eval, to rebuild the server's stack traces in the browser. */
export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse, development: boolean): void {
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${randomBytes(16).toString("base64")}'${development ? " 'unsafe-eval'" : ""}`,
    // Popovers, virtual lists and the chart are placed with style attributes.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  // Next reads the nonce for its own scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
}

/** The request's path. One with a broken percent-escape is refused here, since Next would answer it with a 500. */
export function pathOf({ url = "/" }: IncomingMessage): string {
  const path = url.split("?", 1)[0]!;
  try {
    decodeURIComponent(path);
    return path;
  } catch {
    throw httpRefusals.invalid_path();
  }
}
