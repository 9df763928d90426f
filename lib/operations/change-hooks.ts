import { installChangeHooks } from "@/lib/changes/hooks";
import { accountHooks } from "./accounts/change-hooks";
import { grantHooks } from "./grants/change-hooks";
import { guardrailHooks } from "./guardrails/change-hooks";
import { scheduleHooks } from "./schedules/change-hooks";
import { settingsHooks } from "./settings/change-hooks";
import { workHooks } from "./work/change-hooks";

// Every program that can make a change imports this file. Checks run, and notices show, in this order.
installChangeHooks([accountHooks, scheduleHooks, grantHooks, guardrailHooks, workHooks, settingsHooks]);
