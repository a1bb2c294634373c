// Just enough chess to show moves that are known to be legal.

export const FILES = "abcdefgh";

/** @param {string} fen */
export function piecesOf(fen) {
  /** @type {Pieces} */
  const pieces = new Map();
  fen.split(" ")[0].split("/").forEach((row, fromTop) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].forEach((piece, file) => {
      if (piece !== " ") pieces.set(FILES[file] + (8 - fromTop), piece);
    });
  });
  return pieces;
}

/** @param {string} piece */
export function isWhite(piece) {
  return piece < "a";
}

/**
 * Where the moving piece lands, which for castling is not the square that the move names.
 * @param {Pieces} pieces
 * @param {string} uci
 */
export function landingSquare(pieces, uci) {
  const mover = pieces.get(uci.slice(0, 2)) ?? "";
  const target = pieces.get(uci.slice(2, 4));
  if (!target || isWhite(target) !== isWhite(mover)) return uci.slice(2, 4);
  return (uci[2] > uci[0] ? "g" : "c") + uci[1];
}

/**
 * @param {Pieces} before
 * @param {string} uci
 */
export function played(before, uci) {
  const pieces = new Map(before);
  const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
  const mover = before.get(from);
  if (!mover) return pieces; // a null move
  const target = before.get(to);
  pieces.delete(from);
  pieces.delete(to);
  if (target && isWhite(target) === isWhite(mover)) pieces.set((to > from ? "f" : "d") + from[1], target);
  if (!target && mover.toLowerCase() === "p") pieces.delete(to[0] + from[1]); // en passant
  const promoted = isWhite(mover) ? uci[4]?.toUpperCase() : uci[4];
  return pieces.set(landingSquare(before, uci), promoted ?? mover);
}

/**
 * Who is to move so many plies after a FEN, and that move's number, as in "12." or "12…".
 * @param {string} fen
 * @param {number} plies
 */
export function turnAfter(fen, plies = 0) {
  const fields = fen.split(" ");
  const half = plies + (fields[1] === "b" ? 1 : 0);
  const white = half % 2 === 0;
  return { white, side: white ? "White" : "Black", number: `${Number(fields[5]) + Math.floor(half / 2)}${white ? "." : "…"}` };
}

/**
 * @param {string} fen
 * @param {string[]} moves In SAN.
 */
export function numbered(fen, moves) {
  return moves.map((san, ply) => {
    const turn = turnAfter(fen, ply);
    return turn.white || ply === 0 ? `${turn.number} ${san}` : san;
  }).join(" ");
}
