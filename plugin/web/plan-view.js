import { diagram } from "./board.js";
import { counted, gameLink, gamesByIndex, gameTitle, html, report, table } from "./dom.js";
import { piecesOf, played, turnAfter } from "./position.js";

const TRENDS = { unknown: "", steady: "", improving: "improving", worsening: "getting worse" };

/** @param {number} points */
function pointsText(points) {
  return points.toFixed(points < 9.5 ? 1 : 0);
}

/** @param {PlanItem} item */
function costBars(item) {
  /** @type {[string, number][]} */
  const bars = [["You", item.cost], ["Peers", item.peers]];
  return html("div", { class: "bars", "aria-hidden": "true" }, bars.flatMap(([who, points]) => [
    html("span", { class: "quiet" }, who),
    html("span", { class: `bar ${who.toLowerCase()}`, style: `width: ${(100 * points) / Math.max(item.cost, item.peers, 0.1)}%` }),
    html("span", {}, pointsText(points))]));
}

/** @param {PlanItem["examples"][number]} example */
function exampleTile(example) {
  const game = /** @type {Game} */ (gamesByIndex.get(example.index));
  const before = game.moves.slice(0, example.ply - 1).map(({ uci }) => uci);
  const flipped = game.sides.every(({ judged }) => judged) ? !turnAfter(game.fen, before.length).white : game.sides[1].judged;
  return html("a", { class: "tile example", href: gameLink(example) },
    diagram({ pieces: before.reduce(played, piecesOf(game.fen)), flipped, last: before.at(-1), arrows: [{ kind: "played", uci: game.moves[example.ply - 1].uci }] }),
    html("span", {}, example.text),
    html("span", { class: "quiet" }, gameTitle(game)));
}

/**
 * @param {PlanItem} item
 * @param {number} at
 */
function itemCard(item, at) {
  const cards = report.drill.filter(({ causes }) => causes.includes(item.id));
  const puzzles = cards.filter(({ kind }) => kind === "practice").length;
  return html("section", { class: "card plan-item", "data-verdict": item.stands_out ? "blind spot" : "usual" },
    html("div", {},
      html("h2", {}, `${at + 1}. ${item.name}`, item.stands_out && html("span", { class: "verdict" }, "▲ Blind spot")),
      html("p", {}, item.text.cost),
      costBars(item),
      html("p", { class: "quiet" }, `${item.text.verdict} ${item.text.trend}`),
      html("p", {}, html("strong", {}, "The habit to practise. "), item.advice),
      html("p", { class: "actions" },
        cards.length > puzzles && html("a", { class: "button primary", href: `#/drill/cause/${item.id}` }, `Drill your ${counted(cards.length - puzzles, "position")}`),
        puzzles > 0 && html("a", { class: "button", href: `#/drill/practice/${item.id}` }, `Solve ${counted(puzzles, "puzzle")}`))),
    html("div", { class: "examples" }, item.examples.slice(0, 2).map(exampleTile)));
}

/** @param {Profile} profile */
export function planView(profile) {
  return html("div", { class: "stack" },
    html("div", {}, html("h1", {}, `What ${report.player} should train`), html("p", { class: "quiet" }, profile.plan_summary.introduction)),
    profile.plan.map(itemCard),
    profile.plan.length === 0 && html("p", { class: "actions" }, html("a", { class: "button primary", href: "#/games" }, "See the games"), html("a", { class: "button", href: "#/drill" }, "Drill your mistakes")),
    profile.strength && html("section", { class: "card finding", "data-verdict": "strength" }, html("h2", { class: "verdict" }, "★ A strength"), html("p", {}, profile.strength.text)),
    html("p", { class: "quiet lead" }, profile.plan_summary.remarks.join(" ")));
}

/** @param {Cause[]} causes */
export function causeTables(causes) {
  return html("div", { class: "columns" }, [false, true].map((habits) => {
    const rows = causes.filter(({ habit, games }) => habit === habits && games > 0).sort((a, b) => b.cost - a.cost).map((cause) => html("tr", { "data-verdict": cause.stands_out ? "blind spot" : "usual" },
      html("th", { scope: "row" }, html("a", { href: `#/drill/cause/${cause.id}` }, cause.name), cause.stands_out && html("span", { class: "verdict" }, "▲ Blind spot")),
      [cause.times, pointsText(cause.cost), pointsText(cause.peers)].map((text) => html("td", {}, text))));
    return html("section", { class: "card" }, table([habits ? "Habit" : "Cause", "Times", "You", "Peers"], rows, "causes"));
  }));
}

/** @param {Student[]} students */
export function studentsView(students) {
  /** @param {PlanItem} item */
  const itemEntry = (item) => html("li", { "data-verdict": item.stands_out ? "blind spot" : "usual" }, html("strong", {}, item.name),
    item.stands_out && html("span", { class: "verdict" }, "▲ Blind spot"),
    html("div", { class: "quiet" }, [`loses ${pointsText(item.cost)}, peers ${pointsText(item.peers)}`, TRENDS[item.trend]].filter(Boolean).join(" · ")));
  return html("div", {}, html("h1", {}, counted(students.length, "student")),
    html("p", { class: "quiet" }, "What each should train, with the points that it loses in 100 games. All ratings are on Lichess's scale."),
    html("div", { class: "tiles students" }, students.map(({ name, file, profile }) => html("section", { class: "card" },
      html("h2", {}, html("a", { href: `./${file}` }, name)),
      html("p", { class: "quiet" }, `${profile.plan_summary.rating} on Lichess · ${counted(profile.games, "game")} · accuracy ${Math.round(profile.accuracy)}%`),
      profile.plan.length > 0 ? html("ol", {}, profile.plan.map(itemEntry)) : html("p", {}, profile.plan_summary.introduction),
      profile.strength && html("p", {}, `Loses less than peers by ${profile.strength.name.toLowerCase()}.`)))));
}
