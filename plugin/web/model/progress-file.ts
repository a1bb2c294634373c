// The file of drill progress: what is stored, exported, and sent back as homework.

import { isDay } from "./days";
import { merged } from "./schedule";

const VERSION = 2;
const LATEST_TIME = Date.UTC(9000, 0);

export interface ProgressFile {
  /** A name with its case folded. The first release's files name no player. */
  player?: string;
  /** What version 1 kept in place of a log. */
  positions: Record<string, Memory>;
  /** Oldest first. */
  log: LogEntry[];
  /** Those that were begun, so that they outlast their games. */
  cards: Card[];
}

export const NO_PROGRESS: ProgressFile = { positions: {}, log: [], cards: [] };

const isCount = (value: number) => Number.isInteger(value) && value >= 0 && value < LATEST_TIME;
const isText = (value: unknown) => typeof value === "string";
const areTexts = (list: unknown) => Array.isArray(list) && list.every(isText);

function isMemory({ streak, due, changed, fails, epd }: Memory) {
  return [streak, due, changed, fails].every(isCount) && isText(epd);
}

function isEntry({ card, at, day, what, tried = "", move = "", homework = "", seconds = 0, rating = 0 }: LogEntry) {
  return [card, what, tried, move, homework].every(isText) && [at, seconds, rating].every(isCount) && isDay(day);
}

function isCard({ id, kind, fen, question, answer, solution, line, causes, alternatives, legal }: Card) {
  const steps = Math.ceil(solution.length / 2);
  return (
    [id, kind, fen, question, answer].every(isText) &&
    [solution, line, causes, ...alternatives].every(areTexts) &&
    fen.split(" ").length === 6 &&
    steps > 0 &&
    line.length === solution.length &&
    alternatives.length === steps &&
    legal.length === steps &&
    legal.every((moves, step) => isText(moves[solution[2 * step]]))
  );
}

/** Absent where reading it throws. */
function ifReadable<Value>(read: () => Value) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Throws an Error that the user can read. */
export function parseProgress(text: string): ProgressFile {
  const stored = ifReadable(() => JSON.parse(text));
  if (!stored && text.includes('"blindspot-drill"')) throw new Error("it is cut short or damaged");
  if (stored?.format !== "blindspot-drill") throw new Error("it is not a file of drill progress");
  if (stored.version > VERSION) throw new Error("it is from a newer Blindspot");
  const { player, positions, log = [], cards = [] } = stored as ProgressFile;
  const isWhole = ifReadable(
    () => isText(player ?? "") && Object.values(positions).every(isMemory) && log.every(isEntry) && cards.every(isCard),
  );
  if (!isWhole) throw new Error("it is damaged");
  return { player, positions, log, cards };
}

/** It has the lowest version that holds it. */
export function progressText({ log, cards, ...earlier }: ProgressFile) {
  const later = log.length + cards.length > 0 && { version: VERSION, log, cards };
  return JSON.stringify({ format: "blindspot-drill", version: 1, ...earlier, ...later });
}

/** Nothing of either is lost, and the order does not matter. */
export function unionOf(ours: ProgressFile, theirs: ProgressFile): ProgressFile {
  const positions = new Map(Object.entries(ours.positions));
  for (const [id, memory] of Object.entries(theirs.positions)) {
    const known = positions.get(id) ?? memory;
    positions.set(id, known.changed > memory.changed ? merged(memory, known) : merged(known, memory));
  }
  const keyOf = ({ card, at, what }: LogEntry) => `${at} ${card} ${what}`;
  const log = new Map([...theirs.log, ...ours.log].map((entry) => [keyOf(entry), entry]));
  const cards = new Map([...theirs.cards, ...ours.cards].map((card) => [card.id, card]));
  return {
    player: ours.player,
    positions: Object.fromEntries(positions),
    log: [...log.values()].sort((a, b) => a.at - b.at || (keyOf(a) < keyOf(b) ? -1 : 1)),
    cards: [...cards.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
  };
}
