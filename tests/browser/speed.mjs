// A benchmark of the app: node speed.mjs GAMES.pgn
// One side of each of the file's first 5,000 games is given to one player. It takes about five minutes.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const GAMES = 5000;
const STUDIED = 200;
const REQUESTS = 10000;
const SCREENS = {
  start: "h1",
  home: ".plan-tile",
  games: "tbody tr",
  plan: ".example",
  "game/1/0": ".movable",
  drill: ".movable",
  play: ".cm-chessboard",
  openings: ".side:has(.branches) .findings",
  puzzles: "h1",
  students: ".students ol",
  analyses: "h1",
  settings: "h1",
  worksheet: ".sheet figure",
};

const program = process.env.BLINDSPOT ?? fileURLToPath(new URL("../../build/blindspot", import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "blindspot-speed-"));
const app = spawn(program, ["serve", "--no-open", "--port", "0", "--data", folder], {
  env: { ...process.env, XDG_CACHE_HOME: folder },
  stdio: ["ignore", "pipe", "ignore"],
});
const [address] = await once(readline.createInterface(app.stdout), "line");

async function ask(route, query = {}, request = {}) {
  const response = await fetch(`${address.replace("/?", `/api/${route}?`)}&${new URLSearchParams(query)}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

function spread(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms (${times.length})`;
}

const pause = (paused) => ask("settings", {}, { method: "PUT", body: JSON.stringify({ paused }) });
const megabytes = () => Math.round(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${app.pid}/status`, "utf8"))[1] / 1024);
const cpuTicks = () =>
  fs
    .readFileSync(`/proc/${app.pid}/stat`, "utf8")
    .split(" ")
    .slice(13, 15)
    .reduce((sum, ticks) => sum + Number(ticks), 0);

/** From the change of address to the frame after the screen's main part is there. */
function timeToOpen(page, route, part) {
  return page.evaluate(`(async () => {
    const old = document.querySelector("main > *");
    const start = performance.now();
    location.hash = "#/${route}";
    while (old.isConnected || !document.querySelector("main ${part}")) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return Math.round(performance.now() - start);
  })()`);
}

/** From the key to the end of the first frame in which the condition holds. */
function timeOfStep(page, condition) {
  return page.evaluate(`(async () => {
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (!(${condition}));
    await new Promise((resolve) => setTimeout(resolve));
    return Math.round(performance.now() - start);
  })()`);
}

/** 150 moves, with 200 variations of six plies. Gives its index. */
async function addLongGame() {
  const quietMoves = async (moves) =>
    (await ask("moves", { moves: moves.join(" ") })).moves.map(({ san }) => san).filter((san) => !/[x+#]/.test(san));
  const extended = async (moves) => {
    const quiet = await quietMoves(moves);
    return quiet.length > 0 ? [...moves, quiet[Math.floor(Math.random() * quiet.length)]] : moves.slice(0, -2);
  };
  let game = [];
  while (game.length < 300) game = await extended(game);
  const text = [...game];
  for (let ply = 50; ply < 250; ++ply) {
    const others = (await ask("moves", { moves: game.slice(0, ply).join(" ") })).moves.filter(
      ({ san }) => san !== game[ply],
    );
    let line = [...game.slice(0, ply), (others[0] ?? { san: game[ply] }).san];
    for (let more = 0; more < 5 && (await quietMoves(line)).length > 0; ++more) line = await extended(line);
    text[ply] += ` (${line.slice(ply).join(" ")})`;
  }
  return (await ask("games", {}, { method: "POST", body: `1. ${text.join(" ")} *` })).first_game;
}

try {
  const pgn = execFileSync(program, ["convert", process.argv[2], "--first", String(GAMES)], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const games = pgn
    .split(/(?=\[Event )/)
    .map((game, at) => game.replace(at % 2 ? /\[(White) ".*"/ : /\[(Black) ".*"/, '[$1 "player"'));
  let player;
  console.log(
    "Storing the games:",
    await milliseconds(async () => ({ player } = await ask("games", {}, { method: "POST", body: games.join("") }))),
    "ms",
  );
  const rows = await ask(`players/${player}/games`);
  console.log(
    `The newest of ${rows.length} is reviewed:`,
    await milliseconds(() => ask(`games/${rows[0].index}`)),
    "ms",
  );

  // Random moves, so that no answer comes from the cache.
  const verdicts = [];
  for (let moves = []; verdicts.length < 100; moves = moves.length < 40 ? moves : []) {
    const legal = (await ask("moves", { moves: moves.join(" ") })).moves.filter(({ san }) => !san.endsWith("#"));
    const { san } = legal[Math.floor(Math.random() * Math.min(legal.length, 6))];
    verdicts.push(await milliseconds(() => ask("position", { moves: moves.join(" "), try: san })));
    moves.push(san);
    await sleep(200);
  }
  console.log("A verdict during the import:", spread(verdicts));

  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${address}#/game/${rows[0].index}`);
  await page.locator(".engine-line").first().waitFor();
  const firstLines = [];
  for (let step = 0; step < 30; ++step) {
    firstLines.push(await timeOfStep(page, `document.querySelector(".engine-line")`));
    await sleep(300);
  }
  console.log("The first engine line during the import:", spread(firstLines));
  await page.goto("about:blank");

  while ((await ask("state")).players[1].studied < STUDIED) await sleep(1000);
  await pause(true);
  await ask("games/1");
  await ask(`players/${player}/repertoire/cards`);

  await page.goto(`${address}#/game/${await addLongGame()}`);
  await page.locator(".movable").waitFor();
  const steps = [];
  for (let step = 0; step < 300; ++step) steps.push(await timeOfStep(page, "true"));
  console.log(`A step through 150 moves with ${await page.locator(".variation").count()} variations:`, spread(steps));

  await page.goto(`${address}#/analysis`);
  await page.locator(".note").waitFor();
  const times = Object.fromEntries(Object.keys(SCREENS).map((route) => [route, []]));
  for (let round = 0; round < 5; ++round) {
    for (const [route, part] of Object.entries(SCREENS)) times[route].push(await timeToOpen(page, route, part));
  }
  for (const [route, some] of Object.entries(times)) console.log(`${route}:`, spread(some));

  const routes = [
    ["state"],
    ["games/1"],
    ["moves", { moves: "e4 c5" }],
    ["position", { try: "g4", depth: 8 }],
    [`players/${player}/profile`],
  ];
  const memory = [];
  for (let request = 1; request <= REQUESTS; ++request) {
    await ask(...routes[request % routes.length]);
    if (request % 2000 === 0) memory.push(megabytes());
  }
  console.log("Memory after each 2,000 requests:", memory.join(", "), "MB");

  const before = cpuTicks();
  await sleep(30000);
  console.log("CPU in 30 idle seconds, with a tab open:", 10 * (cpuTicks() - before), "ms");
  await browser.close();
} finally {
  app.kill();
  await once(app, "exit");
  fs.rmSync(folder, { recursive: true });
}
