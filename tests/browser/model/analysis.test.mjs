import assert from "node:assert/strict";
import { test } from "node:test";
import { Analysis } from "../../../plugin/web/model/analysis";
import { EngineView } from "../../../plugin/web/model/engine-view";
import { Guide, momentsOf } from "../../../plugin/web/model/guide";
import { START } from "../../../plugin/web/model/position";
import { treeOf, variationOf } from "../../../plugin/web/model/tree";
import { lineOf, review, settle, textOf, unanswered } from "./samples.mjs";

const GAME = "e4 e5 d4 a6 Nf3 Qh4 Nxh4";

/** `kept` gives what was saved last. */
function opened(line = lineOf(GAME), reviewed = review()) {
  const saves = [];
  const analysis = new Analysis(START, line, reviewed ?? undefined, { save: (...save) => saves.push(save) });
  const moveOf = (san) => analysis.legal.value.find((move) => move.san === san);
  const play = (sans) => sans.split(" ").forEach((san) => analysis.play(moveOf(san)));
  return {
    analysis,
    saves,
    play,
    moveOf,
    kept: () => textOf(saves.at(-1)[0]),
    here: () => analysis.cursor.value.sans.join(" "),
  };
}

test("the user's moves stay, wherever they go, and the game's own make no variation", () => {
  const { analysis, saves, play, kept } = opened();
  play("e4");
  assert.equal(saves.length, 0);
  play("c5 Nf3");
  analysis.back();
  play("c3");
  analysis.goTo(Infinity);
  play("d5 exd5");
  analysis.goTo(0);
  assert.equal(kept(), "e4 e5 (c5 Nf3 (c3)) d4 a6 Nf3 Qh4 Nxh4 (Nxh4 d5 exd5)");
  assert.equal(textOf(variationOf(treeOf(START, saves.at(-1)[0], "game"))), kept());
});

test("promoting never displaces the game, deleting never cuts it, and each is undone", () => {
  const { analysis, play, kept, here } = opened();
  play("d4");
  analysis.goTo(0);
  play("c4 e5");
  analysis.promote();
  analysis.promote();
  assert.match(kept(), /^e4 \(c4 e5\) \(d4\) e5/);
  analysis.back();
  analysis.remove();
  analysis.goTo(2);
  analysis.remove();
  assert.equal(kept(), GAME.replace("e4", "e4 (d4)"));
  analysis.undo();
  assert.equal(here(), "c4");
  analysis.undo();
  assert.match(kept(), /^e4 \(d4\) \(c4 e5\) e5/);
});

test("in an analysis a variation becomes the main line, and keeps the words around it", () => {
  const line = lineOf("e4 e5");
  line.moves[0].alternatives = [{ ...lineOf("d4 d5"), before: "Or", after: "is solid" }];
  const { analysis, kept } = opened(line, null);
  analysis.goTo(0, ["d4", "d5"]);
  analysis.promote();
  assert.equal(kept(), "d4 {Or is solid} (e4 e5) d5");
});

test("comments, signs and drawings are the move's, and typing is one step to undo", () => {
  const { analysis, saves, kept } = opened();
  analysis.goTo(6);
  for (const sign of ["!", "+-", "?!", "="]) analysis.toggleSign(sign);
  for (const drawing of ["Ge2e4", "Rd5", "Be2e4", "Rd5"]) analysis.draw(drawing);
  for (const text of ["O", "Oh", "Oh no"]) analysis.comment(text);
  assert.match(kept(), /Qh4\?!= \{Oh no\}/);
  assert.deepEqual(saves.at(-1)[0].moves[5].drawings, ["Be2e4"]);
  assert.equal(analysis.badgeOf(analysis.cursor.value), "inaccuracy");
  analysis.undo();
  analysis.takeOverNote();
  assert.match(kept(), /Qh4\?!= \{A note.\}/);
  assert.equal(saves.at(-1)[0].moves[5].hides_note, true);
});

test("a line of Blindspot's is walked through, and kept only as far as the user goes on from it", () => {
  const { analysis, saves, play, kept, here } = opened();
  const about = analysis.mainLine[3];
  const line = {
    title: "Best line",
    from: about.parent,
    steps: analysis.reviewOf(about).shown[0].moves,
    score: { cp: -150 },
    about,
  };
  analysis.show(line, 1);
  analysis.forward();
  assert.equal(here(), "e4 e5 d4 exd4 Qxd4");
  assert.deepEqual(analysis.scoreOf(analysis.cursor.value), { cp: -150 });
  analysis.leaveLine();
  assert.deepEqual([here(), about.parent.children.length, saves.length], ["e4 e5 d4 a6", 1, 0]);
  analysis.show(line, 1);
  play("c3");
  assert.match(kept(), /a6 \(exd4 c3\) Nf3/);
});

test("what another tab wrote is taken in", () => {
  const { analysis, saves, play, here } = opened();
  play("d4");
  const [line, onMerged] = saves[0];
  line.moves[1].comment = "From elsewhere";
  onMerged(line);
  assert.deepEqual([here(), analysis.mainLine[1].comment, analysis.canUndo.value], ["d4", "From elsewhere", false]);
});

test("clocks, ratings and key moments follow the place in the game", () => {
  const { analysis, play, here } = opened();
  analysis.jumpToKey(1);
  assert.equal(here(), "e4 e5 d4");
  play("d5");
  assert.deepEqual([analysis.clockOf(true), analysis.clockOf(false)], [98, 99]);
  assert.equal(analysis.placeOf(analysis.cursor.value.parent).rating, 900);
  analysis.jumpToMark(false, "blunder");
  assert.equal(analysis.cursor.value.step.san, "Qh4");
});

test("the engine's lines deepen, and a late answer is never shown for another position", async () => {
  const { analysis, play } = opened();
  const engine = { lines: unanswered(), verdict: unanswered() };
  const view = new EngineView(analysis, engine);
  const lines = (depth, cp) => ({
    state: "searching",
    depth,
    lines: [{ eval: { cp }, moves: analysis.legal.value.slice(0, 1) }],
    moves: [],
  });
  view.look();
  engine.lines.calls[0].answer(lines(8, 77));
  await settle();
  assert.deepEqual([view.live.value.depth, view.score.value, engine.lines.calls[1].given[2]], [8, { cp: 20 }, 8]);

  play("g4");
  view.look();
  assert.ok(engine.lines.calls[1].given[3].aborted);
  engine.lines.calls[1].answer(lines(20, 500));
  await settle();
  assert.deepEqual([view.live.value, view.score.value, view.judging.isOpen.value], [undefined, undefined, true]);
  engine.verdict.calls[0].answer({ tried: { judgement: "mistake", eval: { cp: -140 } } });
  await settle();
  assert.deepEqual([view.markOf(analysis.cursor.value), view.score.value], ["mistake", { cp: -140 }]);

  view.toggleThreat();
  assert.match(engine.lines.calls.at(-1).given[0].fen, /6P1.* w /);
});

test("the guide asks about the user's errors and unpunished gifts, before it tells", async () => {
  const { analysis, saves, moveOf, here } = opened();
  const judge = unanswered();
  const guide = new Guide(analysis, momentsOf(analysis), judge);
  assert.deepEqual(
    guide.moments.map(({ node, kind }) => `${node.step.san} ${kind}`),
    ["a6 gift", "Qh4 error"],
  );
  assert.deepEqual([here(), guide.keepsSecret.value], ["e4 e5 d4", true]);
  guide.answer(moveOf("exd4"));
  assert.equal(guide.stage.value, "solved");

  guide.open(1);
  guide.answer(moveOf("Qh4"));
  assert.equal(guide.stage.value, "wrong");
  guide.askAgain();
  guide.answer(moveOf("d6"));
  assert.equal(guide.stage.value, "judging");
  judge.calls[0].answer({ isGood: true });
  await settle();
  assert.deepEqual([guide.stage.value, here()], ["solved", "e4 e5 d4 a6 Nf3 d6"]);
  guide.open(2);
  assert.deepEqual([guide.stage.value, guide.solved.size, saves.length], ["ended", 1, 0]);
});
