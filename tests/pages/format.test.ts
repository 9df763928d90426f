import { expect, test } from "vitest";
import { exactTime, relativeTime } from "@/components/ui/format";

const NOW = Date.parse("2027-01-31T23:00Z");

test.each([
  ["2027-01-31T22:59:30Z", "just now", "剛剛"],
  ["2027-01-31T23:00:02Z", "just now", "剛剛"],
  ["2027-01-31T23:00:40Z", "in 40 seconds", "40 秒後"],
  ["2027-01-31T22:55Z", "5 minutes ago", "5 分鐘前"],
  // The day after tomorrow, and two months on, by the calendar.
  ["2027-02-02T01:00Z", "in 1 day", "1 天後"],
  ["2027-03-03T00:00Z", "in 1 month", "1 個月後"],
  ["2025-12-31T00:00Z", "1 year ago", "1 年前"],
])("%s is %s", (moment, en, zh) => {
  expect([relativeTime(moment, "en", NOW), relativeTime(moment, "zh", NOW)]).toEqual([en, zh]);
});

test("a logged time that is no time is shown as it was written", () => {
  expect([relativeTime("soon", "en"), exactTime("soon", "zh")]).toEqual(["soon", "soon"]);
});
