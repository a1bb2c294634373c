import { html, svg } from "../dom";
import { dateText } from "../words";

function polyline(points: number[][]) {
  return points.map(([x, y], at) => `${at === 0 ? "M" : "L"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

/** White's chance above, and below it a bar for the danger of each position. */
export function winGraph(game: Game, cursor: number, go: (ply: number) => void) {
  const step = 480 / (game.moves.length + 1);
  const x = (ply: number) => step * (ply + 0.5);
  const wins = [game.win, ...game.moves.map((move) => move.win)];
  const line = wins.map((win, ply) => [x(ply), 100 - win]);
  const graph = svg(
    "svg",
    {
      class: "graph",
      viewBox: "0 0 480 142",
      role: "img",
      "aria-label": "White's chance to win, and the danger of each position",
      onclick: (event: MouseEvent) => {
        const box = graph.getBoundingClientRect();
        go(Math.floor(((event.clientX - box.left) / box.width) * wins.length));
      },
    },
    svg("rect", { class: "black-share", width: 480, height: 100 }),
    svg("path", {
      class: "white-share",
      d: polyline([[0, 100], [0, line[0][1]], ...line, [480, line[line.length - 1][1]], [480, 100]]),
    }),
    svg("path", { class: "rule", d: "M0 50h480M0 142h480" }),
    svg("path", {
      class: "danger",
      d: game.moves
        .map((move, ply) => `M${x(ply) - 0.4 * step} 142v${-0.38 * (move.danger ?? 0)}h${0.8 * step}V142z`)
        .join(""),
    }),
    game.moves.map(
      (move, ply) =>
        move.key && svg("circle", { class: "moment", cx: x(ply), cy: Math.min(Math.max(line[ply][1], 4), 96), r: 3.5 }),
    ),
    svg("path", { class: "cursor", d: `M${x(cursor)} 0v142` }),
  );
  return html(
    "figure",
    {},
    graph,
    html("figcaption", {}, "White's chance to win. Dots: key moments. Bars: how many peers go wrong."),
  );
}

/** @param miss At the player's own rating. */
export function missCurve(curve: number[], miss: number, side: Side) {
  /** @param share Of the way along the ratings. */
  const x = (share: number) => 42 + 300 * Math.min(Math.max(share, 0), 1);
  const y = (percent: number) => 98 - 0.8 * percent;
  const span = side.curve_to - side.curve_from;
  const own = x((side.rating - side.curve_from) / span);
  const label = `${miss}% at ${side.rating}`;
  const ticks = [400, 800, 1200, 1600, 2000, 2400].filter(
    (rating) => rating >= side.curve_from && rating <= side.curve_to,
  );
  return html(
    "figure",
    { class: "curve" },
    svg(
      "svg",
      { viewBox: "0 0 360 118", role: "img", "aria-label": `Miss chance by rating: ${label}` },
      [0, 50, 100].flatMap((percent) => [
        svg("path", { class: "rule", d: `M42 ${y(percent)}h300` }),
        svg("text", { x: 36, y: y(percent) + 4, "text-anchor": "end" }, `${percent}%`),
      ]),
      ticks.map((rating) =>
        svg("text", { x: x((rating - side.curve_from) / span), y: 114, "text-anchor": "middle" }, rating),
      ),
      svg("path", {
        class: "series",
        d: polyline(curve.map((percent, at) => [x(at / (curve.length - 1)), y(percent)])),
      }),
      svg("circle", { class: "point", cx: own, cy: y(miss), r: 4.5 }),
      svg(
        "text",
        { class: "strong", x: own + (own > 260 ? -8 : 8), y: y(miss) - 8, "text-anchor": own > 260 ? "end" : "start" },
        label,
      ),
    ),
    html("figcaption", {}, "How many miss the best move, by rating"),
  );
}

/** From 0 for a quarter as often to 1 for four times as often. */
function ratioPlace(ratio: number) {
  return Math.min(Math.max(0.5 + Math.log2(Math.max(ratio, 1e-3)) / 4, 0), 1);
}

export function intervalText(tally: Tally) {
  return `${tally.low.toFixed(2)} to ${tally.high.toFixed(2)}`;
}

export function ratioBar(tally: Tally) {
  const x = (ratio: number) => 5 + 130 * ratioPlace(ratio);
  return svg(
    "svg",
    { class: "ratio", viewBox: "0 0 140 22", "aria-hidden": "true" },
    svg("path", { class: "rule even", d: "M70 0v22" }),
    svg("path", { class: "series", d: `M${x(tally.low)} 11H${x(tally.high)}` }),
    svg("circle", { class: "point", cx: x(tally.ratio), cy: 11, r: 4 }),
  );
}

export function trendChart(periods: Period[]) {
  const x = (at: number) => 40 + (320 * (at + 0.5)) / periods.length;
  const y = (ratio: number) => Math.min(Math.max(75 - 60 * Math.log2(Math.max(ratio, 1e-3)), 4), 146);
  return svg(
    "svg",
    { class: "trend", viewBox: "0 0 360 166", role: "img", "aria-label": "Misses against those expected, over time" },
    [0.5, 1, 2].flatMap((ratio) => [
      svg("path", { class: ratio === 1 ? "rule even" : "rule", d: `M40 ${y(ratio)}h320` }),
      svg("text", { x: 34, y: y(ratio) + 4, "text-anchor": "end" }, `${ratio}×`),
    ]),
    svg("path", { class: "series faint", d: polyline(periods.map((period, at) => [x(at), y(period.ratio)])) }),
    periods.flatMap((period, at) => [
      svg("path", { class: "series", d: `M${x(at)} ${y(period.low)}V${y(period.high)}` }),
      svg("circle", { class: "point", cx: x(at), cy: y(period.ratio), r: 4 }),
    ]),
    svg("text", { x: 40, y: 162 }, dateText(periods[0].from)),
    svg("text", { x: 360, y: 162, "text-anchor": "end" }, dateText(periods[periods.length - 1].to)),
  );
}

/** Each game's accuracy, oldest first, and the mean of the last `span` games. */
export function accuracyChart(games: { date: string; accuracy: number }[], span: number) {
  const floor = Math.min(60, 10 * Math.floor(Math.min(...games.map(({ accuracy }) => accuracy)) / 10));
  const x = (at: number) => 44 + (430 * at) / (games.length - 1);
  const y = (accuracy: number) => 8 + (140 * (100 - accuracy)) / (100 - floor);
  const means = games
    .map((_, at) => games.slice(Math.max(at + 1 - span, 0), at + 1))
    .map((some) => some.reduce((sum, game) => sum + game.accuracy, 0) / some.length);
  return svg(
    "svg",
    { viewBox: "0 0 480 170", role: "img", "aria-label": "Accuracy, game by game" },
    [floor, (floor + 100) / 2, 100].flatMap((accuracy) => [
      svg("path", { class: "rule", d: `M40 ${y(accuracy)}h440` }),
      svg("text", { x: 34, y: y(accuracy) + 4, "text-anchor": "end" }, `${accuracy}%`),
    ]),
    games.map(({ accuracy }, at) => svg("circle", { class: "point faint", cx: x(at), cy: y(accuracy), r: 2.5 })),
    svg("path", { class: "series", d: polyline(means.map((mean, at) => [x(at), y(mean)]).slice(span - 1)) }),
    svg("text", { x: 40, y: 166 }, dateText(games[0].date)),
    svg("text", { x: 480, y: 166, "text-anchor": "end" }, dateText(games[games.length - 1].date)),
  );
}
