import assert from "node:assert/strict";
import { test } from "node:test";
import { withLines } from "../../../plugin/web/model/cards";
import { Drill } from "../../../plugin/web/model/drill";
import { lineOf, mainLines, OpeningWalk } from "../../../plugin/web/model/openings";
import { cardOfTrap, Preparing } from "../../../plugin/web/model/preparation";

const TRAP = {
  colour: "black",
  moves: ["e2e4", "e7e5", "g1f3"],
  san: "1. e4 e5 2. Nf3",
  mistake: "d8h4",
  refutation: ["f3h4", "d7d6"],
  text: "It hangs.",
  if_right: { text: "It is level." },
};

test("a walk steps back and forward along its line, and another move begins a new one", () => {
  const walk = new OpeningWalk();
  walk.show(lineOf(TRAP, [TRAP.mistake, ...TRAP.refutation]), 3);
  walk.play({ san: "Qh4", uci: "d8h4" });
  walk.forward();
  assert.equal(walk.moves.value, "e4 e5 Nf3 Qh4 Nxh4");
  walk.go(1);
  walk.play({ san: "c5", uci: "c7c5" });
  walk.forward();
  assert.equal(walk.moves.value, "e4 c5");
  walk.forward({ san: "c3", uci: "c2c3" });
  assert.equal(walk.moves.value, "e4 c5 c3");
});

test("the main lines go as far as a good part of the games", () => {
  const lines = Object.entries({ "1. e4": 90, "1. e4 e5": 30, "1. e4 e6": 50, "1. e4 e6 2. d4": 5, "1. d4": 10 });
  const main = mainLines(
    lines.map(([san, games]) => ({ san, games })),
    100,
  );
  assert.deepEqual(
    main.map(({ san }) => san),
    ["1. e4 e6", "1. e4 e5", "1. d4"],
  );
});

test("in a line only its own move is right, and the engine is not asked", () => {
  const card = cardOfTrap(TRAP);
  assert.deepEqual(card.line, ["e4", "e5", "Nf3", "Qh4", "Nxh4"]);
  const marks = [];
  const drill = new Drill(
    card,
    { fail: (move) => marks.push(move), solve: () => marks.push("solved") },
    { verdict: assert.fail },
  );
  for (const san of ["d4", "e4", "Nf3", "Nxh4"]) drill.answer(drill.legal.value.find((move) => move.san === san));
  assert.deepEqual(marks, ["d4", "solved"]);
});

test("the repertoire's card for a position stands, with the game of the other", () => {
  const [merged, ...others] = withLines(
    [{ id: "a", kind: "better-move", index: 3 }],
    [{ id: "a", kind: "unsound", index: null }],
  );
  assert.deepEqual([merged.kind, merged.index, others], ["unsound", 3, []]);
});

test("a preparation that was cancelled goes on where it was", async () => {
  const asked = [];
  const preparing = new Preparing(
    {
      async ask(_, { query: { search }, signal }) {
        asked.push(search);
        if (asked.length === 3) preparing.asking.cancel();
        signal.throwIfAborted();
        return { traps: [TRAP] };
      },
    },
    2,
    1,
  );
  await preparing.begin("black");
  assert.deepEqual([preparing.stepsDone, preparing.with("black").traps.length], [2, 1]);
  await preparing.begin("black");
  assert.deepEqual(asked, ["none", "black", "white", "white"]);
});
