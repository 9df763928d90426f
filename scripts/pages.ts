import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** The path of every page, with its parameters as `{id}`. */
export function listPages(): string[] {
  return readdirSync(join(import.meta.dirname, "../app"), { recursive: true, encoding: "utf8" })
    .filter((file) => basename(file) === "page.tsx")
    .sort()
    .map((file) => {
      const segments = dirname(file)
        .split("/")
        .filter((segment) => !segment.startsWith("("));
      return `/${segments.join("/")}`.replaceAll(/\[(\w+)\]/g, "{$1}");
    });
}
