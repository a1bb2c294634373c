// The legal moves. chess.js knows no Chess960, so castling is worked out here, for both kinds of chess.

import { Chess, type Square } from "chess.js";
import { castlingRooks, FILES, isWhite, kingOf, piecesOf, placementOf, SQUARES, fenAfter, turnAfter } from "./position";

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

/** All that a side's pieces might do after the other's move, which may clear any square. */
export function premoves(fen: string, white: boolean): Step[] {
  const castles = castlingRooks(fen).length > 0;
  const own = [...piecesOf(fen)].filter(([, piece]) => isWhite(piece) === white);
  return own.flatMap(([from, piece]) =>
    SQUARES.filter((to) => {
      const files = Math.abs(FILES.indexOf(to[0]) - FILES.indexOf(from[0]));
      const ahead = (Number(to[1]) - Number(from[1])) * (white ? 1 : -1);
      const ranks = Math.abs(ahead);
      const [isStraight, isSlant] = [files * ranks === 0, files === ranks];
      const reaches: Record<string, boolean> = {
        p: (ahead === 1 && files <= 1) || (ahead === 2 && files === 0 && from[1] === (white ? "2" : "7")),
        n: files * ranks === 2,
        b: isSlant,
        r: isStraight,
        q: isSlant || isStraight,
        k: Math.max(files, ranks) === 1 || (castles && ranks === 0 && files === 2),
      };
      return to !== from && reaches[piece.toLowerCase()];
    }).map((to) => ({ san: "", uci: from + to })),
  );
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
