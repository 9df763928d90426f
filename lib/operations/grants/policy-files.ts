import { Derived } from "@/lib/common/derived";
import { PolicySet } from "@/lib/grants/policy-set";
import { readToolMap, type ToolMap } from "@/lib/grants/tool-map";
import { FILES } from "@/lib/home/paths";
import { WatchedFile, type Reading } from "@/lib/home/watched";
import type { Runtime } from "../runtime";
import { grantRefusals } from "./refusals";

type Kept = { policies: Derived<Reading<PolicySet>>; tools: WatchedFile<ToolMap> };
const kept = new WeakMap<Runtime, Kept>();

function keptFor(runtime: Runtime): Kept {
  if (!kept.has(runtime))
    kept.set(runtime, { policies: new Derived(), tools: new WatchedFile(runtime.dir, FILES.settings, readToolMap) });
  return kept.get(runtime)!;
}

/** The policies in force, parsed again only when their file has changed. */
export function currentPolicies(runtime: Runtime): Reading<PolicySet> {
  const file = runtime.home.policies.current();
  return keptFor(runtime).policies.get([file], () => {
    if (file.problem) return file;
    const value = new PolicySet(file.value);
    return value.problems.length > 0
      ? { problem: grantRefusals.policy_syntax({ problems: value.problems }) }
      : { value };
  });
}

export function currentToolMap(runtime: Runtime): Reading<ToolMap> {
  return keptFor(runtime).tools.current();
}
