// What the log says of a player's training as a whole.

import { daysAfter } from "./days";
import { grouped } from "./grouped";
import { isAnswer, isToCome } from "./schedule";

/** Of each card on each day, the first. */
export function firstAnswers(log: LogEntry[]) {
  return [...grouped(log.filter(isAnswer), ({ day, card }) => `${day} ${card}`).values()].map(([first]) => first);
}

export function answersByDay(log: LogEntry[]) {
  return grouped(firstAnswers(log), ({ day }) => day);
}

/** Days in a row with some training. Today does not break it until it is over. */
export function streakOf(log: LogEntry[], today: string) {
  const days = answersByDay(log);
  let streak = Number(days.has(today));
  for (let day = daysAfter(today, -1); days.has(day); day = daysAfter(day, -1)) ++streak;
  return streak;
}

/** By Glickman's Glicko, from the first answer to each rated puzzle on a day. It starts at the player's own rating. */
export function puzzleRatingOf(log: LogEntry[], start: number, today: string) {
  const [FIRST_DEVIATION, LEAST_DEVIATION] = [200, 70];
  const q = Math.LN10 / 400;
  let [rating, variance] = [start, FIRST_DEVIATION ** 2];
  for (const { what, day, rating: puzzle } of firstAnswers(log)) {
    if (puzzle === undefined || isToCome(day, today)) continue;
    const expected = 1 / (1 + Math.exp(q * (puzzle - rating)));
    variance = Math.max(1 / (1 / variance + q * q * expected * (1 - expected)), LEAST_DEVIATION ** 2);
    rating += q * variance * (Number(what === "right") - expected);
  }
  return Math.round(Math.min(Math.max(rating, 400), 3000));
}
