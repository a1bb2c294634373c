// How good a move was, in one word.

export const MARKS = {
  brilliant: { sign: "!!", name: "Brilliant" },
  good: { sign: "!", name: "Good" },
  interesting: { sign: "!?", name: "Interesting" },
  hard: { sign: "!", name: "Hard to find" },
  only: { sign: "", name: "Only move" },
  best: { sign: "", name: "Best" },
  book: { sign: "", name: "Book" },
  miss: { sign: "", name: "Missed chance" },
  inaccuracy: { sign: "?!", name: "Inaccuracy" },
  mistake: { sign: "?", name: "Mistake" },
  blunder: { sign: "??", name: "Blunder" },
};
export type Mark = keyof typeof MARKS;

/** Those that a review gives, from the best to the worst. */
export const REVIEW_MARKS: Mark[] = ["hard", "only", "best", "book", "miss", "inaccuracy", "mistake", "blunder"];
/** Those that the user gives. A move has one of them at most. */
export const OWN_MARKS: Mark[] = ["brilliant", "good", "interesting", "inaccuracy", "mistake", "blunder"];

export function isError(mark: Mark | undefined) {
  return mark === "miss" || mark === "inaccuracy" || mark === "mistake" || mark === "blunder";
}

export function markOf(move: ReviewedMove): Mark | undefined {
  if (move.judgement) return move.judgement;
  if (move.shown?.some(({ kind }) => kind === "best")) return "miss";
  if (move.sign === "!") return "hard";
  if (move.book) return "book";
  if (move.only_move && !move.missed) return "only";
  return move.uci === move.best || move.san.endsWith("#") ? "best" : undefined;
}

export function ownMarkIn(signs: string[]) {
  return OWN_MARKS.find((mark) => signs.includes(MARKS[mark].sign));
}
