// A short journey through the app, and the report's storage, in real Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { folder, hungQueens, program, startApp } from "./program.mjs";

const executablePath =
  process.env.FIREFOX ??
  execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim();

/** Each start has the same profile, as a user's browser has. */
async function inFirefox(journey) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    userDataDir: path.join(folder, "profile"),
    timeout: 120000,
    defaultViewport: { width: 1366, height: 768 },
    // Its own requests to other computers end at a closed port. The loopback address never goes through a proxy.
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": 9,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": 9,
      "network.proxy.failover_direct": false,
    },
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const sees = (text) => page.waitForFunction(`document.body.innerText.includes(${JSON.stringify(text)})`);
    async function centreOf(square) {
      const { x, y, width } = await (await page.waitForSelector(`.movable rect[data-square=${square}]`)).boundingBox();
      return [x + width / 2, y + width / 2];
    }
    async function drag(from, to, button = "left") {
      await page.mouse.move(...(await centreOf(from)));
      await page.mouse.down({ button });
      await page.mouse.move(...(await centreOf(to)), { steps: 3 });
      await page.mouse.up({ button });
    }
    await journey({ page, sees, drag });
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

test("a game is reviewed, and the user's move and arrow are kept", async (context) => {
  const { address } = await startApp(context);
  await inFirefox(async ({ page, sees, drag }) => {
    await page.goto(address);
    await page.locator("button::-p-text(Try a sample)").click();
    await sees("The story of the game");
    await sees("play it");
    const { width, y } = await (await page.$(".board-frame")).boundingBox();
    assert.ok(width > 600 && y + width < 768, `${width} at ${y}`);
    await drag("g2", "g4");
    await drag("d7", "d5", "right");
    await sees("1. g4 is a");
    await page.reload();
    await page.waitForSelector(".arrow.G");
    await page.waitForSelector(".variation .move.own");
  });
});

test("a report's progress outlives the browser, and a new report in its place", async () => {
  const report = path.join(folder, "report.html");
  const write = (games) =>
    execFileSync(program, ["annotate", "-", "--player", "Ann", "--depth", "8", "--report", report], {
      input: games,
      stdio: "pipe",
      env: { ...process.env, XDG_CACHE_HOME: folder, XDG_CONFIG_HOME: folder },
    });
  write(hungQueens("Ann").split("\n\n", 2).join("\n\n"));
  await inFirefox(async ({ page, sees, drag }) => {
    await page.goto(`${pathToFileURL(report)}#/drill`);
    await sees("You wanted to play Qh4");
    await drag("f3", "h4");
    await sees("It comes again on");
  });
  fs.rmSync(report);
  write(hungQueens("Ann"));
  await inFirefox(async ({ page, sees }) => {
    await page.goto(`${pathToFileURL(report)}#/drill/missed/all`);
    await sees("1 being learnt");
  });
});
