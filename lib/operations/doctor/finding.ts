import type { Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Runtime } from "../runtime";

export type Finding = {
  code: string;
  severity: "error" | "warning" | "info";
  agents: string[];
  text: Text;
  /** What to do about it. */
  advice: Text;
  /** The API call that does it, where that is safe. A `reviewed` one is a change, and is shown as a dry run first. */
  repair?: { method: "POST" | "PUT" | "PATCH" | "DELETE"; path: string; body: object; reviewed: boolean };
};

export type Check = (runtime: Runtime, snapshot: Snapshot) => Finding[] | Promise<Finding[]>;
