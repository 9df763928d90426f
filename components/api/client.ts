import { sentenceForPage, text } from "./text";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
export type Query = Record<string, string | number | boolean | null | undefined>;

/** A refused or failed request. Its message is already in the viewer's language. */
export class ApiError extends Error {
  override readonly name = "ApiError";

  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly details?: unknown,
  ) {
    super(message);
  }
}

/** Adds a query string, leaving out what is null or undefined. */
export function withQuery(path: string, query: Query = {}): string {
  const entries = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  if (entries.length === 0) return path;
  const search = new URLSearchParams(entries.map(([name, value]) => [name, String(value)]));
  return `${path}${path.includes("?") ? "&" : "?"}${search}`;
}

async function errorOf(response: Response): Promise<ApiError> {
  const reply: { error?: Pick<ApiError, "code" | "message" | "details"> } = await response.json().catch(() => ({}));
  const { code = "unexpected_reply", message, details } = reply.error ?? {};
  return new ApiError(response.status, code, message ?? sentenceForPage(text.unexpected(response.status)), details);
}

function contentOf(body: unknown): RequestInit {
  if (body === undefined || body instanceof Blob) return { body };
  return { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
}

/** Sends JSON, or a file as it is, and returns the reply. Throws an `ApiError`. */
export async function api<Reply>(method: Method, path: string, body?: unknown, signal?: AbortSignal): Promise<Reply> {
  const response = await fetch(path, { method, signal, ...contentOf(body) }).catch(() => {
    throw new ApiError(0, "unreachable", sentenceForPage(text.unreachable));
  });
  if (!response.ok) throw await errorOf(response);
  return response.json();
}

export function hasCode(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.code === code;
}
