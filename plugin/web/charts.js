import { dateText, html, svg } from "./dom.js";

/** @param {number[][]} points */
function polyline(points) {
  return points.map(([x, y], at) => `${at === 0 ? "M" : "L"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

/**
 * White's chance above, and below it a bar for the danger of each position.
 * @param {Game} game
 * @param {number} cursor
 * @param {(ply: number) => void} go
 */
export function winGraph(game, cursor, go) {
  const step = 480 / (game.moves.length + 1);
  /** @param {number} ply */
  const x = (ply) => step * (ply + 0.5);
  const wins = [game.win, ...game.moves.map((move) => move.win)];
  const line = wins.map((win, ply) => [x(ply), 100 - win]);
  const graph = svg("svg", {
    class: "graph", viewBox: "0 0 480 142", role: "img", "aria-label": "White's chance to win, and the danger of each position",
    onclick: (/** @type {MouseEvent} */ event) => {
      const box = graph.getBoundingClientRect();
      go(Math.floor(((event.clientX - box.left) / box.width) * wins.length));
    },
  },
  svg("rect", { class: "black-share", width: 480, height: 100 }),
  svg("path", { class: "white-share", d: polyline([[0, 100], [0, line[0][1]], ...line, [480, line[line.length - 1][1]], [480, 100]]) }),
  svg("path", { class: "rule", d: "M0 50h480M0 142h480" }),
  svg("path", { class: "danger", d: game.moves.map((move, ply) => `M${x(ply) - 0.4 * step} 142v${-0.38 * (move.danger ?? 0)}h${0.8 * step}V142z`).join("") }),
  game.moves.map((move, ply) => move.key && svg("circle", { class: "moment", cx: x(ply), cy: Math.min(Math.max(line[ply][1], 4), 96), r: 3.5 })),
  svg("path", { class: "cursor", d: `M${x(cursor)} 0v142` }));
  return html("figure", {}, graph, html("figcaption", {}, "White's chance to win. Dots: key moments. Bars: how many peers go wrong."));
}

/**
 * @param {number[]} curve
 * @param {number} miss At the player's own rating.
 * @param {Side} side
 */
export function missCurve(curve, miss, side) {
  /** @param {number} share Of the way along the ratings. */
  const x = (share) => 42 + 300 * Math.min(Math.max(share, 0), 1);
  /** @param {number} percent */
  const y = (percent) => 98 - 0.8 * percent;
  const span = side.curveTo - side.curveFrom;
  const own = x((side.rating - side.curveFrom) / span);
  const label = `${miss}% at ${side.rating}`;
  const ticks = [400, 800, 1200, 1600, 2000, 2400].filter((rating) => rating >= side.curveFrom && rating <= side.curveTo);
  return html("figure", { class: "curve" },
    svg("svg", { viewBox: "0 0 360 118", role: "img", "aria-label": `Miss chance by rating: ${label}` },
      [0, 50, 100].flatMap((percent) => [
        svg("path", { class: "rule", d: `M42 ${y(percent)}h300` }),
        svg("text", { x: 36, y: y(percent) + 4, "text-anchor": "end" }, `${percent}%`)]),
      ticks.map((rating) => svg("text", { x: x((rating - side.curveFrom) / span), y: 114, "text-anchor": "middle" }, rating)),
      svg("path", { class: "series", d: polyline(curve.map((percent, at) => [x(at / (curve.length - 1)), y(percent)])) }),
      svg("circle", { class: "point", cx: own, cy: y(miss), r: 4.5 }),
      svg("text", { class: "strong", x: own + (own > 260 ? -8 : 8), y: y(miss) - 8, "text-anchor": own > 260 ? "end" : "start" }, label)),
    html("figcaption", {}, "How many miss the best move, by rating"));
}

/**
 * From 0 for a quarter as often to 1 for four times as often.
 * @param {number} ratio
 */
function ratioPlace(ratio) {
  return Math.min(Math.max(0.5 + Math.log2(Math.max(ratio, 1e-3)) / 4, 0), 1);
}

/** @param {Tally} tally */
export function intervalText(tally) {
  return `${tally.low.toFixed(2)} to ${tally.high.toFixed(2)}`;
}

/** @param {Tally} tally */
export function ratioBar(tally) {
  /** @param {number} ratio */
  const x = (ratio) => 5 + 130 * ratioPlace(ratio);
  return svg("svg", { class: "ratio", viewBox: "0 0 140 22", "aria-hidden": "true" },
    svg("path", { class: "rule even", d: "M70 0v22" }),
    svg("path", { class: "series", d: `M${x(tally.low)} 11H${x(tally.high)}` }),
    svg("circle", { class: "point", cx: x(tally.ratio), cy: 11, r: 4 }));
}

/** @param {Period[]} periods */
export function trendChart(periods) {
  /** @param {number} at */
  const x = (at) => 40 + (320 * (at + 0.5)) / periods.length;
  /** @param {number} ratio */
  const y = (ratio) => Math.min(Math.max(75 - 60 * Math.log2(Math.max(ratio, 1e-3)), 4), 146);
  return svg("svg", { class: "trend", viewBox: "0 0 360 166", role: "img", "aria-label": "Misses against those expected, over time" },
    [0.5, 1, 2].flatMap((ratio) => [
      svg("path", { class: ratio === 1 ? "rule even" : "rule", d: `M40 ${y(ratio)}h320` }),
      svg("text", { x: 34, y: y(ratio) + 4, "text-anchor": "end" }, `${ratio}×`)]),
    svg("path", { class: "series faint", d: polyline(periods.map((period, at) => [x(at), y(period.ratio)])) }),
    periods.flatMap((period, at) => [
      svg("path", { class: "series", d: `M${x(at)} ${y(period.low)}V${y(period.high)}` }),
      svg("circle", { class: "point", cx: x(at), cy: y(period.ratio), r: 4 })]),
    svg("text", { x: 40, y: 162 }, dateText(periods[0].from)),
    svg("text", { x: 360, y: 162, "text-anchor": "end" }, dateText(periods[periods.length - 1].to)));
}
