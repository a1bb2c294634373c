import { gameLink, link } from "../address";
import { diagram } from "../board/diagram";
import { piecesOf, turnAfter } from "../board/position";
import { html, inPortions, linkButton } from "../dom";
import type { Selection } from "../study/selection";
import { capitalised, gameTitle } from "../words";

/** The most to gain first: what cost much, and what most peers find. */
function byLesson(a: OnlyMove, b: OnlyMove) {
  return (
    Number(b.missed) - Number(a.missed) || b.cost * (1 - b.p_miss) - a.cost * (1 - a.p_miss) || b.p_miss - a.p_miss
  );
}

/** It does not name the move, which is still to be trained. */
function positionTile(position: OnlyMove, game?: GameRow) {
  const turn = turnAfter(position.fen);
  return html(
    "a",
    { class: "card tile", href: gameLink(position) },
    diagram({ pieces: piecesOf(position.fen), flipped: !turn.white }),
    html("strong", {}, `${position.missed ? "✗ Missed" : "✓ Found"} at move ${parseInt(turn.number)}`),
    html(
      "span",
      { class: "quiet" },
      `${Math.min(Math.max(Math.round(100 * (1 - position.p_miss)), 1), 99)}% of peers find it`,
    ),
    html("span", { class: "quiet" }, game && gameTitle(game)),
  );
}

export function positionsView({ title, positions, path }: Selection, rows: GameRow[]) {
  const missed = positions.filter((position) => position.missed).length;
  const tiles = html("div", { class: "tiles" });
  const more = inPortions(tiles, [...positions].sort(byLesson), 24, (position) =>
    positionTile(
      position,
      rows.find(({ index }) => index === position.index),
    ),
  );
  return html(
    "div",
    {},
    html("h1", {}, capitalised(title)),
    html(
      "p",
      { class: "actions" },
      `You missed ${missed} of ${positions.length}.`,
      missed > 0 && linkButton("Train these", link(`drill${path}`), true),
    ),
    tiles,
    html("p", {}, more),
  );
}
