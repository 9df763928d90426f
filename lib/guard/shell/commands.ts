import { runInThisContext } from "node:vm";
import { powerShellInHome, type Block } from "../paths/blocks";
import { fold, type Layout } from "@/lib/home/zones";
import { checkCode, checkWorkingFolder } from "./mentions";
import { Blocked, startContext, startState } from "./state";
import { walkSource } from "./walk";

const TIME_LIMIT_MS = 8000;

/** Follows a command as bash would run it, without running anything, and checks each path that it would use. */
export function checkBash(command: string, cwd: string, layout: Layout): Block | undefined {
  return firstBlock(() => walkSource(command, startState(cwd), startContext(layout, walkSource)));
}

/** There is no parser for PowerShell here, so it may not name the home or anything protected at all. */
export function checkPowerShell(command: string, cwd: string, layout: Layout): Block | undefined {
  const plain = command.replaceAll("\\", "/").replaceAll("`", "");
  if ([layout.home, ".duduclaw", "DUDUCLAW_HOME"].some((name) => fold(plain).includes(fold(name)))) {
    return powerShellInHome();
  }
  const [state, context] = [startState(cwd), startContext(layout, walkSource)];
  return firstBlock(() => {
    checkWorkingFolder(undefined, "PowerShell", state, context);
    checkCode(plain, "PowerShell", state, context);
  });
}

function firstBlock(check: () => void): Block | undefined {
  // No timer can fire while this runs. Only vm's timeout interrupts busy code, and it reaches `check` as a global.
  Object.assign(globalThis, { orgateCheck: check });
  try {
    runInThisContext("orgateCheck()", { timeout: TIME_LIMIT_MS });
    return undefined;
  } catch (error) {
    if (error instanceof Blocked) return error.block;
    const timedOut = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw timedOut ? new Error("following the command took too long; split it into smaller ones") : error;
  }
}
