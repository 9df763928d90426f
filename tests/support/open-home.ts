import { rmSync } from "node:fs";
import { onTestFinished } from "vitest";
import { call } from "@/lib/core/operation";
import { adminContext } from "./context";
import { writeHome } from "./home";
import { SMALL_ORG } from "./org";

/** A home for the current test, removed when it ends. */
export function testHome(org = SMALL_ORG) {
  const dir = writeHome(org);
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A home for the current test, and `run`, which calls an operation on it as an admin or as the given actor. */
export function openHome(org = SMALL_ORG) {
  const dir = testHome(org);
  const context = adminContext(dir);
  onTestFinished(() => context.instance.close());
  const run = (operation, input = {}, actor = context.actor) => call(operation, { ...context, actor }, input);
  return { dir, context, instance: context.instance, run };
}
