import { LIMITS } from "@/lib/common/limits";
import type { Operation } from "@/lib/core/operation";
import { readBytes, readJson } from "@/lib/http/read-body";
import { httpRefusals } from "@/lib/http/refusals";

/** An operation's input: the body, the query and the path's parameters, merged. */
export async function inputOf(target: Operation, request: Request, params: Record<string, string>): Promise<object> {
  const inAddress = new Map<string, string>();
  for (const [field, value] of [...new URL(request.url).searchParams, ...Object.entries(params)]) {
    if ((inAddress.get(field) ?? value) !== value) throw httpRefusals.conflicting_input({ field });
    inAddress.set(field, value);
  }
  const body = await bodyOf(target, request);
  // What a GET returned may come back whole. With its id edited, it would be saved as if nothing had been asked.
  for (const [field, value] of Object.entries(params))
    if (Object.hasOwn(body, field) && ![value, Number(value)].includes(body[field] as string))
      throw httpRefusals.conflicting_input({ field });
  return { ...body, ...Object.fromEntries(inAddress) };
}

async function bodyOf({ upload }: Operation, request: Request): Promise<Record<string, unknown>> {
  const [body, length] = [request.body as AsyncIterable<Uint8Array> | null, request.headers.get("content-length")];
  if (!upload) return readJson(body, length);
  if (/^multipart\//i.test(request.headers.get("content-type") ?? "")) throw httpRefusals.form_upload();
  return { file: await readBytes(body, length, LIMITS.fileBytes) };
}
