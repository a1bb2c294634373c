// Positions, and moves that are known to be legal.

/** Piece letters as in FEN, by square names. */
export type Pieces = Map<string, string>;

export const FILES = "abcdefgh";
/** From the top left, row by row, as White sees them. */
export const SQUARES = [..."87654321"].flatMap((rank) => [...FILES].map((file) => file + rank));
export const PIECE_NAMES: Record<string, string> = {
  p: "pawn",
  n: "knight",
  b: "bishop",
  r: "rook",
  q: "queen",
  k: "king",
};
/** The null move, in UCI. */
export const PASS = "0000";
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

export function kingOf(pieces: Pieces, white: boolean) {
  return [...pieces].find(([, piece]) => piece === (white ? "K" : "k"))?.[0];
}

/** Where the rook stands that a letter of a FEN's third field means: the outermost, or the one on that file. */
function rookOfRight(pieces: Pieces, right: string) {
  const [rook, rank] = isWhite(right) ? "R1" : "r8";
  const rooks = [...FILES].map((file) => file + rank).filter((square) => pieces.get(square) === rook);
  const letter = right.toLowerCase();
  return letter === "k" ? rooks.at(-1) : letter === "q" ? rooks[0] : rooks.find(([file]) => file === letter);
}

/** Those that may still castle. */
export function castlingRooks(fen: string) {
  const pieces = piecesOf(fen);
  return [...fen.split(" ")[2]].flatMap((right) => rookOfRight(pieces, right) ?? []);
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

export function fenAfter(fen: string, uci: string) {
  const [, turn, rights, , clock, number] = fen.split(" ");
  const [from, to] = [uci.slice(0, 2), uci.slice(2, 4)];
  const before = piecesOf(fen);
  const after = played(before, uci);
  const mover = before.get(from)?.toLowerCase();
  const keptRights = [...rights].flatMap((right) => {
    const rook = rookOfRight(before, right);
    if (!rook || rook === from || rook === to || (mover === "k" && isWhite(right) === (turn === "w"))) return [];
    // In Chess960 another rook may have become the outermost.
    return rookOfRight(after, right) === rook ? right : isWhite(right) ? rook[0].toUpperCase() : rook[0];
  });
  const isDoubleStep = mover === "p" && Math.abs(Number(to[1]) - Number(from[1])) === 2;
  return [
    placementOf(after),
    turn === "w" ? "b" : "w",
    keptRights.join("") || "-",
    isDoubleStep ? from[0] + (turn === "w" ? 3 : 6) : "-",
    mover === "p" || after.size < before.size ? 0 : Number(clock) + 1,
    Number(number) + Number(turn === "b"),
  ].join(" ");
}

export function fenAfterAll(fen: string, moves: Step[]) {
  return moves.reduce((before, { uci }) => fenAfter(before, uci), fen);
}

/** The opponent's pieces of which a side has more, and its lead in pawns. */
export function surplusOf(fen: string, white: boolean) {
  const count = (piece: string) => fen.split(" ")[0].split(piece).length - 1;
  const taken: string[] = [];
  let points = 0;
  for (const [role, value] of Object.entries({ p: 1, n: 3, b: 3, r: 5, q: 9 })) {
    const [own, theirs] = white ? [role.toUpperCase(), role] : [role, role.toUpperCase()];
    const lead = count(own) - count(theirs);
    taken.push(...theirs.repeat(Math.max(lead, 0)));
    points += lead * value;
  }
  return { taken, points };
}

/** Who is to move so many plies after a FEN, and that move's number, as in "12." or "12…". */
export function turnAfter(fen: string, plies = 0) {
  const fields = fen.split(" ");
  const half = plies + (fields[1] === "b" ? 1 : 0);
  const white = Math.abs(half) % 2 === 0;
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
