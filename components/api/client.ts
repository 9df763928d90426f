import type { InputOf, OperationName, ReplyOf } from "@/lib/server/api-types";
import { requestTo } from "./routes";
import { sentenceForPage, text } from "./text";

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

export function hasCode(error: unknown, code: string): error is ApiError {
  return error instanceof ApiError && error.code === code;
}

async function errorOf(response: Response): Promise<ApiError> {
  const reply: { error?: Pick<ApiError, "code" | "message" | "details"> } = await response.json().catch(() => ({}));
  const { code = "unexpected_reply", message, details } = reply.error ?? {};
  return new ApiError(response.status, code, message ?? sentenceForPage(text.unexpected(response.status)), details);
}

/** What the typed calls are made of. `query` goes in the address, whatever the method. */
export async function send<Reply>(
  name: OperationName,
  input: object = {},
  { signal, query }: { signal?: AbortSignal; query?: object } = {},
): Promise<Reply> {
  const { url, ...request } = requestTo(name, input, query);
  const response = await fetch(url, { ...request, signal }).catch(() => {
    throw new ApiError(0, "unreachable", sentenceForPage(text.unreachable));
  });
  if (!response.ok) throw await errorOf(response);
  return response.json();
}

/** An operation's input and what follows it. The input may be left out if it needs no field. */
export type Arguments<Name extends OperationName, Last> =
  Record<never, never> extends InputOf<Name>
    ? [input?: InputOf<Name>, last?: Last]
    : [input: InputOf<Name>, last?: Last];

type Client = { [Name in OperationName]: (...input: Arguments<Name, AbortSignal>) => Promise<ReplyOf<Name>> };

/** Every operation by its name, as in `api.revokeToken({ id })`. A call throws an `ApiError`. */
export const api = new Proxy({} as Client, {
  get: (_, name: OperationName) => (input?: object, signal?: AbortSignal) => send(name, input, { signal }),
});
