// Makes a report with the real program, and uses it in real Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PLAYER = "<img src=x onerror=window.hacked=1>";
const here = path.dirname(fileURLToPath(import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "blindspot-report-"));
const games = path.join(here, "games.pgn");

function blindspot(...args) {
  const program = process.env.BLINDSPOT ?? path.join(here, "../../build/blindspot");
  return execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe", env: { ...process.env, XDG_CACHE_HOME: folder, XDG_CONFIG_HOME: folder } });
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
reportOn("plan", ...Array.from({ length: 10 }, (_, game) =>
  `[Date "2025.03.1${game}"]\n[White "Rival"]\n[Black "${PLAYER}"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0\n`));

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

/** Each test gets a browser profile of its own, and fails on any console error or request to the network. */
function inBrowser(title, body, options = {}) {
  test(title, async () => {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    await body(page, async (file, route = "") => {
      await page.goto("about:blank");
      await page.goto(`${pathToFileURL(path.join(folder, file))}#${route}`);
    });
    assert.equal(await page.evaluate("window.hacked"), undefined);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const shown = (page) => page.locator("main").innerText();
const board = (page) => page.locator(".board-frame .diagram").getAttribute("aria-label");
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const square = (page, name) => page.locator(`button[data-square=${name}]`);

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const file = path.join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

async function play(page, move) {
  await page.getByLabel("Your move").fill(move);
  await page.keyboard.press("Enter");
}

/** Answers whichever of the three cards of drill.html is shown, to the end of its line. */
async function solve(page) {
  const pieces = await board(page);
  const [from, to] = pieces.includes("white rook a1") ? ["c1", "b2"] : pieces.includes("white queen c8") ? ["b1", "c1"] : ["c8", "b6"];
  if (from === "c1") {
    await square(page, "e1").dragTo(square(page, "c1"));
  } else if (from === "b1") {
    assert.match(await shown(page), /You wanted to play c8=Q. What is the reply/);
    await play(page, "Qb1");
  } else {
    await square(page, "c7").click();
    await square(page, "c8").click();
    await press(page, "Knight");
  }
  assert.match(await shown(page), /Right so far/);
  await square(page, from).click();
  await square(page, to).click();
  assert.match(await shown(page), /Right: (Kxb2|Qxc1#|Nxb6\+)/);
  await press(page, "Next position");
}

inBrowser("a game is stepped through, with its lines, its curve and the user's notes as text", async (page, open) => {
  await open("both.html", "/game/1/0");
  assert.equal(await page.locator("h1").innerText(), `${PLAYER} – {{data}} & "co"`);
  assert.match(await shown(page), /<\/script><script>window.hacked = 1<\/script>/);
  assert.equal(await page.locator(".moves .own-note").innerText(), "<b>my own note</b>");
  await page.keyboard.press("ArrowRight");
  assert.match(await board(page), /white pawn d4/);
  await page.getByRole("button", { name: "2. Nf3", exact: true }).click();
  assert.match(await board(page), /black knight f6.*white knight f3/);

  await press(page, "Bxd3??");
  assert.match(await shown(page), /Only move: Qg6/);
  assert.equal(await page.locator(".diagram .arrow").count(), 3);
  assert.match(await page.locator(".curve svg").getAttribute("aria-label"), /\d+% at 1500/);
  await press(page, "6… Qg6");
  assert.match(await board(page), /black queen g6/);
  await page.keyboard.press("End");
  assert.match(await board(page), /white queen d3/);

  await open("both.html", "/game/4/5");
  assert.doesNotMatch(await board(page), /d5/);
  await page.keyboard.press("End");
  assert.match(await board(page), /black rook f8, black king g8/);
});

inBrowser("a failed exercise comes again, and progress outlives a reload and the report", async (page, open) => {
  await open("drill.html", "/drill");
  const first = await board(page);
  await play(page, "h3");
  assert.match(await shown(page), /Not h3/);
  await press(page, "Next position");
  assert.notEqual(await board(page), first);
  await solve(page);
  await solve(page);
  assert.equal(await board(page), first);

  await page.reload();
  assert.match(await shown(page), /2 solved · 1 to see again · 0 new/);
  await open("next-week.html", "/drill");
  assert.equal(await board(page), first);
  await solve(page);
  assert.match(await shown(page), /All done for today/);

  const progress = await saved(page, "Export progress");
  await page.evaluate("localStorage.clear()");
  await page.reload();
  await page.locator("input[type=file]").setInputFiles(games);
  await page.getByText("That file was not imported").waitFor();
  await page.locator("input[type=file]").setInputFiles(progress);
  await page.getByText("3 solved").waitFor();
});

inBrowser("a card that is solved again before it is due keeps its date", async (page, open) => {
  await open("drill.html", "/drill");
  const round = async () => {
    for (let card = 0; card < 3; ++card) await solve(page);
    return Object.values(JSON.parse(fs.readFileSync(await saved(page, "Export progress"), "utf8")).positions);
  };
  const memories = await round();
  assert.deepEqual(memories.map(({ due }) => Math.round((due - Date.now()) / 3600000)), [24, 24, 24]);
  await press(page, "Go through them all again");
  assert.deepEqual(await round(), memories);
});

inBrowser("the plan comes first, and leads to its positions and puzzles", async (page, open) => {
  await open("plan.html");
  assert.equal(await page.locator("h1").innerText(), `What ${PLAYER} should train`);
  const item = page.locator(".plan-item", { hasText: "Hanging pieces" });
  assert.match(await item.innerText(), /Blind spot[^]*Qh4 puts the queen where it can be taken/);
  await item.getByRole("link", { name: /Drill your/ }).click();
  await page.getByText("You wanted to play Qh4").waitFor();
  await play(page, "Nxh4");
  assert.match(await shown(page), /Right: Nxh4/);
  await press(page, "Next position");
  await play(page, "d6");
  assert.match(await shown(page), /d6 is good too/);

  await page.goBack();
  await item.getByRole("link", { name: /Solve \d+ puzzles/ }).click();
  await press(page, "Show me");
  assert.match(await shown(page), /The move is/);
});

inBrowser("drill progress that version 0.1.0 stored is still known, in the browser and by import", async (page, open) => {
  const file = path.join(here, "../released/0.1.0/drill-progress.json");
  const stored = fs.readFileSync(file, "utf8");
  await open("both.html", "/drill");
  assert.match(await shown(page), /0 solved/);
  await page.evaluate(`localStorage.setItem("blindspot-drill:", ${JSON.stringify(stored)})`);
  await page.reload();
  assert.match(await shown(page), /1 solved/);

  await page.evaluate("localStorage.clear()");
  await page.reload();
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByText("1 solved").waitFor();
  assert.deepEqual(JSON.parse(fs.readFileSync(await saved(page, "Export progress"), "utf8")), JSON.parse(stored));
});

inBrowser("the drill is played by keyboard, and its lists and PGN are read back", async (page, open) => {
  await open("drill.html", "/drill");
  await square(page, "h2").focus();
  for (const key of ["Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  assert.match(await shown(page), /Not h3/);
  await press(page, "Like");
  const liked = await saved(page, "Save liked");
  fs.writeFileSync(liked, fs.readFileSync(liked, "utf8").repeat(5));
  assert.equal(blindspot("rank", liked, "--liked", liked, "--disliked", liked).split("\n").length, 7);
  const rated = blindspot("puzzles", "rate", "--no-engine", await saved(page, "Save as PGN"));
  assert.match(rated, /,e1c1 d8e7 c1b2,/);
  assert.match(rated, /,c7c8n e7d7 c8b6,/);
});

inBrowser("on a phone, every figure of the profile leads to its positions, and nothing overflows", async (page, open) => {
  await open("player.html");
  assert.match(await shown(page), /too few games/);
  await page.getByRole("link", { name: "Details" }).click();
  await page.getByRole("link", { name: "King moves" }).click();
  await page.getByRole("link", { name: /Missed 1. O-O-O\+/ }).click();
  await page.getByText("Only move: O-O-O+").waitFor();
  for (const route of ["/plan", "/profile", "/games", "/game/1/11", "/positions", "/drill", "/worksheet"]) {
    await open(route === "/plan" ? "plan.html" : "player.html", route);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= 360"), route);
  }
  await open("drill.html", "/worksheet");
  assert.equal(await page.locator(".solutions li").count(), 2);
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.evaluate("getComputedStyle(document.querySelector('.solutions')).breakBefore"), "page");
}, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });

inBrowser("the coach's overview leads to each student's report", async (page, open) => {
  fs.writeFileSync(path.join(folder, "roster.csv"), `name,aliases\n<i>One</i>,${PLAYER}\nSecond,\n`);
  blindspot("coach", games, "--roster", "roster.csv", "-o", "class");
  await open("class/index.html");
  await page.getByRole("link", { name: "<i>One</i>" }).click();
  await page.getByText("What <i>One</i> should train").waitFor();
});
