// Makes a report with the real program, and uses it in real Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { board, checkUsable, inBrowser, move, PLAYER, press, saved, sees, shown, square, type } from "./browser.mjs";
import { folder, here, hungQueens, program } from "./program.mjs";

const games = path.join(here, "games.pgn");

function blindspot(...args) {
  return execFileSync(program, args, {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, XDG_CACHE_HOME: folder, XDG_CONFIG_HOME: folder },
  });
}

blindspot("annotate", games, "--report", "both.html");
blindspot("annotate", games, "--player", PLAYER, "--report", "player.html");

const [, castling, promotion, faultless] = fs.readFileSync(games, "utf8").split(/(?=\[Event )/);
/** A report on these games alone. */
function reportOn(name, ...pgn) {
  fs.writeFileSync(path.join(folder, `${name}.pgn`), pgn.join("\n"));
  blindspot("annotate", `${name}.pgn`, "--player", PLAYER, "--report", `${name}.html`);
}
reportOn("drill", castling, promotion);
reportOn("next-week", castling, promotion, faultless);
reportOn("plan", hungQueens(PLAYER));

async function open(page, file, route = "") {
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(path.join(folder, file))}#${route}`);
  await page.locator("h1").waitFor();
}

async function importProgress(page, file) {
  await sees(page, "Order, worksheet and files");
  await page.evaluate("document.querySelector('details').open = true");
  await page.locator("input[type=file]").setInputFiles(file);
}

async function savedFromDrill(page, name) {
  await page.evaluate("document.querySelector('details').open = true");
  return saved(page, name);
}

/** A step of the h-pawn fails every card of drill.html. Which comes first is up to the model. */
async function wrongMove(page) {
  return (await shown(page)).includes("Black to play") ? { from: "h7", to: "h6" } : { from: "h2", to: "h3" };
}

/** The two cards of drill.html that ask for a better move. */
const MISSED = "/drill/missed/all";

/** Answers whichever of the three cards of drill.html is shown, to the end of its line, and gives up the puzzle that follows. */
async function solve(page) {
  const pieces = await board(page);
  const [from, to] = pieces.includes("white rook a1")
    ? ["c1", "b2"]
    : pieces.includes("white queen c8")
      ? ["b1", "c1"]
      : ["c8", "b6"];
  if (from === "c1") {
    await square(page, "e1").dragTo(square(page, "c1"));
  } else if (from === "b1") {
    assert.match(await shown(page), /You wanted to play c8=Q. What is the reply/);
    await type(page, "Qb1");
  } else {
    await move(page, "c7", "c8");
    await press(page, "Knight");
  }
  assert.match(await shown(page), /Right so far/);
  await move(page, from, to);
  assert.match(await shown(page), /Right: (O-O-O|Qb1|c8=N)/);
  await press(page, "Next position");
  await sees(page, /The same theme in another position|A puzzle/);
  await giveUp(page);
}

async function giveUp(page) {
  await press(page, "Show me");
  await press(page, "Next position");
  await page.locator("h1").waitFor();
}

inBrowser("a game is stepped through, with its lines, its curve and the user's notes as text", async (page) => {
  await open(page, "both.html", "/game/1/0");
  assert.equal(await page.locator("h1").innerText(), `${PLAYER} – {{data}} & "co"`);
  assert.match(await shown(page), /<\/script><script>window.hacked = 1<\/script>/);
  assert.equal(await page.locator(".moves .own-note").first().innerText(), "<b>my own note</b>");
  await page.keyboard.press("ArrowRight");
  assert.match(await board(page), /white pawn d4/);
  await page.getByRole("button", { name: "2. Nf3", exact: true }).click();
  assert.match(await board(page), /black knight f6.*white knight f3/);

  await press(page, "Bxd3??");
  assert.match(await shown(page), /Only move: Qg6/);
  assert.equal(await page.locator(".board-frame .arrow").count(), 2);
  assert.match(await page.locator(".curve svg").getAttribute("aria-label"), /\d in 10 at 1500/);
  await press(page, "6… Qg6");
  assert.match(await board(page), /black queen g6/);
  await page.keyboard.press("End");
  assert.match(await board(page), /white queen d3/);

  await open(page, "both.html", "/game/4/5");
  assert.doesNotMatch(await board(page), /d5/);
  await page.keyboard.press("End");
  assert.match(await board(page), /black rook f8, black king g8/);
});

inBrowser("a failed card comes again, and progress outlives a reload and the report", async (page) => {
  await open(page, "drill.html", MISSED);
  const first = await board(page);
  const { to } = await wrongMove(page);
  await type(page, to);
  assert.match(await shown(page), new RegExp(`Not ${to}`));
  await giveUp(page);
  assert.notEqual(await board(page), first);
  await solve(page);
  assert.equal(await board(page), first);

  await page.reload();
  await sees(page, "Once more");
  await open(page, "next-week.html", MISSED);
  await sees(page, "Once more");
  assert.equal(await board(page), first);
  await solve(page);
  assert.match(await shown(page), /Nothing more today[^]*1 of 2[^]*2 being learnt · 0 learnt · 1 not yet begun/);

  const progress = await savedFromDrill(page, "Export progress");
  await page.evaluate("localStorage.clear()");
  await page.reload();
  await importProgress(page, games);
  await page.getByText("That file was not imported").waitFor();
  await importProgress(page, progress);
  await page.getByText("2 being learnt").waitFor();
});

inBrowser("the next morning's session begins with the repeats, and ends with a summary and a streak", async (page) => {
  await page.clock.setFixedTime(new Date(2025, 2, 1, 23));
  await open(page, "drill.html", "/drill");
  await solve(page);
  await solve(page);
  // The other card of the promotion waits for another day.
  await sees(page, "5 of 18 · Practice");

  await page.clock.setFixedTime(new Date(2025, 2, 2, 6));
  await page.reload();
  for (let card = 0; card < 2; ++card) {
    await sees(page, "A repeat");
    await solve(page);
  }
  for (let puzzle = 0; puzzle < 14; ++puzzle) await giveUp(page);
  assert.match(await shown(page), /Today's session is done[^]*2 of 2[^]*0 of 16[^]*2 days in a row/);

  await page.clock.setFixedTime(new Date(2025, 2, 3, 6));
  await page.reload();
  await sees(page, "New, from your games");
  await solve(page);
});

inBrowser("the plan comes first, and leads to its positions and puzzles", async (page) => {
  await open(page, "plan.html");
  assert.equal(await page.locator("h1").innerText(), `What ${PLAYER} should train`);
  const item = page.locator(".plan-item", { hasText: "Hanging pieces" });
  assert.match(await item.innerText(), /Blind spot[^]*Qh4\?\? puts the queen where it can be taken/);
  await item.getByRole("link", { name: /Train \d+ positions/ }).click();
  await page.getByText("You wanted to play Qh4").waitFor();
  await type(page, "Nxh4");
  assert.match(await shown(page), /Right: Nxh4/);
  await page.clock.setFixedTime(Date.now() + 24 * 3600 * 1000);
  await page.goBack();
  await item.getByRole("link", { name: "Is it safe?" }).click();
  await press(page, "It is safe");
  assert.match(await shown(page), /No: it is not safe[^]*Nxh4/);

  await page.goBack();
  await item.getByRole("link", { name: "Solve puzzles" }).click();
  await press(page, "Hint");
  await press(page, "Another hint");
  assert.match(await shown(page), /Move the \w+ on [a-h][1-8]/);
  await press(page, "Show me");
  assert.match(await shown(page), /The move is/);
});

inBrowser("drill progress that version 0.1.0 stored is still known, in the browser and by import", async (page) => {
  const file = path.join(here, "../released/0.1.0/drill-progress.json");
  const stored = fs.readFileSync(file, "utf8");
  const [{ changed }] = Object.values(JSON.parse(stored).positions).sort((a, b) => b.changed - a.changed);
  await page.clock.setFixedTime(changed + 30 * 24 * 3600 * 1000);
  await open(page, "both.html", "/drill");
  assert.match(await shown(page), /New, from your games/);
  await page.evaluate(`localStorage.setItem("blindspot-drill:", ${JSON.stringify(stored)})`);
  await page.reload();
  await sees(page, "A repeat");

  await page.evaluate("localStorage.clear()");
  await page.reload();
  await importProgress(page, file);
  await sees(page, "A repeat");
  assert.deepEqual(
    JSON.parse(fs.readFileSync(await savedFromDrill(page, "Export progress"), "utf8")),
    JSON.parse(stored),
  );
});

inBrowser("the drill is played by keyboard, and its lists and PGN are read back", async (page) => {
  await open(page, "drill.html", "/drill");
  const { from, to } = await wrongMove(page);
  await page.getByRole("button", { name: new RegExp(`^${from}`) }).focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.match(await shown(page), new RegExp(`Not ${to}`));
  await press(page, "Show me");
  await press(page, "Like");
  const liked = await savedFromDrill(page, "Save liked");
  fs.writeFileSync(liked, fs.readFileSync(liked, "utf8").repeat(5));
  assert.equal(blindspot("rank", liked, "--liked", liked, "--disliked", liked).split("\n").length, 7);
  const rated = blindspot("puzzles", "rate", "--no-engine", await savedFromDrill(page, "Save as PGN"));
  assert.match(rated, /,e1c1 d8e7 c1b2,/);
  assert.match(rated, /,c7c8n e7d7 c8b6,/);
});

inBrowser(
  "on a phone, every figure of the profile leads to its positions, and nothing overflows",
  async (page) => {
    await open(page, "player.html");
    assert.match(await shown(page), /too few games/);
    await press(page, "Plan");
    await page.getByRole("link", { name: "Details" }).click();
    await page.getByRole("link", { name: "King moves" }).click();
    await page.getByRole("link", { name: /Missed at move 1/ }).click();
    await page.getByText("Only move: O-O-O+").waitFor();
    for (const route of [
      "/plan",
      "/profile",
      "/games",
      "/game/1/11",
      "/positions",
      "/drill",
      "/insights",
      "/worksheet",
    ]) {
      await open(page, route === "/plan" ? "plan.html" : "player.html", route);
      await checkUsable(page);
    }
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

inBrowser("a worksheet has the chosen positions, and twelve print on two pages", async (page) => {
  await open(page, "plan.html", "/worksheet");
  assert.equal(await page.locator(".sheet figure").count(), 12);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2, format);
  }
  await page.getByText("Choose the positions").click();
  await press(page, "Choose none");
  const picture = await page.locator(".tile .diagram").nth(2).getAttribute("aria-label");
  await page.getByRole("checkbox").nth(2).check();
  await page.reload();
  assert.equal(await page.locator(".sheet .diagram").getAttribute("aria-label"), picture);
  assert.equal(await page.locator(".solutions li").count(), 1);
});

inBrowser("two tabs keep each other's progress, and another player's is refused", async (page) => {
  const other = await page.context().newPage();
  await open(page, "drill.html", MISSED);
  await open(other, "drill.html", MISSED);
  await giveUp(other);
  await solve(other);
  await page.bringToFront();
  await solve(page);
  await page.reload();
  await sees(page, "Tomorrow's session will have 2 repeats");

  const foreign = path.join(folder, "foreign.json");
  fs.writeFileSync(foreign, JSON.stringify({ format: "blindspot-drill", version: 1, player: "ann", positions: {} }));
  await importProgress(page, foreign);
  await sees(page, "it is the progress of ann");
});

inBrowser("games are searched and sorted, and a mistake is tried again", async (page) => {
  await open(page, "plan.html", "/games");
  const first = () => page.locator("tbody a").first().innerText();
  assert.equal(await first(), "Rival 9");
  await press(page, "Opponent");
  assert.equal(await first(), "Rival 0");
  await page.getByLabel("From").fill("2025-03-14");
  await page.reload();
  await sees(page, "6 of 10 games");
  assert.equal(await first(), "Rival 4");
  await page.getByLabel("Opponent or opening").fill("rival 7");
  assert.equal(await first(), "Rival 7");

  await open(page, "player.html", "/game/2/0");
  await press(page, "Next key moment");
  await press(page, "Try it again");
  await type(page, "h3");
  await press(page, "Try another move");
  await type(page, "o-o-o");
  await sees(page, "O-O-O+ is the best move");
});

inBrowser("the coach's overview leads to each student's report", async (page) => {
  fs.writeFileSync(path.join(folder, "roster.csv"), `name,aliases\n<i>One</i>,${PLAYER}\nSecond,\n`);
  blindspot("coach", games, "--roster", "roster.csv", "-o", "class");
  await open(page, "class/index.html");
  await page.getByRole("link", { name: "<i>One</i>" }).click();
  await page.getByText("What <i>One</i> should train").waitFor();
});
