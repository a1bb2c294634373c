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
export function byLesson(a, b) {
  return Number(b.missed) - Number(a.missed) || b.cost * (1 - b.p_miss) - a.cost * (1 - a.p_miss) || b.p_miss - a.p_miss;
}

/** @param {OnlyMove} position */
export function peersText(position) {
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

/** @param {Exercise[]} exercises */
export function worksheetView(exercises) {
  const chosen = exercises.slice(0, 12);
  return html("div", { class: "narrow worksheet" },
    html("p", { class: "actions screen-only" }, button("Print", () => window.print(), { class: "primary" }), "The first twelve of the drill. The solutions print on a page of their own."),
    html("h1", {}, report.player ? `Worksheet for ${report.player}` : "Worksheet"),
    html("p", {}, "Each position has only one good move."),
    html("div", { class: "sheet" }, chosen.map((exercise, at) => html("figure", {},
      diagram({ pieces: piecesOf(exercise.fen), flipped: !turnAfter(exercise.fen).white }),
      html("figcaption", {}, `${at + 1}. ${turnAfter(exercise.fen).side} to play`)))),
    html("section", { class: "solutions" }, html("h2", {}, "Solutions"),
      html("ol", {}, chosen.map((exercise) => html("li", {}, html("strong", {}, numbered(exercise.fen, exercise.line)),
        ` The game went ${gamesByIndex.get(exercise.index)?.moves[exercise.ply - 1].san}; ${peersText(exercise)}.`)))));
}

/** @param {Student[]} students */
export function studentsView(students) {
  /**
   * @param {Profile} profile
   * @param {Category["verdict"]} verdict
   */
  const named = (profile, verdict) => profile.categories.filter((category) => category.verdict === verdict).map((category) => category.name).join("; ")
    || (profile.enough ? "none stands out" : "too few games to tell");
  return html("div", {}, html("h1", {}, counted(students.length, "student")),
    html("div", { class: "tiles wide-tiles" }, students.map(({ name, file, profile }) => html("section", { class: "card" },
      html("h2", {}, html("a", { href: `./${file}` }, name)),
      html("dl", {}, Object.entries({
        Games: profile.games,
        Rating: profile.level === null ? profile.rating : `${profile.rating}; finds only moves like a ${profile.level}`,
        Accuracy: `${Math.round(profile.accuracy)}%`,
        "Only moves": `missed ${profile.overall.missed} of ${profile.overall.met}; peers would miss ${Math.round(profile.overall.expected)}`,
        "Blind spots": named(profile, "blind spot"),
        Strengths: named(profile, "strength"),
      }).flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]))))));
}
