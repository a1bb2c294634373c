import { html, table } from "../dom";
import { capitalised, dateText } from "../words";
import { intervalText, ratioBar, trendChart } from "./charts";
import { blindSpotLabel, pointsText, verdictOf } from "./plan-view";

const GROUP_ORDER = ["motif", "kind of move", "piece", "phase", "clock", "opening"];
const VERDICT_LABELS = { usual: "", "blind spot": "▲ Blind spot", strength: "★ Strength" };

function tallyRow(name: string, href: string, tally: Tally, verdict: Category["verdict"] = "usual") {
  return html(
    "tr",
    { "data-verdict": verdict },
    html(
      "th",
      { scope: "row" },
      html("a", { href }, capitalised(name)),
      verdict !== "usual" && html("span", { class: "verdict" }, VERDICT_LABELS[verdict]),
    ),
    html("td", {}, html("a", { href }, `${tally.missed} of ${tally.met}`)),
    html("td", {}, tally.expected.toFixed(tally.expected < 10 ? 1 : 0)),
    html(
      "td",
      {},
      ratioBar(tally),
      html("span", { class: "interval" }, `${tally.ratio.toFixed(2)}× (${intervalText(tally)})`),
    ),
  );
}

function tallyTable(heading: string, rows: HTMLElement[]) {
  return table([heading, "Missed", "Expected", "Fewer ← → more"], rows, "tallies");
}

function figureCard(value: string, label: string, href: string) {
  return html("a", { class: "card figure", href }, html("strong", {}, value), html("span", { class: "quiet" }, label));
}

function causeTables(causes: Cause[]) {
  return html(
    "div",
    { class: "columns" },
    [false, true].map((habits) => {
      const rows = causes
        .filter(({ habit, games }) => habit === habits && games > 0)
        .sort((a, b) => b.cost - a.cost)
        .map((cause) =>
          html(
            "tr",
            verdictOf(cause),
            html(
              "th",
              { scope: "row" },
              html("a", { href: `#/drill/cause/${cause.id}` }, cause.name),
              blindSpotLabel(cause),
            ),
            [cause.times, pointsText(cause.cost), pointsText(cause.peers)].map((text) => html("td", {}, text)),
          ),
        );
      return html(
        "section",
        { class: "card" },
        table([habits ? "Habit" : "Cause", "Times", "You", "Peers"], rows, "causes"),
      );
    }),
  );
}

export function profileView(player: string, profile: Profile, cards: number) {
  const categories = profile.categories.map((category, at) => ({ ...category, at })).sort((a, b) => b.ratio - a.ratio);
  const findings = categories
    .filter(({ verdict }) => verdict !== "usual")
    .map(({ verdict, sentence, at, missed }) =>
      html(
        "section",
        { class: "card finding", "data-verdict": verdict },
        html("h2", { class: "verdict" }, VERDICT_LABELS[verdict]),
        html("p", {}, sentence),
        html(
          "p",
          { class: "actions" },
          verdict === "blind spot" &&
            missed > 0 &&
            html("a", { class: "button primary", href: `#/drill/category/${at}` }, "Train these"),
          html("a", { class: "button", href: `#/positions/category/${at}` }, "See the positions"),
        ),
      ),
    );
  const groups = GROUP_ORDER.map((group) => {
    const rows = categories
      .filter((category) => category.group === group)
      .map((category) => tallyRow(category.name, `#/positions/category/${category.at}`, category, category.verdict));
    return rows.length > 0 && html("section", { class: "card" }, tallyTable(capitalised(group), rows));
  });
  const periods = profile.trend.map((period, at) =>
    tallyRow(
      `${dateText(period.from)} to ${dateText(period.to)}, accuracy ${Math.round(period.accuracy)}%`,
      `#/positions/period/${at}`,
      period,
    ),
  );
  return html(
    "div",
    {},
    html("h1", {}, `Where the points of ${player} go`),
    html(
      "p",
      { class: "quiet lead" },
      "Points lost in 100 games, beside what players of your rating lose at the same speed. Each error has one cause; the habits count some of them again.",
    ),
    causeTables(profile.causes),
    html("h2", {}, "Positions with only one good move"),
    html("p", { class: "lead" }, profile.summary.join(" ")),
    html(
      "div",
      { class: "figures" },
      figureCard(
        String(profile.games),
        profile.finished > 0 ? `games, scoring ${Math.round((100 * profile.points) / profile.finished)}%` : "games",
        "#/games",
      ),
      figureCard(`${Math.round(profile.accuracy)}%`, "mean accuracy", "#/games"),
      figureCard(`${profile.overall.missed} of ${profile.overall.met}`, "only moves missed", "#/positions"),
      figureCard(String(cards), "positions to train", "#/drill"),
    ),
    html("div", { class: "tiles wide-tiles" }, findings),
    categories.length > 0 && [
      html("h2", {}, "Every kind of only move"),
      html(
        "p",
        { class: "quiet lead" },
        "Your misses against those expected of your level in the very same positions, with 95% intervals. " +
          "Among so many rows, a few intervals miss 1 by luck. Only a marked row is more than chance can explain.",
      ),
      html("div", { class: "columns" }, groups),
    ],
    periods.length > 0 && [
      html("h2", {}, "Over time"),
      html(
        "p",
        { class: "quiet lead" },
        "Your misses against those expected of the rating that you had then. Lower is better.",
      ),
      html("div", { class: "card split" }, trendChart(profile.trend), tallyTable("Period", periods)),
    ],
  );
}
