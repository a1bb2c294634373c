// A position that is being set up.

import { computed, signal } from "@preact/signals";
import { FILES, piecesOf, placementOf, SQUARES } from "./position";

/** Each right to castle, with the king and the rook that it needs. */
const CASTLINGS = { K: "e1K h1R", Q: "e1K a1R", k: "e8k h8r", q: "e8k a8r" };

export class Editor {
  readonly pieces = signal(new Map<string, string>());
  readonly whiteMoves = signal(true);
  /** The rights that are wanted. They hold where the pieces allow them. */
  readonly castling = signal("");
  readonly passed = signal("-");
  /** A piece's letter, "move" or "remove". */
  readonly tool = signal("move");

  constructor(fen: string) {
    this.load(fen);
  }

  readonly possibleCastlings = computed(() =>
    Object.entries(CASTLINGS)
      .filter(([, needs]) => needs.split(" ").every((need) => this.pieces.value.get(need.slice(0, 2)) === need[2]))
      .map(([right]) => right),
  );

  /** Those that a pawn may just have stepped over. */
  readonly passableSquares = computed(() => {
    const [pawn, stands, over, from] = this.whiteMoves.value ? "p567" : "P432";
    const at = (square: string) => this.pieces.value.get(square);
    return [...FILES]
      .filter((file) => at(file + stands) === pawn && !at(file + over) && !at(file + from))
      .map((file) => file + over);
  });

  readonly fen = computed(() => {
    const rights = this.possibleCastlings.value.filter((right) => this.castling.value.includes(right)).join("");
    const passed = this.passableSquares.value.includes(this.passed.value) ? this.passed.value : "-";
    return `${placementOf(this.pieces.value)} ${this.whiteMoves.value ? "w" : "b"} ${rights || "-"} ${passed} 0 1`;
  });

  /** Any piece to any square. */
  readonly moves = computed(() =>
    this.tool.value !== "move"
      ? []
      : [...this.pieces.value.keys()].flatMap((from) =>
          SQUARES.filter((to) => to !== from).map((to) => ({ san: "", uci: from + to })),
        ),
  );

  /** False, with no change, unless the text begins with eight ranks of eight squares. */
  load(fen: string) {
    const [placement, turn = "w", castling = "-", passed = "-"] = fen.trim().split(/\s+/);
    const ranks = placement.replace(/[1-8]/g, (gap) => "-".repeat(Number(gap))).split("/");
    if (ranks.length !== 8 || !ranks.every((rank) => /^[-pnbrqk]{8}$/i.test(rank))) return false;
    this.pieces.value = piecesOf(placement);
    this.whiteMoves.value = turn !== "b";
    this.castling.value = castling;
    this.passed.value = passed;
    return true;
  }

  /** With the tool. The same piece again takes it off, and a side has one king. */
  touch(square: string) {
    const tool = this.tool.value;
    const isRemoval = tool === "remove" || this.pieces.value.get(square) === tool;
    const kept = [...this.pieces.value].filter(([at, piece]) => at !== square && !(piece === tool && /k/i.test(tool)));
    this.pieces.value = new Map(isRemoval ? kept : [...kept, [square, tool]]);
  }

  move({ uci }: Step) {
    const pieces = new Map(this.pieces.value);
    pieces.set(uci.slice(2, 4), pieces.get(uci.slice(0, 2)) ?? "").delete(uci.slice(0, 2));
    this.pieces.value = pieces;
  }

  allowCastling(right: string, isAllowed: boolean) {
    this.castling.value = this.castling.value.replace(right, "") + (isAllowed ? right : "");
  }
}
