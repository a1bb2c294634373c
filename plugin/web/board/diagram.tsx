// A board's drawing, in hundredths of a square.

import { FILES, isWhite, PIECE_NAMES, type Pieces, SQUARES } from "../model/position";
import type { Arrow, Scene } from "../model/scene";
import { Badge } from "./badge";
import { idOf } from "./piece-sets";

function cornerOf(square: string, flipped: boolean) {
  const [x, y] = [FILES.indexOf(square[0]), 8 - Number(square[1])];
  return flipped ? { x: 100 * (7 - x), y: 100 * (7 - y) } : { x: 100 * x, y: 100 * y };
}

const isDark = (square: string) => (FILES.indexOf(square[0]) + Number(square[1])) % 2 === 1;
const DARK_SQUARES = SQUARES.filter(isDark)
  .map((square) => cornerOf(square, false))
  .map(({ x, y }) => `M${x} ${y}h100v100h-100z`)
  .join("");

/** From the top left, row by row. */
export function squaresInView(flipped: boolean) {
  return flipped ? [...SQUARES].reverse() : SQUARES;
}

export function pieceText(piece: string) {
  return `${isWhite(piece) ? "white" : "black"} ${PIECE_NAMES[piece.toLowerCase()]}`;
}

export function positionText(pieces: Pieces) {
  return [...pieces].map(([square, piece]) => `${pieceText(piece)} ${square}`).join(", ") || "An empty board";
}

function ArrowShape({ arrow, flipped }: { arrow: Arrow; flipped: boolean }) {
  const [from, to] = [cornerOf(arrow.from, flipped), cornerOf(arrow.to, flipped)];
  if (arrow.from === arrow.to)
    return <circle class={`arrow circled ${arrow.kind}`} cx={to.x + 50} cy={to.y + 50} r="45" />;
  const tip = Math.hypot(to.x - from.x, to.y - from.y) - 8;
  const angle = (180 * Math.atan2(to.y - from.y, to.x - from.x)) / Math.PI;
  return (
    <g class={`arrow ${arrow.kind}`} transform={`translate(${from.x + 50} ${from.y + 50}) rotate(${angle})`}>
      <line x1={tip - 35} x2="24" />
      <path d={`M${tip} 0l-36 23v-46z`} />
    </g>
  );
}

export function UnderPieces({ scene: { flipped, last, selected, check, premove } }: { scene: Scene }) {
  const squares = squaresInView(flipped);
  const at = (square: string) => cornerOf(square, flipped);
  const coordinate = (square: string, text: string, right: number, down: number) => (
    <text class={isDark(square) ? "coordinate on-dark" : "coordinate"} x={at(square).x + right} y={at(square).y + down}>
      {text}
    </text>
  );
  return (
    <>
      <rect class="light" width="800" height="800" />
      <path class="dark" d={DARK_SQUARES} />
      {squares
        .filter((square) => last?.uci.includes(square) || square === selected)
        .map((square) => (
          <rect class={square === selected ? "selected" : "last"} width="100" height="100" {...at(square)} />
        ))}
      {squares
        .filter((square) => premove?.uci.includes(square))
        .map((square) => (
          <rect class="premove" width="100" height="100" {...at(square)} />
        ))}
      {check && <circle class="check" cx={at(check).x + 50} cy={at(check).y + 50} r="44" />}
      {squares.slice(56).map((square) => coordinate(square, square[0], 87, 95))}
      {squares.filter((_, place) => place % 8 === 0).map((square) => coordinate(square, square[1], 4, 17))}
    </>
  );
}

export function OverPieces({
  scene: { pieces, flipped, arrows = [], badge },
  targets = [],
}: {
  scene: Scene;
  targets?: string[];
}) {
  const at = (square: string) => cornerOf(square, flipped);
  const isFirst = (arrow: Arrow) => arrows.find(({ from, to }) => from === arrow.from && to === arrow.to) === arrow;
  return (
    <>
      {targets.map((square) => (
        <circle
          class={pieces.has(square) ? "target ring" : "target"}
          cx={at(square).x + 50}
          cy={at(square).y + 50}
          r={pieces.has(square) ? 45 : 15}
        />
      ))}
      {arrows.filter(isFirst).map((arrow) => (
        <ArrowShape arrow={arrow} flipped={flipped} />
      ))}
      {badge && (
        <Badge
          mark={badge.mark}
          x={Math.min(at(badge.square).x + 72, 760)}
          y={Math.max(at(badge.square).y - 12, 0)}
          width={40}
          height={40}
        />
      )}
    </>
  );
}

/** A still picture, for lists and for print. */
export function Diagram({ scene }: { scene: Scene }) {
  return (
    <svg class="diagram" viewBox="0 0 800 800" role="img" aria-label={positionText(scene.pieces)}>
      <UnderPieces scene={scene} />
      {[...scene.pieces].map(([square, piece]) => (
        <use href={`#${idOf(piece)}`} {...cornerOf(square, scene.flipped)} />
      ))}
      <OverPieces scene={scene} />
    </svg>
  );
}
