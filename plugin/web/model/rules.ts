// The legal moves. chess.js knows no Chess960, so castling is worked out here, for both kinds of chess.

import { Chess, type Square } from "chess.js";
import { castlingRooks, FILES, isWhite, kingOf, piecesOf, placementOf, fenAfter, turnAfter } from "./position";

function withoutCastling(fen: string) {
  const [placement, turn, , passed = "-"] = fen.split(" ");
  return new Chess(`${placement} ${turn} - ${passed} 0 1`, { skipValidation: true });
}

function squaresFrom(first: string, last: string) {
  const [low, high] = [FILES.indexOf(first[0]), FILES.indexOf(last[0])].sort();
  return [...FILES.slice(low, high + 1)].map((file) => file + first[1]);
}

function castlings(fen: string): Step[] {
  const pieces = piecesOf(fen);
  const { white } = turnAfter(fen);
  const king = kingOf(pieces, white) ?? "";
  const own = castlingRooks(fen).filter((rook) => isWhite(pieces.get(rook) ?? "") === white);
  return own.flatMap((rook) => {
    const isShort = rook > king;
    const [kingTo, rookTo] = [...(isShort ? "gf" : "cd")].map((file) => file + king[1]);
    const others = new Map([...pieces].filter(([square]) => square !== king && square !== rook));
    const kingsWay = squaresFrom(king, kingTo);
    if ([...kingsWay, ...squaresFrom(rook, rookTo)].some((square) => others.has(square))) return [];
    const board = withoutCastling(`${placementOf(others)} w`);
    if (kingsWay.some((square) => board.isAttacked(square as Square, white ? "b" : "w"))) return [];
    const uci = king + (king[0] === "e" && "ah".includes(rook[0]) ? kingTo : rook);
    const after = withoutCastling(fenAfter(fen, uci));
    const check = after.isCheckmate() ? "#" : after.inCheck() ? "+" : "";
    return [{ uci, san: (isShort ? "O-O" : "O-O-O") + check }];
  });
}

export function legalMoves(fen: string): Step[] {
  const moves = withoutCastling(fen).moves({ verbose: true });
  return [...moves.map(({ san, lan }) => ({ san, uci: lan })), ...castlings(fen)];
}

export function isInCheck(fen: string) {
  return withoutCastling(fen).inCheck();
}

/** As far as they are legal. */
export function stepsOf(fen: string, sans: string[]) {
  const steps: Step[] = [];
  for (const san of sans) {
    const step = legalMoves(fen).find((move) => move.san === san);
    if (!step) break;
    steps.push(step);
    fen = fenAfter(fen, step.uci);
  }
  return steps;
}
