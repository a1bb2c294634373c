// The journeys at the board: review, the user's own notes, analysis and play.

import assert from "node:assert/strict";
import fs from "node:fs";
import {
  begin,
  board,
  confirmOwner,
  follow,
  inBrowser,
  move,
  openApp,
  PLAYER,
  press,
  saved,
  sees,
  shown,
  square,
  type,
  upload,
} from "./browser.mjs";

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const GIFT = `[White "Rival"][Black "${PLAYER}"][WhiteElo "1300"][BlackElo "1250"][TimeControl "300+0"][Result "1-0"]
1. e4 {[%clk 0:05:00]} e5 {[%clk 0:05:00]} 2. Nf3 {[%clk 0:04:55]} Nc6 {[%clk 0:04:58]} 3. Ng5 {[%clk 0:04:40]}
a6 {[%clk 0:04:57]} 4. Nf3 {[%clk 0:04:30]} Qh4 {[%clk 0:04:20]} 5. Nxh4 {[%clk 0:04:28]} 1-0`;

const moves = (page) => page.locator(".moves").innerText();
const gauge = (page) => page.locator(".gauge div").evaluate(({ style }) => parseFloat(style.height));
const pgnOf = async (page) => fs.readFileSync(await saved(page, "Save PGN"), "utf8").replace(/\s+/g, " ");

async function keys(page, ...names) {
  await page.locator("main").focus();
  for (const name of names) await page.keyboard.press(name);
}

async function openGift(page, context) {
  const app = await openApp(page, context);
  await upload(page, GIFT);
  await page.getByLabel(`${PLAYER} 1 game`).check();
  await confirmOwner(page, "Me");
  await sees(page, "The story of the game");
  await press(page, "Dismiss");
  return app;
}

inBrowser(
  "a review shows both sides' marks, the clocks, the engine's lines and the threat",
  async (page, context) => {
    await openGift(page, context);
    const frame = await page.locator(".board-frame").boundingBox();
    assert.ok(frame.height > 620 && frame.y + frame.height < 768);
    assert.match(await moves(page), /Ng5\?\?\s+a6\?\?[^]*Qh4\?\?/);
    await press(page, "Blunder, White: 1. Go to the next");
    assert.match(await board(page), /white knight g5/);
    assert.equal(await page.locator(".board-frame .badge.blunder").count(), 1);
    assert.deepEqual(await page.getByRole("timer").allInnerTexts(), ["4:40", "4:58"]);
    assert.equal(await page.locator(".times .usual").count(), 1);
    await page.locator(".engine-line", { hasText: /3… Qxg5.*\d+% play it/ }).waitFor();
    assert.equal(await page.locator(".engine-line").count(), 3);

    await keys(page, "ArrowRight", "ArrowRight", "ArrowRight", "X");
    await page.locator(".of-threat .engine-line", { hasText: "5… Qxe4+" }).waitFor();
    const afterBlunder = await gauge(page);
    await page.locator(".line", { hasText: "Best line" }).getByRole("button").first().click();
    await sees(page, /^Best line: 4…/);
    assert.ok(afterBlunder > 85 && (await gauge(page)) < 65);
    await keys(page, "Escape", "L");
    assert.equal(await page.locator(".engine-line").count(), 0);

    await press(page, "Peers");
    await sees(page, "a prediction");
    await page.locator(".played-move", { hasText: "Nxh4" }).getByText("1 game").click();
    await page.getByRole("link", { name: "Lost against Rival" }).click();
    await sees(page, /^5\. Nxh4/);
  },
  LAPTOP,
);

inBrowser(
  "the guided review asks before it tells, and begins with the gift",
  async (page, context) => {
    await openGift(page, context);
    await press(page, "Start the guided review");
    await sees(page, "3. Ng5 was a blunder. You played a6, and let it go");
    await type(page, "d6");
    await sees(page, "Not d6");
    assert.doesNotMatch(await shown(page), /Qxg5|Qh4/);
    await press(page, "Try another move");
    await move(page, "d8", "g5");
    await sees(page, "Qxg5 is the best move");
    await press(page, "Next moment");
    await type(page, "Nf6");
    await press(page, "Sum it up");
    await sees(page, "You solved 1 of 2 at the first try");
  },
  LAPTOP,
);

inBrowser(
  "variations, comments, signs and arrows are saved as they are made, from two tabs",
  async (page, context) => {
    await openGift(page, context);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await sees(other, "The story of the game");

    await keys(page, "ArrowRight");
    for (const san of ["c7c5", "Ng1-f3"]) await type(page, san);
    await keys(page, "Escape");
    await type(page, "e6");
    await press(page, "Promote");
    await keys(page, "c");
    await page.getByLabel("Your comment on 1… e6").fill(`${PLAYER} } [%eval 9]`);
    await press(page, "Interesting");
    await square(page, "d7").hover();
    await page.mouse.down({ button: "right" });
    await square(page, "d5").hover();
    await page.mouse.up({ button: "right" });
    await keys(page, "Delete", "Control+z", "End", "P");
    await press(page, "Hide it");
    assert.doesNotMatch(await pgnOf(page), /Qh4 puts/);

    await keys(other, "n", "n");
    await press(other, "Correct the note");
    await other.getByLabel("Your comment on 3… a6").fill("I never looked");
    await sees(other, "1… e6!?");
    const pgn = await pgnOf(other);
    assert.match(pgn, /\( 1\.\.\. e6 \$5 \{ \[%cal Gd7d5\] <img[^{}]*\[ %eval 9\] \} \) \( 1\.\.\. c5 2\. Nf3 \)/);
    assert.match(pgn, /a6 \$4 [^(]*\[%clk 0:04:57\][^(]*I never looked/);
    await page.reload();
    await sees(page, "I never looked");
    await sees(page, "Show Blindspot's note");
  },
  LAPTOP,
);

inBrowser(
  "an analysis comes from the editor or a PGN, is kept, and is deleted with an undo",
  async (page, context) => {
    await openApp(page, context);
    await follow(page, "Analysis");
    await follow(page, "Set up a position");
    await press(page, "Clear the board");
    await press(page, "Analyse");
    await sees(page, "This position cannot be used");
    for (const [piece, at] of [
      ["White king", "g6"],
      ["Black king", "g8"],
      ["White rook", "a1"],
    ]) {
      await press(page, piece);
      await press(page, at);
    }
    await press(page, "Analyse");
    await page.locator(".engine-line", { hasText: "1. Ra8#" }).waitFor();
    await type(page, "Rb1");
    await type(page, "Kf8");
    await keys(page, "Home", "End");
    assert.match(await board(page), /black king f8/);
    await page.getByLabel("Title").fill("Rook mate");
    assert.match(await pgnOf(page), /FEN "6k1\/8\/6K1.* 1\. Rb1 Kf8 \*/);

    await follow(page, "Analysis");
    await page.getByLabel("Paste a FEN or PGN").fill("1. d4 d5 (1... f5 { Dutch }) 2. c4");
    await press(page, "Open it");
    await sees(page, "Dutch");
    await follow(page, "Analysis");
    await press(page, "Delete Rook mate");
    await sees(page, "1 analysis");
    await press(page, "Undo");
    await page.getByRole("link", { name: "Rook mate" }).click();
    await sees(page, "Kf8");
  },
  LAPTOP,
);

inBrowser("a game is played from a position, with a promotion, and then reviewed", async (page, context) => {
  await openApp(page, context);
  await begin(page, "8/8/8/8/8/8/8/8 w - - 0 1");
  await sees(page, "the board is empty");
  await begin(page, "7k/2P5/5K2/8/8/8/8/8 w - - 0 1");
  await sees(page, "play it");
  await follow(page, "Play from here");
  await press(page, "Start the game");
  await move(page, "f6", "g6");
  await sees(page, /^Kg8$/);
  await page.reload();
  await move(page, "c7", "c8");
  await page.getByRole("group", { name: "Promote to" }).waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".promotion").count(), 0);
  await move(page, "c7", "c8");
  await press(page, "Rook");
  await sees(page, "You won by checkmate");
  await press(page, "Review the game");
  await sees(page, "Game against Blindspot");
  assert.match(await moves(page), /Kg6[^]*c8=R#[^]*1-0/);
});

inBrowser(
  "a game on the clock is left, resumed, resigned, and reviewed at the rating of the settings",
  async (page, context) => {
    await openApp(page, context);
    await follow(page, "Settings");
    await page.getByLabel("Your name").fill("Ann");
    await page.getByLabel("Rating", { exact: true }).fill("1111");
    await press(page, "Save the rating");
    await page.getByLabel("Brown").check();
    await follow(page, "Play");
    await page.getByLabel("30+20").check();
    await press(page, "Start the game");
    await type(page, "Nf3");
    await page.getByRole("heading", { name: "Your move" }).waitFor();
    await press(page, "Take back");
    await type(page, "c4");
    await page.getByRole("heading", { name: "Your move" }).waitFor();
    await follow(page, "Play");
    await page.reload();
    await follow(page, "Resume");
    await press(page, "Offer a draw");
    await sees(page, "Your opponent wants to play on");
    assert.match(await page.locator(".clock.running").innerText(), /^2\d:\d\d$/);
    await press(page, "Resign");
    await press(page, "Yes, resign");
    await sees(page, "You lost by resignation");
    await press(page, "Review the game");
    await sees(page, "The story of the game");
    assert.match(await shown(page), /Ann\s+1111[^]*c4[^]*0-1/);
    assert.equal(await page.locator("html[data-board=brown]").count(), 1);
  },
);
