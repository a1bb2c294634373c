// A player's results by kind of game, beside what the ratings expect.

import { entryOf } from "./games";
import { grouped } from "./grouped";
import { capitalised, dateText } from "./words";

/** Milliseconds from one game's start to the next, within which they are one run. */
const LONGEST_BREAK = 45 * 60 * 1000;
/** The first move is worth about so many rating points. */
const WHITES_EDGE = 12;
/** A kind with fewer games is not tested, nor an opening shown with half as many. */
const FEWEST_GAMES = 10;
const MOST_OPENINGS = 12;
const MOST_MONTHS = 12;
const TIMES_OF_DAY = ["Night (0 to 6)", "Morning (6 to 12)", "Afternoon (12 to 18)", "Evening (18 to 24)"];
const PLACES = ["First game", "Second or third", "Fourth or later"];
const POINTS: Record<string, number> = { Won: 1, Drawn: 0.5, Lost: 0 };

export const ASPECTS = {
  opening: "Opening",
  colour: "Colour",
  speed: "Speed",
  phase: "Phase in which it ended",
  time: "Time of day",
  place: "Place in a run of games",
  after: "The game before",
  month: "Month",
};
export type Aspect = keyof typeof ASPECTS;

export interface Outcome {
  index: number;
  date: string;
  points: number;
  /** Absent without both ratings. */
  expected?: number;
  rating: number | null;
  /** Ratings of different pools cannot be compared. */
  pool: string;
  accuracy: number | null;
  kinds: Partial<Record<Aspect, string>>;
}

export interface Kind {
  aspect: Aspect;
  name: string;
  games: Outcome[];
  /** Shares, over the games with both ratings if there are any. */
  score: number;
  expected?: number;
  accuracy?: number;
  /** Standard deviations from the player's other games. */
  z: number;
  isBeyondLuck: boolean;
}

const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);
const mean = (values: number[]) => (values.length > 0 ? sum(values) / values.length : undefined);
const surplus = (game: Outcome) => game.points - (game.expected ?? 0);
const rated = (games: Outcome[]) => games.filter(({ expected }) => expected !== undefined);

/** Absent without a time of day. The sites give theirs in UTC. */
function startOf({ played, site }: GameRow) {
  const time = played.includes(" ")
    ? Date.parse(played.replaceAll(".", "-").replace(" ", "T") + (site ? "Z" : ""))
    : NaN;
  return Number.isFinite(time) ? time : undefined;
}

/** Of the finished games that count, oldest first. */
export function outcomesOf(rows: GameRow[]): Outcome[] {
  let last: { start?: number; place: number; result: string } | undefined;
  return [...rows]
    .sort((a, b) => a.played.localeCompare(b.played))
    .flatMap((row) => {
      const { colour, result, accuracy, rating: theirs } = entryOf(row);
      if (!(result in POINTS) || !colour) return [];
      const start = row.speed === "correspondence" ? undefined : startOf(row);
      const before = start && last?.start && start - last.start <= LONGEST_BREAK ? last : undefined;
      last = { start, place: (before?.place ?? 0) + 1, result };
      if (row.counted === false) return [];
      const { rating } = row.sides[colour === "White" ? 0 : 1];
      const lead = rating && theirs ? rating - theirs + (colour === "White" ? WHITES_EDGE : -WHITES_EDGE) : undefined;
      const kinds = {
        opening: row.opening && `${row.opening.split(/[:,]/)[0]}, as ${colour}`,
        colour,
        speed: capitalised(row.speed),
        phase: capitalised(row.phase),
        time: start ? TIMES_OF_DAY[Math.floor(new Date(start).getHours() / 6)] : "",
        place: start ? PLACES[Math.min(Math.floor(last.place / 2), 2)] : "",
        after: before ? { Won: "After a win", Lost: "After a loss" }[before.result] : "",
        month: dateText(row.date).slice(0, 7),
      };
      return {
        index: row.index,
        date: row.date,
        points: POINTS[result],
        expected: lead === undefined ? undefined : 1 / (1 + 10 ** (-lead / 400)),
        rating,
        pool: [capitalised(row.speed), row.site && `on ${row.site === "lichess" ? "Lichess" : row.site}`]
          .filter(Boolean)
          .join(" "),
        accuracy,
        kinds,
      };
    });
}

/** Against the other games, so that a rating which is out of date marks nothing. */
function contrast(games: Outcome[], all: Outcome[]) {
  const own = new Set(rated(games));
  const others = all.filter((game) => !own.has(game));
  if (Math.min(own.size, others.length) < FEWEST_GAMES) return undefined;
  const level = mean(all.map(surplus)) ?? 0;
  const variance = mean(all.map((game) => (surplus(game) - level) ** 2)) ?? 0;
  const difference = (mean([...own].map(surplus)) ?? 0) - (mean(others.map(surplus)) ?? 0);
  return variance > 0 ? difference / Math.sqrt(variance * (1 / own.size + 1 / others.length)) : 0;
}

/** A close bound from above on the chance of so many standard deviations, either way. */
function chanceOf(z: number) {
  return (Math.sqrt(2 / Math.PI) * Math.exp((-z * z) / 2) * 2) / (Math.abs(z) + Math.sqrt(z * z + 8 / Math.PI));
}

function shownKinds(aspect: Aspect, outcomes: Outcome[]) {
  const kinds = [...grouped(outcomes, (game) => game.kinds[aspect] ?? "")].filter(([name]) => name);
  if (aspect === "month") return kinds.reverse().slice(0, MOST_MONTHS);
  const order = [...TIMES_OF_DAY, ...PLACES, "Opening", "Middlegame", "Endgame"];
  kinds.sort(([a, some], [b, more]) => order.indexOf(a) - order.indexOf(b) || more.length - some.length);
  return aspect === "opening"
    ? kinds.filter(([, games]) => 2 * games.length >= FEWEST_GAMES).slice(0, MOST_OPENINGS)
    : kinds;
}

/** Of players to whom no kind of game matters, at most one in twenty gets any that is beyond luck. */
export function kindsOf(outcomes: Outcome[]): Kind[] {
  const all = rated(outcomes);
  const kinds = (Object.keys(ASPECTS) as Aspect[]).flatMap((aspect) =>
    shownKinds(aspect, outcomes).map(([name, games]) => ({ aspect, name, games, z: contrast(games, all) })),
  );
  const tests = kinds.filter(({ z }) => z !== undefined).length;
  return kinds.map(({ z = 0, ...kind }) => {
    const counted = rated(kind.games).length > 0 ? rated(kind.games) : kind.games;
    const score = mean(counted.map(({ points }) => points)) ?? 0;
    const expected = mean(counted.flatMap((game) => game.expected ?? []));
    const accuracy = mean(kind.games.flatMap((game) => game.accuracy ?? []));
    const isBeyondLuck = tests > 0 && chanceOf(z) * tests < 0.05 && z > 0 === score > (expected ?? 0);
    return { ...kind, score, expected, accuracy, z, isBeyondLuck };
  });
}

/** The pools with the most games, each with its games. */
export function ratingSeries(outcomes: Outcome[]) {
  return [
    ...grouped(
      outcomes.filter(({ rating, date }) => rating !== null && date),
      ({ pool }) => pool,
    ),
  ]
    .filter(([, games]) => games.length >= FEWEST_GAMES / 2)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, 3);
}

/** @param address As in "colour:White". */
export function gamesOfKind(rows: GameRow[], address: string) {
  const isOfKind = ({ kinds }: Outcome) => Object.entries(kinds).some((kind) => kind.join(":") === address);
  const indices = new Set(outcomesOf(rows).flatMap((game) => (isOfKind(game) ? game.index : [])));
  return rows.filter(({ index }) => indices.has(index));
}
