// Days of the user's own calendar, written as 2025-03-14, so that they sort as text.

const DAY = 24 * 60 * 60 * 1000;

/** @param time Milliseconds since 1970. */
export function dayOf(time: number) {
  return new Date(time - 60000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 10);
}

export function today() {
  return dayOf(Date.now());
}

export function daysAfter(day: string, days: number) {
  return new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);
}

export function isDay(text: unknown) {
  return typeof text === "string" && /^\d{4}-\d\d-\d\d$/.test(text) && Number.isFinite(Date.parse(text));
}

/** From 0 for Monday. */
export function weekdayOf(day: string) {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function dayInWords(day: string) {
  return new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });
}
