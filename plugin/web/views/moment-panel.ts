// What the review says of one move of a game.

import { arrowShape } from "../board/diagram";
import { lineElement, ownNote } from "../board/notation";
import { turnAfter } from "../board/position";
import { button, type Child, html, svg } from "../dom";
import { missCurve } from "./charts";

export function arrowsOf(move: GameMove) {
  const arrows: (Arrow & { text: string })[] = [];
  if (move.best) arrows.push({ kind: "best", uci: move.best.uci, text: `Best: ${move.best.san}` });
  if (move.tempting)
    arrows.push({
      kind: "tempting",
      uci: move.tempting.uci,
      text: `Most tempting: ${move.tempting.san} (${move.tempting.chance}%)`,
    });
  arrows.push({ kind: "played", uci: move.uci, text: `Played: ${move.san}` });
  return arrows;
}

export function scoreLabel(score: string) {
  return html("span", { class: "score" }, score.replace("-", "−").replace(/^(?!0\.00)\d+\./, "+$&"));
}

/** The whole game in a few sentences, with the way to each key moment. */
export function storyPanel(game: Game, go: (ply: number) => void): Child[] {
  if (!game.story) return [];
  const keys = game.moves.flatMap((move, ply) =>
    move.key
      ? [
          button(`${turnAfter(game.fen, ply).number} ${move.san}${move.mark ?? ""}`, () => go(ply), { class: "move" }),
          " ",
        ]
      : [],
  );
  return [
    html(
      "div",
      { class: "story" },
      html("h2", {}, "The story of the game"),
      html("p", {}, game.story),
      keys.length > 0 && html("p", { class: "line" }, html("span", { class: "quiet" }, "Key moments: "), keys),
    ),
  ];
}

/** @param shown The line that is on the board, and how far. */
export function momentPanel(
  game: Game,
  ply: number,
  shown: { line?: SideLine; steps: number },
  enter: (line: Step[], steps: number) => void,
  action: Child,
): Child[] {
  const move = game.moves.at(ply);
  if (!move) return [html("h2", {}, game.result === "*" ? "End of the moves" : `End of the game: ${game.result}`)];
  const turn = turnAfter(game.fen, ply);
  return [
    html("h2", {}, `${turn.number} ${move.san}${move.mark ?? ""}`, move.score && scoreLabel(move.score)),
    move.note
      ? html("p", { class: "note" }, move.note)
      : move.danger !== undefined &&
        html("p", { class: "quiet" }, `Of this player's peers, ${move.danger}% make a mistake here.`),
    move.comment && html("p", {}, ownNote(move.comment)),
    ...(move.lines ?? []).map((line) =>
      lineElement(line, game.fen, ply, line === shown.line ? shown.steps : 0, (steps) => enter(line.steps, steps)),
    ),
    html(
      "ul",
      { class: "legend" },
      arrowsOf(move).map(({ kind, text }) =>
        html(
          "li",
          {},
          svg(
            "svg",
            { viewBox: "66 22 130 56", "aria-hidden": "true" },
            arrowShape(kind, { x: 0, y: 0 }, { x: 150, y: 0 }),
          ),
          text,
        ),
      ),
    ),
    action && html("p", { class: "actions" }, action),
    move.curve && missCurve(move.curve, move.miss ?? 0, game.sides[turn.white ? 0 : 1]),
  ];
}
