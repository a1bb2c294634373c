// The repertoire and preparation, against the real program and Stockfish.

import assert from "node:assert/strict";
import fs from "node:fs";
import {
  begin,
  board,
  checkUsable,
  confirmOwner,
  follow,
  inBrowser,
  openApp,
  press,
  saved,
  sees,
  shown,
  type,
  upload,
} from "./browser.mjs";
import { hungQueens } from "./program.mjs";

async function openWithGames(page, context) {
  const app = await openApp(page, context);
  await begin(page, hungQueens("Ann"));
  await confirmOwner(page);
  await sees(page, "Rival 9 – Ann");
  return app;
}

inBrowser(
  "a repertoire is edited on the board, brought in, drilled, and held against the games",
  async (page, context) => {
    const { go } = await openWithGames(page, context);
    await go("openings?colour=black");
    await sees(page, "Your worst opening");
    await press(page, "Errors");
    await sees(page, "Your repertoire has a mistake here");
    for (const san of ["e4", "c6"]) await type(page, san);
    await press(page, "Play this in place of 1... e5");
    await page.getByLabel("Your note on this position").fill("<img src=x onerror=window.hacked=1> solid");
    await press(page, "Gaps");
    await sees(page, "1. e4 c6 2. d4");
    await page.locator(".moment-panel .hint").waitFor();
    await page.reload();
    await sees(page, "> solid");
    await checkUsable(page);

    await press(page, "Files");
    await upload(page, "1. e4 c6 2. d4 d5 3. e5 (3. exd5 cxd5) Bf5 *");
    await sees(page, "now has a move in 4 positions");
    assert.match(fs.readFileSync(await saved(page, "Save as PGN"), "utf8"), /solid[^]*3\. exd5\s+cxd5/);
    await press(page, "My level");
    await type(page, "d4");
    await sees(page, /Opponents (hardly ever )?make a mistake/);

    await follow(page, "Home");
    await follow(page, "Start");
    await sees(page, "A line to learn");
    await go("openings?colour=black");
    await follow(page, "Drill the repertoire");
    await sees(page, "The game began 1. e4.");
    await type(page, "e5");
    await sees(page, "e5 is not your move here");
    for (const san of ["c6", "d5"]) await type(page, san);
    await sees(page, "Right so far: 1… c6 2. d4 d5");
    await go("game/1");
    await sees(page, "You left your repertoire with 1... e5. You meant to play c6.");
  },
);

inBrowser(
  "a preparation keeps to the repertoire, and is stepped through, drilled, saved and printed",
  async (page, context) => {
    const { go } = await openWithGames(page, context);
    await go("openings?colour=white");
    for (const san of ["e4", "e5", "Nf3"]) await type(page, san);
    await press(page, "Add to my repertoire");
    await sees(page, "Your repertoire has 1. e4 e5 2. Nf3");
    await follow(page, "Prepare against someone");
    await upload(page, hungQueens("Dora"));
    await confirmOwner(page);
    await sees(page, "They have no game with White");
    await page.getByLabel("Black", { exact: true }).check();
    const trap = page.locator(".traps > li").first();
    assert.match(await trap.innerText(), /They played Qh4 in 10 of 10 games[^]*If they find 2\.\.\. \w+, answer/);
    assert.match(await shown(page), /What will probably be on the board\s+1\. e4 e5 2\. Nf3/);
    await trap.getByRole("button", { name: "2. Nf3" }).click();
    await type(page, "Qh4");
    await press(page, "Forward");
    assert.match(await board(page), /white knight h4/);
    await checkUsable(page);

    assert.match(fs.readFileSync(await saved(page, "Save as PGN"), "utf8"), /line 1 to try[^]*Qh4 \$2/);
    const pdf = await page.pdf({ format: "Letter" });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1);
    await press(page, "Drill");
    for (const san of ["e4", "Nf3", "Nxh4"]) await type(page, san);
    await sees(page, "That is your line");
    await press(page, "Back to the lines");
    await follow(page, "Play it against their model");
    await press(page, "Start the game");
    await sees(page, "Against the model of Dora");
  },
);
