// The charts of a player's figures.

import { dateText } from "../model/words";

export function polyline(points: number[][]) {
  return points.map(([x, y], at) => `${at === 0 ? "M" : "L"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
}

export function Rule({
  y,
  from,
  to,
  text,
  isEven,
}: {
  y: number;
  from: number;
  to: number;
  text: string;
  isEven?: boolean;
}) {
  return (
    <>
      <path class={isEven ? "rule even" : "rule"} d={`M${from} ${y}H${to}`} />
      <text x={from - 6} y={y + 4} text-anchor="end">
        {text}
      </text>
    </>
  );
}

function Span({ from, to, right, y }: { from: string; to: string; right: number; y: number }) {
  return (
    <>
      <text x="40" y={y}>
        {dateText(from)}
      </text>
      <text x={right} y={y} text-anchor="end">
        {dateText(to)}
      </text>
    </>
  );
}

export function RatioBar({ tally }: { tally: Tally }) {
  // From a quarter as often to four times as often.
  const x = (ratio: number) => 5 + 130 * Math.min(Math.max(0.5 + Math.log2(Math.max(ratio, 1e-3)) / 4, 0), 1);
  return (
    <svg class="ratio" viewBox="0 0 140 22" aria-hidden="true">
      <path class="rule even" d="M70 0v22" />
      <path class="series" d={`M${x(tally.low)} 11H${x(tally.high)}`} />
      <circle class="point" cx={x(tally.ratio)} cy="11" r="4" />
    </svg>
  );
}

export function TrendChart({ periods }: { periods: Period[] }) {
  const x = (at: number) => 40 + (320 * (at + 0.5)) / periods.length;
  const y = (ratio: number) => Math.min(Math.max(75 - 60 * Math.log2(Math.max(ratio, 1e-3)), 4), 146);
  return (
    <svg class="trend" viewBox="0 0 360 166" role="img" aria-label="Misses against those expected, over time">
      {[0.5, 1, 2].map((ratio) => (
        <Rule y={y(ratio)} from={40} to={360} text={`${ratio}×`} isEven={ratio === 1} />
      ))}
      <path class="series faint" d={polyline(periods.map((period, at) => [x(at), y(period.ratio)]))} />
      {periods.map((period, at) => (
        <>
          <path class="series" d={`M${x(at)} ${y(period.low)}V${y(period.high)}`} />
          <circle class="point" cx={x(at)} cy={y(period.ratio)} r="4" />
        </>
      ))}
      <Span from={periods[0].from} to={periods[periods.length - 1].to} right={360} y={162} />
    </svg>
  );
}

/** Oldest first. */
export function RatingChart({ games }: { games: { date: string; rating: number }[] }) {
  const ratings = games.map(({ rating }) => rating);
  const floor = 50 * Math.floor(Math.min(...ratings) / 50);
  const ceiling = floor + 100 * Math.ceil((Math.max(...ratings) + 1 - floor) / 100);
  const y = (rating: number) => 8 + (140 * (ceiling - rating)) / (ceiling - floor);
  return (
    <svg viewBox="0 0 480 170" role="img" aria-label={`Rating, from ${ratings[0]} to ${ratings.at(-1)}`}>
      {[floor, (floor + ceiling) / 2, ceiling].map((rating) => (
        <Rule y={y(rating)} from={40} to={480} text={String(rating)} />
      ))}
      <path
        class="series"
        d={polyline(ratings.map((rating, at) => [44 + (430 * at) / (games.length - 1), y(rating)]))}
      />
      <Span from={games[0].date} to={games[games.length - 1].date} right={480} y={166} />
    </svg>
  );
}

/** Each game's accuracy, oldest first, and the mean of the last `span` games. */
export function AccuracyChart({ games, span }: { games: { date: string; accuracy: number }[]; span: number }) {
  const floor = Math.min(60, 10 * Math.floor(Math.min(...games.map(({ accuracy }) => accuracy)) / 10));
  const x = (at: number) => 44 + (430 * at) / (games.length - 1);
  const y = (accuracy: number) => 8 + (140 * (100 - accuracy)) / (100 - floor);
  const means = games
    .map((_, at) => games.slice(Math.max(at + 1 - span, 0), at + 1))
    .map((some) => some.reduce((sum, game) => sum + game.accuracy, 0) / some.length);
  return (
    <svg viewBox="0 0 480 170" role="img" aria-label="Accuracy, game by game">
      {[floor, (floor + 100) / 2, 100].map((accuracy) => (
        <Rule y={y(accuracy)} from={40} to={480} text={`${accuracy}%`} />
      ))}
      {games.map(({ accuracy }, at) => (
        <circle class="point faint" cx={x(at)} cy={y(accuracy)} r="2.5" />
      ))}
      <path class="series" d={polyline(means.map((mean, at) => [x(at), y(mean)]).slice(span - 1))} />
      <Span from={games[0].date} to={games[games.length - 1].date} right={480} y={166} />
    </svg>
  );
}
