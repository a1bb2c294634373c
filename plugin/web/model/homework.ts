// What a student has done of their homework.

import { NO_PROGRESS, type ProgressFile, progressText } from "./progress-file";
import { isAnswer } from "./schedule";

export interface Marked {
  card: Card;
  /** Right at once; found after a wrong move or a hint; not found; or not tried. */
  result: "right" | "found" | "missed" | "open";
  tried: string[];
  hadHint: boolean;
  /** It was solved or given up. */
  isOver: boolean;
  /** Their own good move, where it is not the card's. */
  move?: string;
  seconds: number;
  /** Of the last that they did with it. */
  at?: number;
}

export function markedCards({ key, cards }: Homework, log: LogEntry[]): Marked[] {
  const own = log.filter(({ homework }) => homework === key);
  return cards.map((card) => {
    const all = own.filter((entry) => entry.card === card.id);
    // Only the first go counts, also if the homework was done again in another browser.
    const end = all.findIndex(({ what }) => what !== "wrong");
    const entries = end < 0 ? all : all.slice(0, end + 1);
    const first = entries.find(isAnswer);
    const isFound = entries.some(({ what }) => what === "found" || what === "right");
    return {
      card,
      result: !first ? "open" : first.what === "right" ? "right" : isFound ? "found" : "missed",
      tried: [...new Set(entries.flatMap(({ tried }) => tried ?? []))],
      hadHint: isFound && first?.what === "wrong" && !first.tried,
      isOver: end >= 0,
      move: entries.find(({ move }) => move)?.move,
      seconds: Math.max(0, ...entries.map(({ seconds = 0 }) => seconds)),
      at: entries.at(-1)?.at,
    };
  });
}

export function summaryOf(marked: Marked[]) {
  const count = (result: Marked["result"]) => marked.filter((one) => one.result === result).length;
  const done = marked.length - count("open");
  return { done, right: count("right"), at: Math.max(0, ...marked.map(({ at = 0 }) => at)) };
}

/** The file that the student sends back. */
export function answersText({ key }: Homework, log: LogEntry[]) {
  return progressText({ ...NO_PROGRESS, log: log.filter(({ homework }) => homework === key) });
}

/** For each assignment that the file answers, what goes into its student's progress. Throws if there is none. */
export function answersIn(file: ProgressFile, assignments: Assignment[]) {
  if (!file.log.some(({ homework }) => homework)) throw new Error("it holds no answers to homework");
  const found = assignments.flatMap((assignment) => {
    const log = file.log.filter(({ homework }) => homework === assignment.key);
    const cards = assignment.cards.filter(({ id }) => log.some(({ card, practice }) => card === id && !practice));
    return log.length > 0 ? [{ assignment, progress: { ...NO_PROGRESS, log, cards } }] : [];
  });
  if (found.length === 0) throw new Error("it answers homework that is not in this library");
  return found;
}
