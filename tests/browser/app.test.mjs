// The main journeys through the app, against the real program and Stockfish, and stand-ins for the sites.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import {
  begin,
  board,
  checkUsable,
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
import { here, hungQueens } from "./program.mjs";

inBrowser("a name leads to the newest game, and one click gets the new ones", async (page, context) => {
  const { playOnSite, stop } = await openApp(page, context);
  await begin(page, "nobody");
  assert.match(await page.locator("main [role=alert]").innerText(), /nobody/);
  await begin(page, "ann");
  await sees(page, "2025-03-08");
  assert.equal(await page.locator("h1").innerText(), "Ann – Müller");
  await follow(page, "Home");
  await sees(page, "8 games");
  playOnSite();
  await press(page, "Get new games");
  await sees(page, "2025-03-09");
  await sees(page, "1 new game on");
  stop();
  await sees(page, "Blindspot has stopped");
});

inBrowser(
  "in a review any move gets its verdict, and the place, side and theme outlive a reload",
  async (page, context) => {
    await openApp(page, context);
    await press(page, "Try a sample");
    await sees(page, "The story of the game");
    await square(page, "e2").click();
    assert.equal(await page.locator(".target").count(), 2);
    await square(page, "e4").click();
    await type(page, "e5");
    await type(page, "qh5");
    await press(page, "Peers");
    await sees(page, "What peers would play");
    await square(page, "g8").dragTo(square(page, "f6"));
    await type(page, "Qxf7");
    await sees(page, "3. Qxf7+ is a blunder");
    await sees(page, /Kxf7 wins (the|a) queen/);
    await press(page, "Flip");
    await press(page, "Switch between light and dark");
    await page.locator(".people").getByRole("button", { name: "Kxf7" }).click();
    await sees(page, /3… Kxf7 is the (best|only) move/);
    const position = await board(page);

    await page.reload();
    await sees(page, /3… Kxf7 is the (best|only) move/);
    assert.equal(await board(page), position);
    assert.match(await page.locator(".cells button").first().getAttribute("aria-label"), /^h1/);
    assert.equal(await page.locator("html.night").count(), 1);
    await follow(page, "Games");
    await sees(page, "1 game");
    await page.goBack();
    await sees(page, /3… Kxf7 is the (best|only) move/);
    assert.match(fs.readFileSync(await saved(page, "Save PGN"), "utf8"), /\[%eval[^]*Rd8#/);
  },
);

inBrowser(
  "a file gives a plan and cards, a wrong try is refuted, and a mistake is tried again",
  async (page, context) => {
    const { go } = await openApp(page, context);
    await upload(page, `${hungQueens(PLAYER)}[Event "Broken"]\n[Black "${PLAYER}"]\n\n1. e5 *\n`);
    await confirmOwner(page);
    await sees(page, /Added 10 of 11/);
    await sees(page, /Line \d+: .*e5/);
    await press(page, "Qh4??");
    await press(page, "Try it again");
    await type(page, "Qg5");
    await sees(page, "Qg5 puts the queen where it can be taken");
    assert.doesNotMatch(await shown(page), /Nc6/);
    await press(page, "Try another move");
    await type(page, "Nc6");
    await sees(page, /Nc6 is (the best|a good) move/);

    // Without a repertoire, the session has only the cards of the games.
    await go("openings?colour=black&tab=Files");
    await press(page, "Empty it");
    await sees(page, "The repertoire is empty");
    await follow(page, "Home");
    await page.locator(".plan-tile", { hasText: "Hanging pieces" }).waitFor();
    await follow(page, "Start");
    await type(page, "a3");
    await sees(page, /a3 lets your chance go by/);
    await press(page, "Try again");
    await move(page, "f3", "h4");
    await sees(page, "It will come again in a moment");
    await page.clock.setFixedTime(Date.now() + 24 * 3600 * 1000);
    await go("home");
    await sees(page, "1 repeat, then practice");
    await follow(page, "Start");
    await move(page, "f3", "h4");
    await press(page, "Next position");
    await sees(page, "The same theme in another position");
    await page.clock.setFixedTime(Date.now() + 48 * 3600 * 1000);
    await go("home");
    await follow(page, "Start");
    await move(page, "f3", "h4");
    await page.clock.setFixedTime(Date.now() + 72 * 3600 * 1000);
    await go("home");
    await sees(page, "3 days in a row");
    await follow(page, "Start");
    await type(page, "Ba3");
    await sees(page, "What it allows");
    assert.match(await board(page), /white (knight|pawn) a3/);
    await page.getByLabel("Your move").fill("Nc6");
    await page.keyboard.press("Enter");
    await sees(page, /Right: Nc6|Nc6 is good too/);

    await follow(page, "Openings");
    await page.getByLabel("Black", { exact: true }).check();
    await press(page, "Errors");
    await page.locator(".findings").getByRole("button", { name: "1. e4 e5 2. Nf3", exact: true }).click();
    await sees(page, /Qh4 puts the queen/);
    assert.match(await page.locator(".branches", { hasText: "Qh4" }).innerText(), /Qh4[^]*10\s+(▼ )?0%/);
  },
);

inBrowser(
  "students are compared, an opponent is prepared for, and progress of version 0.1.0 is imported",
  async (page, context) => {
    const { go } = await openApp(page, context);
    for (const name of ["Bea", "Carl"]) {
      await go("start");
      await begin(page, hungQueens(name));
      await confirmOwner(page, "A new student");
      await sees(page, `Rival 9 – ${name}`);
    }
    await follow(page, "People");
    await page.getByRole("columnheader", { name: "Bea" }).waitFor();
    await page.getByRole("columnheader", { name: "Carl" }).waitFor();
    const links = await page.locator("nav a").evaluateAll((all) => all.map(({ href }) => href));
    assert.ok(links.every((href) => href.includes("player=2")));
    await follow(page, "Worksheet");
    await sees(page, "Worksheet for Bea");

    await follow(page, "Train");
    await page.getByText("Order, worksheet and files").click();
    page.on("dialog", (dialog) => dialog.accept());
    const released = path.join(here, "../released/0.1.0/drill-progress.json");
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === "PUT" && response.url().endsWith("progress")),
      page.locator("input[type=file]").setInputFiles(released),
    ]);
    await follow(page, "People");
    const { players } = JSON.parse(fs.readFileSync(await saved(page, "Export everything"), "utf8"));
    assert.deepEqual(
      players.find(({ name }) => name === "Bea").progress.positions,
      JSON.parse(fs.readFileSync(released, "utf8")).positions,
    );
    await follow(page, "Edit Carl");
    await press(page, "Remove Carl");
    await sees(page, "1 student");
    await press(page, "Undo");
    await sees(page, "The backup is restored. Added 10 of 10");
    await sees(page, "Recent games");

    await go("openings/prepare");
    await upload(page, hungQueens("Bea").split("\n\n", 2).join("\n\n"), '[White "Eve"][Black "Fay"]\n1. d4 *');
    await page.getByLabel("Eve 1 game").check();
    await confirmOwner(page);
    await sees(page, "Prepare against Eve");
    await go("openings/prepare");
    await upload(page, hungQueens("Dora"));
    await confirmOwner(page);
    await page.getByLabel("Black", { exact: true }).check();
    await sees(page, "They played Qh4 in 10 of 10 games");
    await follow(page, "Play their model from here");
    await press(page, "Start the game");
    await sees(page, "Against the model of Dora");
    await type(page, "e4");
    await page.locator(".moves .move").nth(1).waitFor();
    await checkUsable(page);
  },
);

inBrowser(
  "names become one person, a game is corrected and deleted, and an export is restored",
  async (page, context) => {
    const { go } = await openApp(page, context);
    await begin(page, "ann");
    await sees(page, "2025-03-08");
    await go("start");
    await begin(page, "chess.com: ann");
    await confirmOwner(page, "Me (Ann)");
    await sees(page, "Added 8 games from chess.com:ann");
    await sees(page, "The story of the game");
    await go("start");
    await upload(
      page,
      hungQueens("Example, Ann"),
      '[Date "2024.??.??"][White "Example, A."][Black "Groß"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *',
      "Dear Ann, 2 games",
    );
    await page.getByLabel("Who Example, Ann is").selectOption({ label: "Me (Ann)" });
    await page.getByLabel("Example, A. 1 game").check();
    await page.getByLabel("Who Example, A. is").selectOption({ label: "Me (Ann)" });
    assert.equal(await page.getByLabel("Who Example, Ann is").inputValue(), "1");
    await press(page, "Add the games");
    await sees(page, /file 3.*holds no games/);

    await go("games?search=gross&from=2024-01-01");
    await sees(page, "1 of 27 games");
    await follow(page, "Edit the game against Groß");
    await page.getByLabel("Black", { exact: true }).fill("Gross, Gil");
    await press(page, "Save");
    await sees(page, "Example, A. – Gross, Gil");
    await page.keyboard.press("End");
    assert.match(await board(page), /white rook f1, white king g1/);
    await follow(page, "Edit");
    await press(page, "Delete the game");
    await sees(page, "26 games");
    await press(page, "Undo");
    await sees(page, "27 games");

    await follow(page, "People");
    const everything = fs.readFileSync(await saved(page, "Export everything"));
    await follow(page, "Edit Ann");
    await press(page, "Ann on chess.com is somebody else");
    await sees(page, "a person of their own, with 8 games");
    await openApp(page, context);
    await follow(page, "restore an export");
    await sees(page, "Your data");
    await upload(page, everything);
    await sees(page, "Added 27 of 27");
    await follow(page, "Add games");
    await begin(page, "1. d4 d5 2. c4 e6");
    await press(page, "I had Black");
    await sees(page, "The game is now among yours");
    await sees(page, "White – Ann");
    await follow(page, "Add games");
    await upload(page, '[White "Ann"][Black "Ann E."]\n1. c4 *');
    await page.getByLabel("Ann E. 1 game").waitFor();
  },
);

inBrowser("homework is set, solved offline, and comes back with its wrong moves", async (page, context) => {
  await openApp(page, context);
  await upload(page, hungQueens(PLAYER));
  await confirmOwner(page, "A new student");
  await sees(page, "The story of the game");
  await follow(page, "People");
  await page.locator(".students ol").waitFor();
  await follow(page, "Set homework");
  await press(page, "Choose none");
  await page.getByRole("checkbox", { name: "3. Nxh4" }).click();
  await page
    .getByLabel("FEN, EPD or PGN")
    .fill("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Kf2;");
  await press(page, "Add");
  await sees(page, /Kf2 is not added, since .*Ra8#/);
  await page.getByLabel("Your words").fill(`</script>${PLAYER}`);
  await press(page, "Set 2 positions");
  await sees(page, "No answers yet");
  await checkUsable(page);
  const file = await saved(page, "Save the file for them");
  const pdf = await page.pdf({ format: "A4" });
  assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2);

  const student = await page.context().newPage();
  await student.goto(pathToFileURL(file).href);
  await sees(student, `</script>${PLAYER}`);
  await checkUsable(student);
  await press(student, "Start");
  for (const san of ["a3", "Bc4"]) await type(student, san);
  await student.reload();
  await press(student, "Go on");
  await type(student, "Nxh4");
  await press(student, "Next position");
  await type(student, "Ra8");
  await press(student, "Next position");
  const answers = fs.readFileSync(await saved(student, "Save my answers"), "utf8");
  assert.equal(await student.evaluate("window.hacked"), undefined);

  await page.bringToFront();
  await follow(page, "People");
  await sees(page, "No answers yet");
  const picker = page.locator("input[type=file][multiple]");
  await picker.setInputFiles(
    [answers.slice(0, -5), answers, answers].map((text, at) => ({
      name: `${at}.json`,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await sees(page, "0.json was not added: it is cut short");
  await sees(page, "2 of 2 done, 1 right at once");
  await sees(page, "No. 1: a3, Bc4");
});

inBrowser("puzzles are rated, and a bad line does not stop the others", async (page, context) => {
  const { go } = await openApp(page, context);
  await go("puzzles");
  await press(page, "Show me");
  await sees(page, /Your puzzle rating is 1[34]\d\d/);
  await follow(page, "Rate a puzzle");
  await page
    .getByLabel("A position as FEN")
    .fill("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\nnonsense\n6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra7; id Seven;");
  await press(page, "Rate");
  await sees(page, "2 puzzles rated");
  assert.match(
    await shown(page),
    /Line 2: [^]*Rated \d+[^]*Sound[^]*Mate in 1[^]*Seven[^]*The solution is not the best/,
  );
  assert.doesNotMatch(await shown(page), /Ra8/);
  await press(page, "Solve them");
  await type(page, "Ra8");
  await sees(page, "Right: Ra8#");
  await page.reload();
  await sees(page, "2 puzzles rated");
  await upload(page, "no puzzle");
  await page.locator("main [role=alert]").waitFor();
  assert.doesNotMatch(await shown(page), /Sound/);
  await press(page, "Quit");
  await sees(page, "Blindspot has quit");
});

for (const [colorScheme, width] of [
  ["dark", 390],
  ["light", 1280],
]) {
  inBrowser(
    `every screen is usable at ${width} pixels, in ${colorScheme} colours`,
    async (page, context) => {
      const { go } = await openApp(page, context);
      await checkUsable(page);
      await upload(page, hungQueens(PLAYER));
      await sees(page, "Who is this?");
      await checkUsable(page);
      await confirmOwner(page);
      await sees(page, "The story of the game");
      await go("home");
      await sees(page, "Hanging pieces");
      for (const route of [
        "home",
        "plan",
        "games",
        "drill",
        "worksheet",
        "play",
        "settings",
        "analyses",
        "editor",
        "openings?colour=black",
        "openings/prepare",
        "puzzles",
        "puzzles/rate",
        "insights",
        "homework",
        "drill/exercises/hanging-pieces",
        "students",
        "person/1",
        "edit/1",
        "analysis",
        "game/99",
        "game/1/4",
      ]) {
        await page.goto("about:blank");
        await go(route);
        await checkUsable(page);
      }
      await press(page, "My notes");
      await checkUsable(page);
      await page.reload();
      for (const part of [".board-frame", ".controls", ".moves", ".note"]) {
        const box = await page.locator(part).boundingBox();
        assert.ok(box.y >= 0 && box.y + box.height <= 720, part);
      }
    },
    { viewport: { width, height: 720 }, colorScheme },
  );
}
