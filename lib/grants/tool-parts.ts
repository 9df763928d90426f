import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import type { ToolUse } from "./capabilities";

// An entry of `allowed_tools` or `denied_tools` may be for part of a tool, as Claude Code writes it:
// `Bash(git log:*)`, `WebFetch(domain:example.com)`, `Read(./secrets/**)`.

export type Part = { command: readonly string[] } | { host: string } | { file: string };

/** What a pattern is compared with: each command, the host, or each file. Undefined if that cannot be told. */
export function partsOf({ tool, args, files, commands }: ToolUse): Part[] | undefined {
  if (commands) return commands()?.map((command) => ({ command }));
  if (tool === "WebFetch" && typeof args.url === "string" && URL.canParse(args.url))
    return [{ host: new URL(args.url).hostname.replace(/\.$/, "") }];
  return files?.length ? files.map((file) => ({ file })) : undefined;
}

/** A denial is read widely and an allowance narrowly, so that doubt always counts against the agent. */
export function matchesPart(pattern: string, part: Part, { cwd = "/" }: ToolUse, list: "allow" | "deny"): boolean {
  if ("host" in part) {
    const domain = /^domain:(.*)/s.exec(pattern)?.[1]?.trim().toLowerCase();
    if (domain === undefined) return list === "deny";
    return wildcards(domain).test(part.host) || (list === "deny" && part.host.endsWith(`.${domain}`));
  }
  if ("file" in part) {
    const [root, rest] = pattern.startsWith("//")
      ? ["/", pattern]
      : pattern.startsWith("~/")
        ? [homedir(), pattern.slice(1)]
        : [cwd, pattern];
    // A denied `.env` is denied in any folder, and a denied `/etc` is taken for the system's too.
    const roots = list === "allow" || root !== cwd ? [root] : [root, "/", "/**"];
    return roots.some((each) => isBelow(resolve(each, `./${rest}`), part.file, list));
  }
  const command = wildcards(pattern.trim().replace(/[: ]\*$/, ""), /[: ]\*$/.test(pattern.trim()) ? "(?: .*)?" : "");
  const [program = "", ...args] = part.command;
  return (list === "allow" ? [program] : [program, basename(program)]).some((name) =>
    command.test([name, ...args].join(" ")),
  );
}

function wildcards(pattern: string, ending = ""): RegExp {
  return new RegExp(`^${pattern.split("*").map(escape).join(".*")}${ending}$`, "s");
}

function escape(text: string): string {
  return text.replaceAll(/[$()+.?[\\\]^{|}]/g, "\\$&");
}

function isBelow(glob: string, file: string, list: "allow" | "deny"): boolean {
  const names = glob.split("/").slice(1);
  const source = names.map((name) => (name === "**" ? "(?:/[^/]+)*" : `/${name.split("*").map(escape).join("[^/]*")}`));
  return new RegExp(`^${source.join("")}(?:/.*)?$`, list === "deny" ? "is" : "s").test(file);
}
