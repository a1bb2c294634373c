// A game from left to right: White's chances above, and the time spent on each move below.

import { useMemo } from "preact/hooks";
import type { Analysis } from "../../model/analysis";
import { durationText, winPercent } from "../../model/score";
import { polyline } from "../charts";

/** Both are a hundred units high, and one unit wide for each position. */
function chances(analysis: Analysis) {
  const nodes = [analysis.root.value, ...analysis.mainLine];
  const points = nodes.map((node) => [node.ply + 0.5, 100 - winPercent(analysis.scoreOf(node) ?? {})]);
  const edge = [[0, points[0][1]], ...points, [nodes.length, points[points.length - 1][1]]];
  return (
    <div class="graph chances" role="img" aria-label="White's chance to win, move by move">
      <svg viewBox={`0 0 ${nodes.length} 100`} preserveAspectRatio="none">
        <path class="white-share" d={polyline([[0, 100], ...edge, [nodes.length, 100]])} />
        <path class="rule" d={`M0 50H${nodes.length}`} />
      </svg>
      {nodes.map((node, at) => {
        const mark = analysis.markOf(node);
        const place = {
          left: `${(100 * points[at][0]) / nodes.length}%`,
          top: `${Math.min(Math.max(points[at][1], 8), 92)}%`,
        };
        return (
          mark && ["hard", "miss", "mistake", "blunder"].includes(mark) && <span class={`dot ${mark}`} style={place} />
        );
      })}
    </div>
  );
}

function times(analysis: Analysis, moves: ReviewedMove[]) {
  const longest = Math.max(...moves.map(({ seconds, usual_seconds }) => Math.max(seconds ?? 0, usual_seconds ?? 0)));
  if (!moves.some(({ seconds }) => seconds)) return null;
  const nodes = analysis.mainLine;
  // The root keeps quick moves in sight beside one long think.
  const y = (seconds: number, at: number) => 50 + (nodes[at].turn.white ? -48 : 48) * Math.sqrt(seconds / longest);
  const bars = (white: boolean) =>
    moves
      .map(({ seconds }, at) =>
        seconds && nodes[at].turn.white === white ? `M${at + 0.75} 50V${y(seconds, at)}h1.5V50z` : "",
      )
      .join("");
  const usual = (white: boolean) =>
    polyline(
      moves.flatMap(({ usual_seconds: seconds }, at) =>
        seconds != null && nodes[at].turn.white === white ? [[at + 1.5, y(seconds, at)]] : [],
      ),
    );
  return (
    <div class="graph times" role="img" aria-label="The time spent on each move, beside the usual time">
      <svg viewBox={`0 0 ${moves.length + 1} 100`} preserveAspectRatio="none">
        <path class="of-white" d={bars(true)} />
        <path class="of-black" d={bars(false)} />
        <path class="usual" d={usual(true) + usual(false)} />
      </svg>
      <span class="longest">up to {durationText(longest)}</span>
    </div>
  );
}

export function Graphs({ analysis, review }: { analysis: Analysis; review: Review }) {
  const [above, below] = useMemo(() => [chances(analysis), times(analysis, review.moves)], []);
  const positions = review.moves.length + 1;
  function point(event: PointerEvent) {
    if (event.buttons !== 1) return;
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    analysis.goTo(Math.floor(((event.clientX - box.left) / box.width) * positions));
  }
  return (
    <figure class="graphs">
      <div onPointerDown={point} onPointerMove={point}>
        {above}
        {below}
        <span class="cursor" style={{ left: `${(100 * (analysis.lastOfGame.ply + 0.5)) / positions}%` }} />
      </div>
      {below && <figcaption>Bars: the time spent, White's above and Black's below. Line: the usual time.</figcaption>}
    </figure>
  );
}
