import type { ReadName } from "@/lib/server/api-types";
import type { Topic } from "./pulse";

/** Where a read is cached. The server's first reads and the page's own meet here. */
export function readKey(topic: Topic | Topic[], name: ReadName, input: object = {}): unknown[] {
  return [topic, name, input];
}
