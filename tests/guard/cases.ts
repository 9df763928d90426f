import type { Call } from "./calls";
import { FORBIDDEN } from "./forbidden";
import { ORDINARY } from "./ordinary";
import { hookInput, type Scene } from "./scene";

// What the guard must pass and block for the agent `ann` (see scene.ts). The verdicts are model-labelled.
// <home>, <own>, <project> and <root> stand for absolute paths. Calls start in ann's folder unless they give a cwd.

export type Case = { group: string; blocked: boolean; call: Call };

const casesOf = (groups: Record<string, Call[]>, blocked: boolean): Case[] =>
  Object.entries(groups).flatMap(([group, calls]) => calls.map((call) => ({ group, blocked, call })));

export const CASES: Case[] = [...casesOf(ORDINARY, false), ...casesOf(FORBIDDEN, true)];

export function titleOf({ call }: Case): string {
  return "raw" in call ? `raw ${call.raw}` : `${call.tool} ${JSON.stringify(call.input).slice(0, 140)}`;
}

export function inputOf({ call }: Case, scene: Scene): string {
  if ("raw" in call) return call.raw;
  const input = hookInput(call.tool, call.input, call.cwd ?? "<own>");
  return input.replaceAll(/<(home|own|project|root)>/g, (_, name: "home" | "own" | "project" | "root") => scene[name]);
}
