import type * as z from "zod";
import type { Input, JsonResponse, Operation, Reply } from "@/lib/core/operation";
import type * as operations from "@/lib/operations";

// The API as its callers see it, by the name of each operation. Only types, so pages may import it.

type Operations = typeof operations;
export type OperationName = keyof Operations;

type NamesOf<Kind> = { [Name in OperationName]: Operations[Name] extends Kind ? Name : never }[OperationName];

/** Those that answer a GET. */
export type ReadName = NamesOf<Operation<z.ZodType, unknown, "GET">>;
/** Those that go through the change pipeline, and so have a dry run. */
export type ChangeName = NamesOf<{ input: { shape: { dry_run: unknown; reviewed: unknown } } }>;
/** Those that answer with a page of a list. */
export type ListName = ReadName & NamesOf<Operation<z.ZodType, { items: unknown[]; next: number | null }>>;

/** A field that is converted from text takes anything, so it is given as what it becomes. */
type Field<Given, Parsed> = unknown extends Given ? Parsed : Given extends Uint8Array ? Blob : Given;

type Fields<Op extends Operation, Given = Input<Op>, Parsed = z.output<Op["input"]>> = {
  // A dry run has another reply, so it is asked for in its own way.
  [Key in keyof Given as Exclude<Key, "dry_run">]: Field<Given[Key], Parsed[Key & keyof Parsed]>;
};

/** In a query, null stands for a field that is left out. */
type InQuery<Given> = { [Key in keyof Given]: undefined extends Given[Key] ? Given[Key] | null : Given[Key] };

export type InputOf<Name extends OperationName> = Name extends ReadName
  ? InQuery<Fields<Operations[Name]>>
  : Fields<Operations[Name]>;

type BodyOf<Result> = Result extends JsonResponse<infer Body> ? Body : Result;

/** The body of a success. It is a `Response` only for a file to download. */
export type ReplyOf<Name extends OperationName> = BodyOf<Reply<Operations[Name]>>;

/** The `route` of each. */
export type Routes = Record<OperationName, string>;
