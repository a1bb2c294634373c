// What the engine says of a move that the user has just made, or of a position.

import { lineElement } from "../board/notation";
import { turnAfter } from "../board/position";
import { type Child, html, waitingNote } from "../dom";
import { scoreText, winPercent } from "../study/review";
import { scoreLabel } from "./moment-panel";

const JUDGEMENTS = { inaccuracy: "is an inaccuracy", mistake: "is a mistake", blunder: "is a blunder" };
const LOST = 19; // Win%, which is 400 centipawns
const LONGEST_LINE = 8; // plies

interface Question {
  /** Absent until the engine has answered. */
  verdict?: Verdict;
  tried?: Step;
  /** The better move is still to be found. */
  isRetry: boolean;
  fen: string;
  /** Of the move, counted from the FEN. */
  ply: number;
  enter(line: Step[], steps: number): void;
  actions: Child[];
}

export function scoreOf(verdict: Verdict) {
  return verdict.tried ? verdict.tried.eval : verdict.lines.at(0)?.eval;
}

/** Even with the best move. */
function isLost({ lines }: Verdict, isWhite: boolean) {
  const forWhite = lines.length > 0 ? winPercent(lines[0].eval) : 50;
  return (isWhite ? forWhite : 100 - forWhite) < LOST;
}

export function verdictPanel({ verdict, tried, isRetry, fen, ply, enter, actions }: Question): Child[] {
  const turn = turnAfter(fen, ply);
  const title = tried ? `${turn.number} ${tried.san}` : `${turn.side} to play`;
  const buttons = actions.some(Boolean) && html("p", { class: "actions" }, actions);
  if (!verdict) return [html("h2", {}, title), waitingNote("Thinking…"), buttons];

  const judgement = verdict.tried?.judgement;
  const isBest = tried?.uci === verdict.best_line.at(0)?.uci;
  const isError = Boolean(verdict.tried?.why);
  const opinion = !tried
    ? ""
    : judgement
      ? JUDGEMENTS[judgement]
      : isError
        ? "misses something"
        : isBest
          ? "is the best move"
          : isLost(verdict, turn.white)
            ? "changes little in a lost position"
            : "is a good move";
  const score = scoreOf(verdict);
  const keepsSecret = isRetry && isError;
  const text = !verdict.tried
    ? verdict.note
    : keepsSecret
      ? `${tried?.san} ${verdict.tried.reason || "misses a better move"}.`
      : verdict.tried.note;
  const line = (name: string, steps: Step[], shown: number) =>
    steps.length > shown && lineElement({ title: name, steps }, fen, ply, shown, (to) => enter(steps, to));
  return [
    html(
      "h2",
      { class: tried && (isError ? "wrong" : "right") },
      `${title} ${opinion}`,
      score && scoreLabel(scoreText(score)),
    ),
    text && html("p", { class: "note" }, text),
    line("What it allows", verdict.tried?.refuted ?? [], 1),
    !keepsSecret && line("Best line", verdict.best_line.slice(0, LONGEST_LINE), tried && isBest ? 1 : 0),
    buttons,
  ];
}
