import { gameLink, link } from "../address";
import { diagram } from "../board/diagram";
import { piecesAfter, turnAfter } from "../board/position";
import { html, linkButton } from "../dom";
import type { Study } from "../study/study";
import { counted, gameTitle } from "../words";

export const TRENDS = { unknown: "", steady: "", improving: "improving", worsening: "getting worse" };

export function pointsText(points: number) {
  return points.toFixed(points < 9.5 ? 1 : 0);
}

/** As coarse as the plan's sentences, beside which it stands. */
function wholePointsText(points: number) {
  return points < 0.5 ? "<1" : points.toFixed(0);
}

/** The attribute that gives an element its colour. */
export function verdictOf(cause: { stands_out: boolean }) {
  return { "data-verdict": cause.stands_out ? "blind spot" : "usual" };
}

export function blindSpotLabel(cause: { stands_out: boolean }) {
  return cause.stands_out && html("span", { class: "verdict" }, "▲ Blind spot");
}

export function costBars(item: PlanItem) {
  const bars: [string, number][] = [
    ["You", item.cost],
    ["Peers", item.peers],
  ];
  return html(
    "div",
    { class: "bars" },
    bars.flatMap(([who, points]) => [
      html("span", { class: "quiet" }, who),
      html("span", {
        class: `bar ${who.toLowerCase()}`,
        style: `width: ${(100 * points) / Math.max(item.cost, item.peers, 0.1)}%`,
      }),
      html("span", {}, wholePointsText(points)),
    ]),
  );
}

export function trainingLinks(item: PlanItem, cards: Card[]) {
  const own = cards.filter(({ causes }) => causes.includes(item.id));
  const puzzles = own.filter(({ kind }) => kind === "practice").length;
  return html(
    "p",
    { class: "actions" },
    own.length > puzzles &&
      linkButton(`Train ${counted(own.length - puzzles, "position")}`, link(`drill/cause/${item.id}`), true),
    puzzles > 0 && linkButton(`Solve ${counted(puzzles, "puzzle")}`, link(`drill/practice/${item.id}`)),
  );
}

async function exampleTile(study: Study, example: PlanItem["examples"][number]) {
  const game = await study.game(example.index);
  const before = game.moves.slice(0, example.ply - 1);
  const flipped = game.sides.every(({ judged }) => judged)
    ? !turnAfter(game.fen, before.length).white
    : game.sides[1].judged;
  return html(
    "a",
    { class: "tile example", href: gameLink(example) },
    diagram({
      pieces: piecesAfter(game.fen, before),
      flipped,
      last: before.at(-1)?.uci,
      arrows: [{ kind: "played", uci: game.moves[before.length].uci }],
    }),
    html("span", {}, example.text),
    html("span", { class: "quiet" }, gameTitle(game)),
  );
}

export async function planView(study: Study, profile: Profile, cards: Card[]) {
  const items = await Promise.all(
    profile.plan.map(async (item, at) =>
      html(
        "section",
        { class: "card plan-item", ...verdictOf(item) },
        html(
          "div",
          {},
          html("h2", {}, `${at + 1}. ${item.name}`, blindSpotLabel(item)),
          html("p", {}, item.text.cost),
          costBars(item),
          html("p", { class: "quiet" }, `${item.text.verdict} ${item.text.trend}`),
          html("p", {}, html("strong", {}, "The habit to practise. "), item.advice),
          trainingLinks(item, cards),
        ),
        html(
          "div",
          { class: "examples" },
          await Promise.all(item.examples.slice(0, 2).map((example) => exampleTile(study, example))),
        ),
      ),
    ),
  );
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      {},
      html("h1", {}, `What ${study.player} should train`),
      html("p", { class: "quiet" }, profile.plan_summary.introduction),
    ),
    items,
    items.length === 0 &&
      html(
        "p",
        { class: "actions" },
        linkButton("See the games", link("games"), true),
        linkButton("Train your mistakes", link("drill")),
      ),
    profile.strength &&
      html(
        "section",
        { class: "card finding", "data-verdict": "strength" },
        html("h2", { class: "verdict" }, "★ A strength"),
        html("p", {}, profile.strength.text),
      ),
    html(
      "p",
      { class: "quiet lead" },
      profile.plan_summary.remarks.join(" "),
      " ",
      html("a", { href: link("profile") }, "See all the figures."),
    ),
  );
}
