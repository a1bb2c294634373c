import assert from "node:assert/strict";
import { test } from "node:test";
import { outcomeText, PlayedGame } from "../../../plugin/web/model/play";
import { START } from "../../../plugin/web/model/position";
import { settle, steps, unanswered } from "./samples.mjs";

const MOVES = steps("e4 e5 Nf3 Nc6 Bb5");

/** Time passes only when the test, or the opponent's think, says so. */
async function begun(control) {
  const first = { fen: START, side: "white", control, moves: [], result: "*", ending: "unfinished" };
  const time = { seconds: 0, now: () => time.seconds, wait: async (seconds) => (time.seconds += seconds) };
  const opponent = {
    puts: [],
    fault: "",
    reply: unanswered(),
    offerDraw: async () => first,
    async put(change) {
      if (opponent.fault) throw new Error(opponent.fault);
      opponent.puts.push(change);
      return { ...first, ...change, result: change.ending ? "0-1" : "*" };
    },
  };
  const game = new PlayedGame(first, opponent, time);
  async function exchange(ply, own, theirs) {
    time.seconds += own;
    game.move(MOVES[ply]);
    await settle();
    opponent.reply.calls.at(-1).answer({ ...MOVES[ply + 1], seconds: theirs });
    await settle();
  }
  await settle();
  return { game, opponent, time, exchange };
}

test("each move is stored with its clock, the first is free, and the opponent takes its time", async () => {
  const { game, opponent, time, exchange } = await begun({ base: 60, increment: 2 });
  await exchange(0, 30, 9);
  await exchange(2, 5, 7);
  assert.deepEqual(
    opponent.puts.at(-1).moves.map(({ clock }) => Math.round(clock)),
    [60, 60, 57, 55],
  );
  time.seconds += 58;
  game.move(MOVES[4]);
  await settle();
  assert.deepEqual(
    [game.moves.value.length, game.clockOf(true), outcomeText(game.play.value)],
    [4, 0, "You lost on time"],
  );
});

test("a reply to a move that was taken back is not played", async () => {
  const { game, opponent, exchange } = await begun(null);
  await exchange(0, 1, null);
  game.move(MOVES[2]);
  await settle();
  game.takeBack();
  opponent.reply.calls.at(-1).answer(MOVES[3]);
  await settle();
  assert.deepEqual(
    opponent.puts.at(-1).moves.map(({ san }) => san),
    ["e4", "e5"],
  );
  assert.ok(game.legal.value.length > 0);
});

test("a premove is played if it is legal, and else dropped", async () => {
  const { game, opponent } = await begun(null);
  for (const [ply, premove] of [
    [0, "g1f3"],
    [2, "f3f5"],
  ]) {
    if (ply === 0) game.move(MOVES[0]);
    await settle();
    game.move({ san: "", uci: premove });
    opponent.reply.calls.at(-1).answer(MOVES[ply + 1]);
    await settle();
  }
  assert.deepEqual(
    [game.moves.value.map(({ san }) => san).join(" "), game.premove.value],
    ["e4 e5 Nf3 Nc6", undefined],
  );
  assert.ok(game.movable.value.some(({ san }) => san === "Bb5"));
});

test("a fault stops the clocks, and the game goes on after it", async () => {
  const { game, opponent, exchange } = await begun({ base: 60, increment: 0 });
  await exchange(0, 1, 1);
  opponent.fault = "the disk is full";
  game.move(MOVES[2]);
  await settle();
  assert.deepEqual([game.exchange.fault.value, game.isRunning(false)], ["The disk is full.", false]);
  opponent.fault = "";
  game.send();
  await settle();
  assert.equal(opponent.puts.at(-1).moves.length, 3);
});

test("nothing undoes a resignation, and a draw may be declined", async () => {
  const { game, opponent, exchange } = await begun(null);
  await exchange(0, 1, null);
  game.offerDraw();
  await settle();
  assert.equal(game.remark.value, "Your opponent wants to play on.");
  game.resign();
  game.move(MOVES[2]);
  game.takeBack();
  await settle();
  assert.deepEqual([opponent.puts.at(-1).moves.length, outcomeText(game.play.value)], [2, "You lost by resignation"]);
});
