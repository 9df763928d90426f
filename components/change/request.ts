import { api, type Method, withQuery } from "@/components/api/client";
import type { Saved } from "@/lib/changes/change-operation";
import type { Preview } from "@/lib/changes/preview";

/** The API call that makes a change. With a file as the body, other input goes in the path's query. */
export interface ChangeRequest {
  method: Exclude<Method, "GET">;
  path: string;
  body?: object | Blob;
}

export interface NamesQuery {
  side: "gained" | "lost";
  from?: string;
  to?: string;
  limit: number;
}

function isUpload({ body }: ChangeRequest): boolean {
  return body instanceof Blob;
}

export function dryRun(request: ChangeRequest, names?: NamesQuery): Promise<Preview> {
  const { method, path, body } = request;
  return isUpload(request)
    ? api(method, withQuery(path, { dry_run: 1, names: JSON.stringify(names) }), body)
    : api(method, withQuery(path, { dry_run: 1 }), { ...body, names });
}

export function save<Reply>(
  request: ChangeRequest,
  options: { reviewed: string; note?: string },
): Promise<Saved & Reply> {
  const { method, path, body } = request;
  return isUpload(request) ? api(method, withQuery(path, options), body) : api(method, path, { ...body, ...options });
}
