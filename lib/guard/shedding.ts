import { forEachChild, parse, type Command, type SyntaxNode } from "unbash";
import { optionalText, type ToolCall } from "./input";
import type { Block } from "./paths/blocks";
import { layoutFor, type Caller } from "@/lib/home/zones";
import { startContext, startState, UNKNOWN, type WalkContext } from "./shell/state";
import { walkSource } from "./shell/walk";

// A grant reaches a run's tools through its environment and its hook. A new agent session could have neither.

const SIGNS: [pattern: RegExp, what: string][] = [
  [
    /(?:^|[\s/=(,;&|[`])(?:claude-code|gemini-cli|(?:claude|codex|gemini)(?:\.[cm]?js)?(?=$|[\s@),;&|\]`]))/i,
    "start another agent session",
  ],
  [/(?<!\$\{?)ORGATE_|\b(?:unset|env -u) [^\n]{0,200}[$`]/, "change the variables that name its grant"],
  [
    /\benv(?: -\S*(?: [^-\s]\S*)?){0,8} (?:-|-[0v]*i\S*|--i\S*)(?: |$)|\bexec -l?c|(?:^|[\s/])(?:sudo|doas|su|runuser) /,
    "start a program without its environment",
  ],
];

/** These run none of their arguments, so what those say is only text. */
const RUNS_NOTHING = /^(?:echo|printf|cat|grep|head|tail|wc|ls|cd|mkdir|test|\[|printenv|git (?:add|commit|log|diff))$/;

/** Objects to a shell command that could get out from under the run's grant. */
export function checkShedding({ tool, input, cwd }: ToolCall, caller: Caller): Block | undefined {
  const command = optionalText(input, "command") ?? "";
  const texts: string[] = [];
  // The guard's walk finds the source behind `eval`, `bash -c` and scripts that the command writes.
  const collecting: WalkContext["walkSource"] = (source, state, context) => {
    texts.push(...textsThatCouldRun(source.replaceAll(UNKNOWN, "$_")));
    return walkSource(source, state, context);
  };
  if (tool === "PowerShell") texts.push(command.replaceAll("`", ""));
  else collecting(command, startState(cwd), startContext(layoutFor(caller), collecting));

  const plain = texts.map((text) => text.replaceAll(/["'\\]/g, ""));
  const what = SIGNS.find(([pattern]) => plain.some((text) => pattern.test(text)))?.[1];
  if (!what) return undefined;
  return {
    reason: "sheds_grant",
    message: `Orgate blocked this: a run under a grant may not ${what}. To pass work on, use send_to_agent or spawn_agent, which pass the grant on too.`,
  };
}

function textsThatCouldRun(source: string): string[] {
  const texts: string[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Command") {
      const words = wordsOf(node);
      const name = node.name?.value ?? "";
      // A program that is only known later, or that reads what to run, may come from any part of the source.
      if (/[$`]|(?:^|\/)xargs$/.test(name)) texts.push(source);
      const harmless = [name, `${name} ${words[1]}`].some((program) => RUNS_NOTHING.test(program));
      if (!harmless || node.prefix.length > 0) texts.push(words.join(" "), ...hereDocuments(node));
    }
    forEachChild(node, visit);
  };
  visit(parse(source));
  return [...new Set(texts)];
}

function wordsOf({ prefix, name, args }: Command): string[] {
  const parts = [...prefix.filter((part) => part.type === "Assignment"), ...(name ? [name] : []), ...args];
  return parts.map((part) => (part.type === "Word" ? part.value : part.text));
}

function hereDocuments({ redirects }: Command): string[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type === "HereDoc") return redirect.body.text;
    return redirect.type === "HereString" ? (redirect.target?.value ?? "") : [];
  });
}
