import { read } from "node:fs";
import { isAbsolute } from "node:path";
import { LIMITS } from "@/lib/common/limits";
import { workingFolder } from "@/lib/files/viewpoint";

export type ToolInput = Record<string, unknown>;
export type ToolCall = {
  tool: string;
  input: ToolInput;
  cwd: string;
  /** Sent by `orgate agent connect` rather than by the runtime. It is judged alike, but is not the agent's doing. */
  selfTest?: boolean;
  /** Gemini's word on which server an MCP tool is of. */
  mcp?: ToolInput;
  /** An edit whose result cannot be told from its input, since its runtime matches text loosely. */
  inexact?: boolean;
  /** Not a call of its own, but the reading or writing that another tool does. */
  implied?: boolean;
};

/** The fields of a tool's input that carry a file's content, which has its own, larger limit. */
const CONTENT_FIELDS = new Set(["content", "old_string", "new_string", "new_source"]);
/** JSON's escapes can triple the size of text. */
export const LARGEST_INPUT = 3 * LIMITS.fileBytes + LIMITS.requestBytes;
const TOO_LARGE = "its input is over the limit of 1 MiB, or 16 MiB for a file's content";

/** Reads the descriptor itself, since setting up process.stdin costs more than the rest of the hook. */
export function readStandardInput(): Promise<Buffer> {
  // The read starts libuv's threads, and needs only one of the four.
  process.env.UV_THREADPOOL_SIZE = "1";
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve, reject) => {
    const readMore = (): void =>
      read(0, Buffer.allocUnsafe(65_536), 0, 65_536, null, (error, length, buffer) => {
        if (error) return error.code === "EAGAIN" ? void setTimeout(readMore, 1) : reject(error);
        if (length === 0) return resolve(Buffer.concat(chunks));
        if ((size += length) > LARGEST_INPUT) return reject(new Error(TOO_LARGE));
        chunks.push(buffer.subarray(0, length));
        readMore();
      });
    readMore();
  });
}

export function parseToolCall(bytes: Buffer): ToolCall {
  const event = parseJson(bytes.toString().trim());
  if (!isObject(event) || !isObject(event.tool_input)) throw new Error("its input has no tool_input");
  if (bytes.length > LIMITS.requestBytes) checkSize(event);
  const cwd = optionalText(event, "cwd") ?? workingFolder();
  if (!isAbsolute(cwd)) throw new Error("cwd in its input is not an absolute path");
  const tool = text(event, "tool_name");
  if (!tool) throw new Error("tool_name in its input is empty");
  const mcp = isObject(event.mcp_context) ? event.mcp_context : undefined;
  return { tool, input: event.tool_input, cwd, mcp, selfTest: event.hook_event_name === "SelfTest" };
}

export function text(input: ToolInput, field: string): string {
  const value = input[field];
  if (typeof value !== "string") throw new Error(`${field} in its input is missing or is not a string`);
  return value;
}

export function optionalText(input: ToolInput, field: string): string | undefined {
  return (input[field] ?? "") === "" ? undefined : text(input, field);
}

export function isObject(value: unknown): value is ToolInput {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch {
    throw new Error("its input is not JSON");
  }
}

function checkSize(event: ToolInput): void {
  let contentBytes = 0;
  const rest = JSON.stringify(event, (field, value: unknown) => {
    const isContent = CONTENT_FIELDS.has(field) || (field === "command" && event.tool_name === "apply_patch");
    if (!isContent || typeof value !== "string") return value;
    contentBytes += Buffer.byteLength(value);
    return undefined;
  });
  if (contentBytes > LIMITS.fileBytes || Buffer.byteLength(rest) > LIMITS.requestBytes) throw new Error(TOO_LARGE);
}
