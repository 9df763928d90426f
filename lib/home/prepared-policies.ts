import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parsePolicies, type ParsedForms } from "@/lib/cedar/parse-policies";
import { FILES } from "@/lib/files/paths";
import { attempt } from "@/lib/files/watched";
import { writeText } from "@/lib/files/write-text";
import { version } from "@/package.json";

// Cedar takes seconds over thousands of policies, and no decision or hook should wait for that. So whoever saves or
// watches them leaves their parsed form beside them. It only saves time: a policy that it lacks is parsed as usual.

type Stored = { version: string; forms: ParsedForms };

export function readPrepared(dir: string): ParsedForms {
  try {
    const stored = JSON.parse(readFileSync(join(dir, FILES.parsedPolicies), "utf8")) as Stored;
    return stored.version === version ? new Map(stored.forms) : [];
  } catch {
    return [];
  }
}

/** Call it before a new text takes the place of the old one, with both. */
export function preparePolicies(dir: string, texts: readonly string[]): void {
  const policies = texts.flatMap((text) => parsePolicies(text, () => readPrepared(dir)).policies);
  if (policies.length === 0) return;
  const forms = [...new Map(policies.map(({ source, json }) => [source, json]))];
  attempt(() => writeText(dir, FILES.parsedPolicies, JSON.stringify({ version, forms }), { mode: 0o600 }));
}
