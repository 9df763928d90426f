import { closeSync, constants, openSync, readSync } from "node:fs";
import { readAgentFile, type Profile } from "./agent-file";
import { agentFile } from "./paths";
import { readText } from "./read-text";
import { attempt, type Reading } from "./watched";

export type AgentHead = Pick<Profile, "display_name" | "mirror">;

const block = Buffer.alloc(2048);

/**
 * The name and mirror in an agent.toml, or null if there is none. It reads no further than `[agent]`, and so
 * says nothing on whether the rest is valid. It is for listing thousands at a cold start, never for decisions.
 */
export function readAgentHead(dir: string, id: string): Reading<AgentHead | null> {
  const file = agentFile(id);
  const head = attempt(() => readAgentFile(file, upToEndOfAgent(firstBlock(`${dir}/${file}`))));
  if (head.value?.display_name) return head;
  // The section lies further on, or a multi-line value misled the cut.
  return attempt(() => {
    const text = readText(dir, file);
    return text === null ? null : readAgentFile(file, text);
  });
}

/** Empty on any failure, which the full read then meets again and handles. */
function firstBlock(path: string): string {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise hang.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return block.toString("utf8", 0, readSync(descriptor, block));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function upToEndOfAgent(text: string): string {
  const start = text.search(/^\uFEFF?\[agent\]/m);
  return start < 0 ? "" : text.slice(0, text.indexOf("\n[", start) + 1);
}
