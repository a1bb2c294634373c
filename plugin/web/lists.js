import { diagram } from "./board.js";
import { button, capitalised, counted, dateText, gameLink, gamesByIndex, gameTitle, html, report, table } from "./dom.js";
import { numbered, piecesOf, turnAfter } from "./position.js";

export function gamesView() {
  const rows = report.games.map((game) => html("tr", {},
    html("td", {}, html("a", { href: `#/game/${game.index}` }, gameTitle(game))),
    html("td", {}, dateText(game.date)),
    html("td", {}, game.result.replaceAll("1/2", "½")),
    html("td", {}, game.sides.map((side) => (side.accuracy === null ? "–" : `${side.accuracy}%`)).join(" / ")),
    html("td", {}, game.moves.filter((move) => move.key).length)));
  return html("div", { class: "narrow" }, html("h1", {}, counted(report.games.length, "game")),
    html("div", { class: "card" }, table(["White – Black", "Date", "Result", "Accuracy", "Key moments"], rows, "games")));
}

/**
 * The most to gain first: what cost much, and what most peers find.
 * @param {OnlyMove} a
 * @param {OnlyMove} b
 */
function byLesson(a, b) {
  return Number(b.missed) - Number(a.missed) || b.cost * (1 - b.p_miss) - a.cost * (1 - a.p_miss) || b.p_miss - a.p_miss;
}

/** @param {OnlyMove} position */
function peersText(position) {
  return `${Math.min(Math.max(Math.round(100 * (1 - position.p_miss)), 1), 99)}% of peers find it`;
}

/** @param {OnlyMove} position */
function positionCard(position) {
  const turn = turnAfter(position.fen);
  const game = gamesByIndex.get(position.index);
  return html("a", { class: "card tile", href: gameLink(position) },
    diagram({ pieces: piecesOf(position.fen), flipped: !turn.white, arrows: [{ kind: "best", uci: position.best }] }),
    html("strong", {}, `${position.missed ? "✗ Missed" : "✓ Found"} ${turn.number} ${position.san}`),
    html("span", { class: "quiet" }, peersText(position)),
    html("span", { class: "quiet" }, game && gameTitle(game)));
}

/**
 * @param {string} title
 * @param {OnlyMove[]} positions
 * @param {string} drillLink
 */
export function positionsView(title, positions, drillLink) {
  const waiting = [...positions].sort(byLesson);
  const missed = positions.filter((position) => position.missed).length;
  const tiles = html("div", { class: "tiles" });
  const more = button("Show more", showMore);
  function showMore() {
    tiles.append(...waiting.splice(0, 24).map(positionCard));
    more.hidden = waiting.length === 0;
  }
  showMore();
  return html("div", {}, html("h1", {}, capitalised(title)),
    html("p", { class: "actions" }, `You missed ${missed} of ${positions.length}.`, missed > 0 && html("a", { class: "button primary", href: drillLink }, "Drill these")),
    tiles, html("p", {}, more));
}

/**
 * @param {Exercise[]} exercises
 * @param {string} link To this view, without the sheet's number.
 * @param {number} sheet From 0.
 */
export function worksheetView(exercises, link, sheet) {
  const SIZE = 12;
  // The solution of a blunder's better move would give its refutation away.
  const all = exercises.filter(({ kind }) => kind !== "reply");
  const chosen = all.slice(sheet * SIZE, (sheet + 1) * SIZE);
  return html("div", { class: "narrow worksheet" },
    html("p", { class: "actions screen-only" }, button("Print", () => window.print(), { class: "primary" }),
      (sheet + 1) * SIZE < all.length && html("a", { class: "button", href: `${link}/${sheet + 1}` }, "The next twelve"), "The solutions print on a page of their own."),
    html("h1", {}, report.player ? `Worksheet for ${report.player}` : "Worksheet"),
    html("p", {}, "Find the best move in each position."),
    html("div", { class: "sheet" }, chosen.map((exercise, at) => html("figure", {},
      diagram({ pieces: piecesOf(exercise.fen), flipped: !turnAfter(exercise.fen).white }),
      html("figcaption", {}, `${at + 1}. ${turnAfter(exercise.fen).side} to play`)))),
    html("section", { class: "solutions" }, html("h2", {}, "Solutions"),
      html("ol", {}, chosen.map((exercise) => {
        const others = exercise.alternatives[0].map((uci) => exercise.legal[0][uci]);
        return html("li", {}, html("strong", {}, numbered(exercise.fen, exercise.line)), ` ${exercise.answer}`, others.length > 0 && ` Also good: ${others.join(", ")}.`);
      }))));
}
