// Just enough chess to show moves that are known to be legal.

export const FILES = "abcdefgh";
export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export function piecesOf(fen: string) {
  const pieces: Pieces = new Map();
  fen
    .split(" ")[0]
    .split("/")
    .forEach((row, fromTop) => {
      [...row.replace(/\d/g, (gap) => " ".repeat(Number(gap)))].forEach((piece, file) => {
        if (piece !== " ") pieces.set(FILES[file] + (8 - fromTop), piece);
      });
    });
  return pieces;
}

/** The first field of a FEN. */
export function placementOf(pieces: Pieces) {
  const rows = [..."87654321"].map((rank) => [...FILES].map((file) => pieces.get(file + rank) ?? " ").join(""));
  return rows.join("/").replace(/ +/g, (gap) => String(gap.length));
}

export function isWhite(piece: string) {
  return piece < "a";
}

/** Where the moving piece lands, which for castling in Chess960 is not the square that the move names. */
export function landingSquare(pieces: Pieces, uci: string) {
  const mover = pieces.get(uci.slice(0, 2)) ?? "";
  const target = pieces.get(uci.slice(2, 4));
  if (!target || isWhite(target) !== isWhite(mover)) return uci.slice(2, 4);
  return (uci[2] > uci[0] ? "g" : "c") + uci[1];
}

/** Where the rook stands, if the move castles. In Chess960 the move names that square. */
export function castlingRook(pieces: Pieces, uci: string) {
  const mover = pieces.get(uci.slice(0, 2)) ?? "";
  const target = pieces.get(uci.slice(2, 4));
  if (mover.toLowerCase() !== "k") return undefined;
  if (target && isWhite(target) === isWhite(mover)) return uci.slice(2, 4);
  return Math.abs(FILES.indexOf(uci[2]) - FILES.indexOf(uci[0])) === 2
    ? (uci[2] === "g" ? "h" : "a") + uci[1]
    : undefined;
}

function played(before: Pieces, uci: string) {
  const pieces = new Map(before);
  const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
  const mover = before.get(from);
  if (!mover) return pieces; // a null move
  const target = before.get(to);
  pieces.delete(from);
  pieces.delete(to);
  const rookFrom = castlingRook(before, uci);
  if (rookFrom) {
    pieces.delete(rookFrom);
    pieces.set((to > from ? "f" : "d") + from[1], isWhite(mover) ? "R" : "r");
  }
  if (!target && mover.toLowerCase() === "p") pieces.delete(to[0] + from[1]); // en passant
  const promoted = isWhite(mover) ? uci[4]?.toUpperCase() : uci[4];
  return pieces.set(landingSquare(before, uci), promoted ?? mover);
}

export function piecesAfter(fen: string, moves: Step[]) {
  return moves.reduce((pieces, { uci }) => played(pieces, uci), piecesOf(fen));
}

/** Who is to move so many plies after a FEN, and that move's number, as in "12." or "12…". */
export function turnAfter(fen: string, plies = 0) {
  const fields = fen.split(" ");
  const half = plies + (fields[1] === "b" ? 1 : 0);
  const white = half % 2 === 0;
  return {
    white,
    side: white ? "White" : "Black",
    number: `${Number(fields[5]) + Math.floor(half / 2)}${white ? "." : "…"}`,
  };
}

/** @param moves In SAN. */
export function numbered(fen: string, moves: string[]) {
  return moves
    .map((san, ply) => {
      const turn = turnAfter(fen, ply);
      return turn.white || ply === 0 ? `${turn.number} ${san}` : san;
    })
    .join(" ");
}
