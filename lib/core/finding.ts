import { number } from "@/lib/common/number";
import type { Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Instance } from "./instance";

/** The gravest first. */
export const SEVERITIES = ["error", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** An API call that mends a finding. A `reviewed` one is a change, and is shown as a dry run first. */
export type Repair = {
  method: "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  body: object;
  reviewed: boolean;
  /** For its button. */
  label: Text;
  /** What follows from it, for one that has no review to show that. */
  warning?: Text;
  /** It cannot be taken back, or it lifts a limit. */
  danger?: boolean;
};

export type Finding = {
  code: string;
  severity: Severity;
  agents: string[];
  text: Text;
  /** What to do about it. */
  advice: Text;
  /** Only where that is safe. */
  repair?: Repair;
  /** A second way, where only the admin can know which is right. */
  alternative?: Repair;
  /** Mend every finding of this code at once. */
  forAll?: Repair[];
};

/** A check writes nothing. If it throws a refusal, that becomes a finding and the other checks still run. */
export type Check = (instance: Instance, snapshot: Snapshot) => Finding[] | Promise<Finding[]>;

export function change(method: Repair["method"], path: string, body: object, label: Text): Repair {
  return { method, path, body, reviewed: true, label };
}

const NAMED = 5;

/** The first few of a list that may run to thousands. */
export function someOf(items: readonly string[]): Text {
  const [first, rest] = [items.slice(0, NAMED), number(items.length - NAMED)];
  if (items.length <= NAMED) return { en: first.join(", "), zh: first.join("、") };
  return { en: `${first.join(", ")} and ${rest} more`, zh: `${first.join("、")} 及另外 ${rest} 位` };
}
