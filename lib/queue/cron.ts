import { Cron } from "croner";
import { attempt } from "@/lib/files/watched";
import { workRefusals } from "@/lib/gate/work-refusals";
import type { ScheduleRow } from "@/lib/store/work";

/** The next times of a cron line, as ISO 8601. Refuses a line or a zone that would never fire. */
export function nextFirings(cron: string, timezone: string, amount = 1): string[] {
  try {
    new Intl.DateTimeFormat("en", { timeZone: timezone }).format();
  } catch {
    throw workRefusals.invalid_timezone({ timezone });
  }
  // Croner would also take a date, or a seventh field for the year.
  if (!/^(@\w+|\S+(\s+\S+){4,5})$/.test(cron) || cron.includes(":"))
    throw workRefusals.invalid_cron({ cron, cause: "it needs five fields, or six with the seconds first" });
  let times: Date[];
  try {
    // "Sloppy" is croner's word for steps with a start, such as 0/15, which most schedulers take.
    times = new Cron(cron, { timezone, sloppyRanges: true }).nextRuns(amount);
  } catch (error) {
    throw workRefusals.invalid_cron({ cron, cause: (error as Error).message.replace(/^CronPattern: |\.$/g, "") });
  }
  if (times.length === 0) throw workRefusals.invalid_cron({ cron, cause: "it names no time that will come" });
  return times.map((time) => time.toISOString());
}

/** For one pass over many schedules, which mostly share a few lines. A line that will not fire again has no times. */
export function rememberingFirings(
  amount: number,
): (schedule: Pick<ScheduleRow, "cron" | "cron_timezone">) => string[] {
  const times = new Map<string, string[]>();
  return ({ cron, cron_timezone }) => {
    const line = `${cron_timezone} ${cron}`;
    if ((times.get(line)?.[0] ?? "") <= new Date().toISOString())
      times.set(line, attempt(() => nextFirings(cron, cron_timezone, amount)).value ?? []);
    return times.get(line)!;
  };
}
