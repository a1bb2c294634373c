// A board's drawing, in hundredths of a square.

import { svg } from "../dom";
import { FILES, isWhite, landingSquare } from "./position";

export const PIECE_NAMES: Record<string, string> = {
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
};

export interface Scene {
  pieces: Pieces;
  flipped: boolean;
  /** The move that led here. */
  last?: string;
  arrows?: Arrow[];
  selected?: string;
  targets?: string[];
}

interface Point {
  x: number;
  y: number;
}

function cornerOf(square: string, flipped: boolean): Point {
  const [x, y] = [FILES.indexOf(square[0]), 8 - Number(square[1])];
  return flipped ? { x: 100 * (7 - x), y: 100 * (7 - y) } : { x: 100 * x, y: 100 * y };
}

/** From the top left, row by row. */
export function squaresInView(flipped: boolean) {
  const squares = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));
  return flipped ? squares.reverse() : squares;
}

export function pieceShape(piece: string, corner: Point = { x: 0, y: 0 }) {
  return svg("use", {
    href: `#piece-${piece.toLowerCase()}`,
    class: isWhite(piece) ? "white-piece" : "black-piece",
    width: 100,
    height: 100,
    ...corner,
  });
}

/** Each kind has a line of its own, so that none is told by colour alone. */
export function arrowShape(kind: Arrow["kind"], from: Point, to: Point) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (180 * Math.atan2(to.y - from.y, to.x - from.x)) / Math.PI;
  const [half, head] = kind === "best" ? [25, 42] : [17, 32];
  const tip = length - 8;
  return svg(
    "g",
    { class: `arrow ${kind}`, transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})` },
    svg("line", { x1: tip - head + 1, x2: 22 }),
    svg("path", { d: `M${tip} 0l${-head} ${half}v${-2 * half}z` }),
  );
}

export function pieceText(piece: string) {
  return `${isWhite(piece) ? "white" : "black"} ${PIECE_NAMES[piece.toLowerCase()]}`;
}

export function positionText(pieces: Pieces) {
  return [...pieces].map(([square, piece]) => `${pieceText(piece)} ${square}`).join(", ");
}

export function marksUnderPieces({ flipped, last = "", selected }: Scene) {
  const squares = squaresInView(flipped);
  const at = (square: string) => cornerOf(square, flipped);
  const marked = squares.filter((square) => last.includes(square) || square === selected);
  return [
    ...marked.map((square) =>
      svg("rect", { class: square === selected ? "selected" : "last", width: 100, height: 100, ...at(square) }),
    ),
    ...squares.slice(56).map((square) => svg("text", { class: "coordinate", x: at(square).x + 86, y: 795 }, square[0])),
    ...squares
      .filter((_, place) => place % 8 === 0)
      .map((square) => svg("text", { class: "coordinate", x: 4, y: at(square).y + 19 }, square[1])),
  ];
}

export function marksOverPieces({ pieces, flipped, arrows = [], targets = [] }: Scene) {
  const at = (square: string) => cornerOf(square, flipped);
  return [
    ...targets.map((square) =>
      svg("circle", {
        class: pieces.has(square) ? "target ring" : "target",
        cx: at(square).x + 50,
        cy: at(square).y + 50,
        r: pieces.has(square) ? 45 : 15,
      }),
    ),
    ...arrows
      .filter(({ uci }) => pieces.has(uci.slice(0, 2)))
      .map(({ uci, kind }) => {
        const landing = landingSquare(pieces, uci);
        return arrowShape(kind, at(uci.slice(0, 2)), at(landing === uci.slice(0, 2) ? uci.slice(2, 4) : landing));
      }),
  ];
}

/** A still picture, for lists and for print. */
export function diagram(scene: Scene) {
  const dark = squaresInView(false)
    .map((square) => cornerOf(square, false))
    .filter(({ x, y }) => (x + y) % 200 !== 0);
  return svg(
    "svg",
    { class: "diagram", viewBox: "0 0 800 800", role: "img", "aria-label": positionText(scene.pieces) },
    svg("rect", { class: "light", width: 800, height: 800 }),
    svg("path", { class: "dark", d: dark.map(({ x, y }) => `M${x} ${y}h100v100h-100z`).join("") }),
    marksUnderPieces(scene),
    [...scene.pieces].map(([square, piece]) => pieceShape(piece, cornerOf(square, scene.flipped))),
    marksOverPieces(scene),
  );
}
