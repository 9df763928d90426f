/** The last moment that has a year of four digits in every zone. */
export const LATEST_LOCAL_TIME = "9999-01-01T00:00";

/** A moment as a `datetime-local` input holds it: in the viewer's zone, to the minute. */
export function localInputValue(moment: Date): string {
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
