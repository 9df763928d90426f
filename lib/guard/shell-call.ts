import { optionalText, type ToolCall } from "./input";
import { layoutFor, type Caller } from "@/lib/home/zones";
import { startContext, startState, UNKNOWN } from "./shell/state";
import { walkSource } from "./shell/walk";

export { checkShedding } from "./shedding";

/** Each program that a shell tool would start, with its arguments. Undefined if one is known only once it runs. */
export function programsRunBy({ tool, input, cwd }: ToolCall, caller: Caller): string[][] | undefined {
  if (tool === "PowerShell") return undefined;
  const programs: string[][] = [];
  const context = { ...startContext(layoutFor(caller), walkSource), onRun: (argv: string[]) => programs.push(argv) };
  walkSource(optionalText(input, "command") ?? "", startState(cwd), context);
  return programs.some(([name]) => name!.includes(UNKNOWN)) ? undefined : programs;
}
