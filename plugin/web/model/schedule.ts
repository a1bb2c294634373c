// When a card is due. It follows from the log alone, so two logs that are merged give one schedule.

import { dayOf, daysAfter } from "./days";

/** A card is learnt with so many right answers in a row, the last of them after more than a month. */
const LEARNT = 5;
const LONGEST_PAUSE = 365; // days
const TASTES: Partial<Record<LogEntry["what"], Memory["taste"]>> = {
  liked: "liked",
  disliked: "disliked",
  indifferent: null,
};

interface Standing<Time> {
  streak: number;
  fails: number;
  due: Time;
  taste: Memory["taste"];
}

export interface Recall extends Standing<string> {
  /** The first and the last day on which it was answered; empty if it never was. */
  first: string;
  last: string;
  isDismissed: boolean;
}

/** Two places may each have trained a card without knowing of the other. So only a fail takes a streak away. */
export function merged<Later extends Standing<string | number>>(earlier: Standing<Later["due"]>, later: Later): Later {
  const hasFailed = later.fails > earlier.fails || (later.streak === 0 && later.fails > 0);
  const keepsStreak = !hasFailed && earlier.streak > later.streak;
  return {
    ...later,
    ...(keepsStreak && { streak: earlier.streak, due: earlier.due > later.due ? earlier.due : later.due }),
    fails: Math.max(earlier.fails, later.fails),
    taste: later.taste ?? earlier.taste,
  };
}

export function isAnswer({ what }: LogEntry) {
  return what === "right" || what === "wrong";
}

export function isLearnt({ streak }: Recall) {
  return streak >= LEARNT;
}

/** Whether it has been begun, and is to come again. */
export function isUnderWay(recall: Recall) {
  return recall.first !== "" && !recall.isDismissed && !isLearnt(recall);
}

/** Tomorrow is today in another time zone. Anything later comes from a clock that was wrong. */
export function isToCome(day: string, today: string) {
  return day > daysAfter(today, 1);
}

function afterMemory(recall: Recall, memory: Memory, today: string): Recall {
  const { streak, fails, taste } = memory;
  if (streak + fails === 0) return { ...recall, taste: taste ?? recall.taste };
  const isSound = !isToCome(dayOf(memory.changed), today) && dayOf(memory.due) <= daysAfter(today, LONGEST_PAUSE + 1);
  const day = isSound ? dayOf(memory.changed) : daysAfter(today, -1);
  const due = isSound ? dayOf(memory.due) : day;
  return merged(recall, { ...recall, streak, fails, taste, due, first: recall.first || day, last: day });
}

function afterEntry(recall: Recall, entry: LogEntry, schedule: number[][], today: string): Recall {
  const { what, day } = entry;
  if (what in TASTES) return { ...recall, taste: TASTES[what] ?? null };
  if (what === "dismissed" || what === "restored") return { ...recall, isDismissed: what === "dismissed" };
  if (!isAnswer(entry) || entry.practice) return recall;
  if (isToCome(day, today)) return { ...recall, first: recall.first || daysAfter(today, -1) };
  const seen = { ...recall, first: recall.first || day, last: day };
  // Several wrong tries on one day are one fail.
  if (what === "wrong")
    return { ...seen, streak: 0, due: day, fails: recall.fails + Number(recall.streak > 0 || recall.last !== day) };
  // Solving it again before it is due shows nothing new.
  if (day < recall.due) return seen;
  const byStreak = schedule[Math.min(recall.fails, schedule.length - 1)];
  const streak = recall.streak + 1;
  return { ...seen, streak, due: daysAfter(day, byStreak[Math.min(streak, byStreak.length - 1)]) };
}

/**
 * @param memory What was known of the card before answers were logged.
 * @param entries The card's, oldest first.
 * @param schedule Days until a card comes again, by its fails and then by its streak.
 */
export function recallOf(memory: Memory | undefined, entries: LogEntry[], schedule: number[][], today: string) {
  const since = !memory || isToCome(dayOf(memory.changed), today) ? 0 : memory.changed;
  let recall: Recall = { streak: 0, fails: 0, due: "", taste: null, first: "", last: "", isDismissed: false };
  for (const entry of entries.filter(({ at }) => at < since)) recall = afterEntry(recall, entry, schedule, today);
  if (memory) recall = afterMemory(recall, memory, today);
  for (const entry of entries.filter(({ at }) => at >= since)) recall = afterEntry(recall, entry, schedule, today);
  return recall;
}
