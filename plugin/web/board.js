import { fill, html, svg } from "./dom.js";
import { FILES, isWhite, landingSquare } from "./position.js";

/** @type {Record<string, string>} */
export const PIECE_NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/**
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {boolean} flipped
 * @property {string} [last] The move that led here.
 * @property {Arrow[]} [arrows]
 * @property {string | null} [selected]
 * @property {string[]} [targets]
 */

/**
 * The square's corner, in hundredths of a square.
 * @param {string} square
 * @param {boolean} flipped
 */
function cornerOf(square, flipped) {
  const [x, y] = [FILES.indexOf(square[0]), 8 - Number(square[1])];
  return flipped ? { x: 100 * (7 - x), y: 100 * (7 - y) } : { x: 100 * x, y: 100 * y };
}

/**
 * From the top left, row by row.
 * @param {boolean} flipped
 */
function squaresInView(flipped) {
  const squares = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));
  return flipped ? squares.reverse() : squares;
}

/**
 * @param {string} piece
 * @param {{x: number, y: number}} corner
 */
export function pieceShape(piece, corner = { x: 0, y: 0 }) {
  const kind = isWhite(piece) ? "piece white" : "piece black";
  return svg("use", { href: `#piece-${piece.toLowerCase()}`, class: kind, width: 100, height: 100, ...corner });
}

/**
 * Each kind has a line of its own, so that none is told by colour alone.
 * @param {Arrow["kind"]} kind
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
export function arrowShape(kind, from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (180 * Math.atan2(to.y - from.y, to.x - from.x)) / Math.PI;
  const [half, head] = kind === "best" ? [25, 42] : [17, 32];
  const tip = length - 8;
  return svg("g", { class: `arrow ${kind}`, transform: `translate(${from.x + 50} ${from.y + 50}) rotate(${angle})` },
    svg("line", { x1: tip - head + 1, x2: 22 }),
    svg("path", { d: `M${tip} 0l${-head} ${half}v${-2 * half}z` }));
}

/** @param {string} piece */
function pieceText(piece) {
  return `${isWhite(piece) ? "white" : "black"} ${PIECE_NAMES[piece.toLowerCase()]}`;
}

/** @param {Scene} scene */
export function diagram({ pieces, flipped, last = "", arrows = [], selected, targets = [] }) {
  /** @param {string} square */
  const at = (square) => cornerOf(square, flipped);
  const squares = squaresInView(flipped);
  const dark = squares.filter((square) => (at(square).x + at(square).y) % 200 !== 0);
  const marked = squares.filter((square) => last.includes(square) || square === selected);
  const description = [...pieces].map(([square, piece]) => `${pieceText(piece)} ${square}`).join(", ");
  return svg("svg", { class: "diagram", viewBox: "0 0 800 800", role: "img", "aria-label": description },
    svg("rect", { class: "light", width: 800, height: 800 }),
    svg("path", { class: "dark", d: dark.map((square) => `M${at(square).x} ${at(square).y}h100v100h-100z`).join("") }),
    marked.map((square) => svg("rect", { class: square === selected ? "selected" : "last", "data-square": square, width: 100, height: 100, ...at(square) })),
    squares.slice(56).map((square) => svg("text", { x: at(square).x + 86, y: 795 }, square[0])),
    squares.filter((_, place) => place % 8 === 0).map((square) => svg("text", { x: 4, y: at(square).y + 19 }, square[1])),
    [...pieces].map(([square, piece]) => pieceShape(piece, at(square))),
    targets.map((square) => svg("circle", { class: pieces.has(square) ? "target ring" : "target", cx: at(square).x + 50, cy: at(square).y + 50, r: pieces.has(square) ? 45 : 15 })),
    arrows.filter(({ uci }) => pieces.has(uci.slice(0, 2))).map(({ uci, kind }) => {
      const landing = landingSquare(pieces, uci);
      return arrowShape(kind, at(uci.slice(0, 2)), at(landing === uci.slice(0, 2) ? uci.slice(2, 4) : landing));
    }));
}

/**
 * A board to move on: by two clicks, by dragging, or with the arrow keys and Enter.
 * @param {Scene} scene
 * @param {string[]} legal In UCI.
 * @param {(moves: string[]) => void} onMove Given several for a promotion.
 */
export function playableBoard(scene, legal, onMove) {
  const picture = html("div");
  const squares = squaresInView(scene.flipped);
  /** @type {string | null} */
  let selected = null;
  const options = () => legal.filter((uci) => uci.slice(0, 2) === selected);
  const draw = () => fill(picture, {}, diagram({ ...scene, selected, targets: [...new Set(options().map((uci) => landingSquare(scene.pieces, uci)))] }));

  /** @param {string} square */
  function touch(square) {
    const exact = options().filter((uci) => uci.slice(2, 4) === square);
    const moves = exact.length > 0 ? exact : options().filter((uci) => square !== selected && landingSquare(scene.pieces, uci) === square);
    selected = moves.length === 0 && legal.some((uci) => uci.startsWith(square)) ? square : null;
    draw();
    if (moves.length > 0) onMove(moves);
  }

  const cells = squares.map((square, place) => {
    const piece = scene.pieces.get(square);
    return html("button", {
      type: "button", "data-square": square, tabindex: place === 36 ? 0 : -1, "aria-label": piece ? `${square}, ${pieceText(piece)}` : square,
      onpointerdown: () => touch(square),
      // A click from the keyboard has no pointer.
      onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && touch(square),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        const next = cells[place + ({ ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key] ?? 64)];
        if (!next) return;
        event.preventDefault();
        cells.forEach((cell) => (cell.tabIndex = cell === next ? 0 : -1));
        next.focus();
      },
    });
  });

  /** @param {PointerEvent} event */
  function drop(event) {
    const square = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-square");
    if (square && selected && square !== selected) touch(square);
  }

  draw();
  return html("div", { class: "playable" }, picture, html("div", { class: "cells", role: "group", "aria-label": "Board", onpointerup: drop }, cells));
}
