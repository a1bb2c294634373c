import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "../../../plugin/web/model/editor";
import { fenAfter, fenAfterAll, PASS, START } from "../../../plugin/web/model/position";
import { legalMoves } from "../../../plugin/web/model/rules";
import { typedMove } from "../../../plugin/web/model/typed-move";
import { steps } from "./samples.mjs";

const perft = (fen, depth) =>
  depth === 0 ? 1 : legalMoves(fen).reduce((sum, { uci }) => sum + perft(fenAfter(fen, uci), depth - 1), 0);

test("the moves are as many as Stockfish counts, in Chess960 too", () => {
  assert.equal(perft("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 2), 2039);
  assert.equal(perft("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 3), 2812);
  assert.equal(perft("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 2), 264);
  assert.equal(perft("1r2k1r1/8/8/8/8/8/8/1R3KR1 w GBgb - 0 1", 2), 456);
  assert.equal(perft("rr2k3/8/8/8/8/8/8/qRK4R w BHb - 0 1", 2), 476);
});

test("a FEN follows the moves, and a pass", () => {
  assert.equal(
    fenAfterAll(START, steps("e4 Nf6 Nf3 Rg8 Be2 d5 O-O")),
    "rnbqkbr1/ppp1pppp/5n2/3p4/4P3/5N2/PPPPBPPP/RNBQ1RK1 b q - 1 4",
  );
  assert.equal(fenAfter(START, PASS), START.replace("w KQkq - 0", "b KQkq - 1"));
  assert.equal(steps("O-O+", "5k2/8/8/8/8/8/8/4K2R w K - 0 1").length, 1);
});

test("a move is understood however it is typed", () => {
  const legal = legalMoves("3k4/1P6/8/7R/2p1N3/1P1B4/8/4K2R w K - 0 1");
  const typed = {
    e1g1: "O-O",
    "0-0": "O-O",
    "o-o": "O-O",
    "Ne4-g3": "Ng3",
    Neg3: "Ng3",
    ng3: "Ng3",
    Rh5c5: "Rc5",
    "12. Ke2": "Ke2",
    bxc4: "bxc4",
    Bxc4: "Bxc4",
    b8: "b8=Q+",
    b8n: "b8=N",
    b7b8r: "b8=R+",
    R1h3: "R1h3",
  };
  for (const [text, san] of Object.entries(typed)) assert.equal(typedMove(text, legal).san, san, text);
  assert.match(typedMove("Rh3", legal), /^Which one: R.h3 or R.h3\?$/);
  assert.equal(typedMove("Qd4", legal), "Qd4 is not a legal move here.");
});

test("the editor gives only the rights that the pieces allow", () => {
  const editor = new Editor(START);
  editor.move({ uci: "h1h4" });
  editor.move({ uci: "d7d5" });
  editor.passed.value = "d6";
  assert.equal(editor.fen.value, "rnbqkbnr/ppp1pppp/8/3p4/7R/8/PPPPPPPP/RNBQKBN1 w Qkq d6 0 1");
  assert.equal(editor.load("8/8/9"), false);
  editor.load("8/8/8/8/8/8/8/8");
  editor.tool.value = "K";
  for (const square of ["a1", "c3"]) editor.touch(square);
  editor.tool.value = "p";
  for (const square of ["h2", "g2", "h2"]) editor.touch(square);
  assert.equal(editor.fen.value, "8/8/8/8/8/2K5/6p1/8 w - - 0 1");
});
