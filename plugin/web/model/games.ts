// The list of games: its rows, filters and order.

import { dateText, gameTitle, plainLetters } from "./words";

/** A game as its player sees it. If it is no one player's, its colour is empty, and its result is as in PGN. */
export interface Entry {
  index: number;
  date: string;
  colour: string;
  opponent: string;
  rating: number | null;
  result: string;
  opening: string;
  speed: string;
  accuracy: number | null;
  accuracies: string;
  counted?: boolean;
  fault?: string;
}

export const COLUMNS = {
  opponent: "Opponent",
  colour: "Colour",
  result: "Result",
  accuracy: "Accuracy",
  opening: "Opening",
  speed: "Speed",
  date: "Date",
};
export type Column = keyof typeof COLUMNS;

/** As in the address. `accuracy` is a range, as in 80-89; `sort` is a column, with a minus before it for descending. */
export type Filters = Partial<
  Record<"search" | "from" | "to" | "accuracy" | "colour" | "result" | "speed" | "sort", string>
>;

export function entryOf(row: GameRow): Entry {
  const own = row.sides[0].judged === row.sides[1].judged ? undefined : Number(row.sides[1].judged);
  const scores = row.sides.flatMap(({ judged, accuracy }) => (judged ? (accuracy ?? []) : []));
  const shared = {
    ...row,
    accuracy: scores.length > 0 ? Math.min(...scores) : null,
    accuracies: scores.map((score) => `${score}%`).join(" / ") || "–",
  };
  if (own === undefined)
    return {
      ...shared,
      colour: "",
      opponent: row.event && gameTitle(row) === "White – Black" ? row.event : gameTitle(row),
      rating: null,
      result: row.result.replaceAll("1/2", "½"),
    };
  const { name, rating } = row.sides[1 - own];
  return {
    ...shared,
    colour: own === 0 ? "White" : "Black",
    opponent: name,
    rating,
    result: resultFor(own === 0, row.result),
  };
}

export function resultFor(isWhite: boolean, result: string) {
  return result === "*" ? "Open" : result === "1/2-1/2" ? "Drawn" : (result === "1-0") === isWhite ? "Won" : "Lost";
}

export function filtered(entries: Entry[], { search = "", from = "", to = "", accuracy = "", ...exact }: Filters) {
  const words = plainLetters(search).split(" ");
  const [low, high] = accuracy.split("-").map(Number);
  return entries.filter((entry) => {
    // A game of which only the year or the month is known may be of any day in it.
    const date = dateText(entry.date);
    const text = search && plainLetters(`${entry.opponent} ${entry.opening} ${date}`);
    return (
      words.every((word) => text.includes(word)) &&
      (["colour", "result", "speed"] as const).every((name) => !exact[name] || entry[name] === exact[name]) &&
      date >= from.slice(0, date.length || undefined) &&
      (!to || (date !== "" && date <= to)) &&
      (!accuracy || (entry.accuracy !== null && entry.accuracy >= low && entry.accuracy <= high))
    );
  });
}

export function orderOf({ sort = "" }: Filters) {
  const column = sort.replace("-", "");
  return Object.hasOwn(COLUMNS, column)
    ? { column: column as Column, descends: sort.startsWith("-") }
    : { column: "date" as Column, descends: true };
}

export function sorted(entries: Entry[], filters: Filters) {
  const { column, descends } = orderOf(filters);
  const { compare } = new Intl.Collator();
  const isUnknown = (entry: Entry) => Number(entry[column] === null || entry[column] === "");
  const ascending = (a: Entry, b: Entry) =>
    column === "accuracy" ? Number(a.accuracy) - Number(b.accuracy) : compare(a[column], b[column]);
  return [...entries].sort((a, b) => isUnknown(a) - isUnknown(b) || (descends ? ascending(b, a) : ascending(a, b)));
}
