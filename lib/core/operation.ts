import * as z from "zod";
import chineseIssues from "zod/v4/locales/zh-TW.js";
import { Refusal } from "@/lib/common/refusal";
import type { Translate } from "@/lib/common/text";
import type { Actor, Role } from "./actor";
import type { Instance } from "./instance";
import { refusals } from "./refusals";

export type Via = "dashboard" | "api" | "cli" | "mcp" | "startup" | "outside";

export type Context = {
  instance: Instance;
  actor: Actor;
  via: Via;
  /** Words a text in the asker's language. */
  t: Translate;
  /** Only over HTTP. */
  http?: { headers: Headers; address: string; signal: AbortSignal };
  /** Hears how far a long change has come. */
  onProgress?: (done: number, total: number) => void;
};

export const ADMINS = ["admin"] as const;
export const OVERSEERS = ["admin", "auditor"] as const;
export const PEOPLE = ["admin", "auditor", "manager"] as const;
export const ANYONE = ["admin", "auditor", "manager", "agent", "service", "nobody"] as const;

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** One thing that can be asked of Orgate. Routes, commands and MCP tools only translate to and from these. */
export type Operation<Schema extends z.ZodType = z.ZodType, Result = unknown, Verb extends Method = Method> = {
  /** Its method and path in the HTTP API, if it is there. A part in braces is a field of the input. */
  route?: `${Verb} /api/${string}`;
  /** One line, for the API reference. */
  summary: string;
  roles: readonly Role[];
  input: Schema;
  /** The HTTP status of success, if not 200. */
  status?: 201 | 202;
  /** The request's body is a file of up to 16 MiB, which arrives as the bytes of `input.file`. */
  upload?: true;
  run(context: Context, input: z.output<Schema>): Result | Promise<Result>;
};

export type Input<Op> = Op extends Operation<infer Schema> ? z.input<Schema> : never;
/** What an operation answers. For a change, that is the answer of the save, not of a dry run. */
export type Reply<Op> = Op extends Operation<z.ZodType, infer Result> ? Exclude<Result, { dry_run: true }> : never;

/** For an operation that sets headers of its own. Any other `Response` is a CSV file. */
export type JsonResponse<Body> = Response & { typedBody: Body };

export function jsonResponse<Body>(body: Body, init: ResponseInit): JsonResponse<Body> {
  return Response.json(body, init) as JsonResponse<Body>;
}

export function operation<Schema extends z.ZodType, Result, Verb extends Method>(
  definition: Operation<Schema, Result, Verb>,
): Operation<Schema, Result, Verb> {
  return definition;
}

export function authorize({ roles }: Pick<Operation, "roles">, { role }: Actor): void {
  if (!roles.includes(role)) throw role === "nobody" ? refusals.unauthenticated() : refusals.forbidden({ role });
}

/** The only way in: checks the role, then the input, then runs. */
export async function call<Schema extends z.ZodType, Result>(
  target: Operation<Schema, Result>,
  context: Context,
  input: unknown,
): Promise<Result> {
  authorize(target, context.actor);
  return target.run(context, parseInput(target.input, input));
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issuesIn = (required: string, other?: z.core.$ZodErrorMap): Issue[] =>
    issuesOf(
      schema.safeParse(input, { error: (issue) => (issue.input === undefined ? required : other?.(issue)) }).error!,
    );
  const [inEnglish, inChinese] = [issuesIn("Required"), issuesIn("必填", chineseIssues().localeError)];
  const text = { en: `${inEnglish.map(describe).join("; ")}.`, zh: `${inChinese.map(describe).join("；")}。` };
  throw new Refusal("invalid_input", 422, text, { issues: inEnglish });
}

/** `path` is the field, such as `workers[2].name`, and is empty for the input as a whole. */
type Issue = { path: string; code: string; message: string };

function issuesOf({ issues }: z.ZodError): Issue[] {
  return issues.slice(0, 20).map(({ path, code, message }) => ({ path: z.core.toDotPath(path), code, message }));
}

function describe({ path, message }: Issue): string {
  return path ? `${path}: ${message}` : message;
}

export const noInput = z.strictObject({});
/** A yes or no that may come from a query string. */
export const flag = z
  .union([z.boolean(), z.stringbool()], "Use 1 or true for yes, and 0 or false for no")
  .default(false);
