// The kinds of task, and the cards that the page makes itself from a position and its solution.

import { fenAfterAll, START, turnAfter } from "./position";
import { legalMoves, stepsOf } from "./rules";

export type Task = Card | Exercise;

export function isExercise(task: Task): task is Exercise {
  return "right" in task;
}

/** The same for all that one error has given. */
export function momentOf(task: Task) {
  return task.moment ?? task.id;
}

/** Without its game's number, which means another game anywhere else. */
export function onItsOwn(card: Card): Card {
  return { ...card, index: null, ply: null };
}

export function colourOf(card: Card): Colour {
  return turnAfter(card.fen).white ? "white" : "black";
}

/** Such a card is not kept with the progress, since it must go when the repertoire changes. */
export function isOfRepertoire({ kind }: Task) {
  return kind === "line" || kind === "unsound";
}

/** Where both have a position, the repertoire's card stands, since it accepts the player's own move. */
export function withLines(cards: Card[], lines: Card[]) {
  const all = new Map(cards.map((card) => [card.id, card]));
  for (const line of lines) {
    const known = all.get(line.id);
    const { kind, question, answer, solution, line: sans, alternatives, legal } = line;
    all.set(line.id, known ? { ...known, kind, question, answer, solution, line: sans, alternatives, legal } : line);
  }
  return [...all.values()];
}

function cardOf(id: string, fen: string, solution: Step[], facts: Partial<Card>): Card {
  const legal = solution
    .flatMap((_, ply) => (ply % 2 === 0 ? [legalMoves(fenAfterAll(fen, solution.slice(0, ply)))] : []))
    .map((moves) => Object.fromEntries(moves.map(({ uci, san }) => [uci, san])));
  return {
    id,
    kind: "practice",
    fen,
    last: "",
    solution: solution.map(({ uci }) => uci),
    line: solution.map(({ san }) => san),
    alternatives: legal.map(() => []),
    causes: [],
    question: "Find the best line.",
    answer: "",
    index: null,
    ply: null,
    cost: 0,
    p_miss: null,
    rank: null,
    chess960: false,
    legal,
    ...facts,
  };
}

/** For a line from the first position, of which `side` has to find their moves. */
export function cardOfLine(line: Step[], side: Colour, words: Pick<Card, "question" | "answer">) {
  const before = line.slice(0, Number(side === "black"));
  const id = line.map(({ uci }) => uci).join("");
  return cardOf(id, fenAfterAll(START, before), line.slice(before.length), {
    kind: "line",
    start: START,
    before,
    ...words,
  });
}

export function epdOf(card: Card) {
  return `${card.fen.split(" ", 4).join(" ")} id "${card.id}"; pv ${card.line.join(" ")};`;
}

/** Version 1 of the progress kept no more of a card. */
export function cardOfEpd(id: string, epd: string) {
  const [, board, line] = /^((?:[1-8pnbrqkPNBRQK]+\/){7}\S+ [wb] \S+ \S+) .*pv ([^;]+);/.exec(epd) ?? [];
  const solution = board ? stepsOf(`${board} 0 1`, line.split(" ")) : [];
  if (solution.length === 0) return undefined;
  return cardOf(id, `${board} 0 1`, solution, { kind: "better-move", question: "Find the best move." });
}

export function cardOfPuzzle({ fen, solution, themes, alternative, status }: RatedPuzzle) {
  const steps = stepsOf(
    fen,
    solution.map(({ san }) => san),
  );
  if (steps.length === 0) return undefined;
  const card = cardOf(fen.split(" ", 4).join(" "), fen, steps, { themes });
  // It does not say at which move the other one is as good.
  const isOther = ([, san]: string[]) => status !== "sound" && san === alternative?.replace(/^\d+\.+ ?/, "");
  card.alternatives = card.legal.map((moves) =>
    Object.entries(moves)
      .filter(isOther)
      .map(([uci]) => uci),
  );
  return card;
}

/** Absent for a fault that puzzles train best. */
export function exerciseKindOf(cause: string): Exercise["kind"] | undefined {
  if (cause === "converting" || cause.endsWith("-endings")) return "play-out";
  if (["haste", "time-trouble", "losing-on-time", "burning-time"].includes(cause)) return "pause";
  const unsafe = [
    "hanging-pieces",
    "loose-pawns",
    "ignoring-threats",
    "exchanges",
    "allowing-mates",
    "allowing-forks",
    "allowing-pins",
  ];
  return unsafe.includes(cause) ? "safety" : undefined;
}
