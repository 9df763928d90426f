import type * as z from "zod";
import type { Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";

/** An MCP tool. It only translates: `run` calls an operation, and what it returns is sent as JSON. */
export type Tool<Schema extends z.ZodType = z.ZodType> = {
  name: string;
  /** For the model that chooses among the tools. */
  description: string;
  input: Schema;
  readOnly?: true;
  /** It runs the change pipeline, which the process that answers decisions leaves to the other. */
  changesOrg?: true;
  /** `snapshot` is the home as the call found it. A string that it returns is JSON already. */
  run(context: Context, input: z.output<Schema>, snapshot: Snapshot): object | string | Promise<object | string>;
};

export function tool<Schema extends z.ZodType>(definition: Tool<Schema>): Tool<Schema> {
  return definition;
}
