// What a board shows.

import type { Mark } from "./marks";
import { kingOf, landingSquare, type Pieces, piecesOf, turnAfter } from "./position";

/** From a square to itself it is a ring. The capitals are the user's colours, as in PGN. */
export interface Arrow {
  from: string;
  to: string;
  kind: "best" | "played" | "tempting" | "threat" | "engine" | "G" | "R" | "Y" | "B";
}

export interface Scene {
  pieces: Pieces;
  flipped: boolean;
  /** The move that led here. */
  last?: Step;
  check?: string;
  arrows?: Arrow[];
  selected?: string;
  premove?: Step;
  badge?: { square: string; mark: Mark };
}

export function sceneOf(fen: string, flipped: boolean, last?: Step): Scene {
  const pieces = piecesOf(fen);
  const check = /[+#]$/.test(last?.san ?? "") ? kingOf(pieces, turnAfter(fen).white) : undefined;
  return { pieces, flipped, last, check };
}

/** @param fen Before the move. */
export function arrowOf(fen: string, uci: string, kind: Arrow["kind"]): Arrow {
  const [from, landing] = [uci.slice(0, 2), landingSquare(piecesOf(fen), uci)];
  return { from, to: landing === from ? uci.slice(2, 4) : landing, kind };
}

/** @param drawing As in PGN: Rd5, Ge2e4. */
export function drawnArrow(drawing: string): Arrow {
  return { from: drawing.slice(1, 3), to: drawing.slice(-2), kind: drawing[0] as Arrow["kind"] };
}
