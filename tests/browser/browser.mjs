// Real Chromium, and what a user does in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import path from "node:path";
import { after, test } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";
import { folder, startApp } from "./program.mjs";

export const PLAYER = "<img src=x onerror=window.hacked=1>";

const executablePath =
  process.env.CHROMIUM ??
  execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Each test gets a browser profile of its own, and fails on any error in the page, or request to another computer. */
export function inBrowser(title, body, options = {}) {
  test(title, async (context) => {
    const profile = await browser.newContext(options);
    context.after(() => profile.close());
    profile.setDefaultTimeout(Number(process.env.PATIENCE ?? 120000));
    const faults = [];
    profile.on("weberror", (error) => faults.push(error.error().message));
    // The app shows a refused request to the user, and the browser logs it too.
    profile.on(
      "console",
      (message) =>
        message.type() === "error" &&
        !message.text().startsWith("Failed to load resource") &&
        faults.push(message.text()),
    );
    profile.on(
      "request",
      (request) => /^(file:|data:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
    );
    const page = await profile.newPage();
    await body(page, context);
    assert.equal(await page.evaluate("window.hacked"), undefined);
    assert.deepEqual(faults, []);
  });
}

/** Opens a new, empty app. */
export async function openApp(page, context) {
  const app = await startApp(context);
  await page.goto(app.address);
  return { ...app, go: (route) => page.goto(`${app.address}#/${route}`) };
}

export async function begin(page, text) {
  await page.getByLabel("Your user name").fill(text);
  await press(page, "Start learning");
}

export const upload = (page, ...texts) =>
  page
    .locator("input[type=file]")
    .setInputFiles(
      texts.map((text, at) => ({ name: `file ${at + 1}`, mimeType: "text/plain", buffer: Buffer.from(text) })),
    );

/** Answers "Who is this?" with the name that is ticked already. */
export async function confirmOwner(page, whom) {
  if (whom) await page.getByLabel(/^Who .* is$/).selectOption({ label: whom });
  await press(page, "Add the games");
}

export const shown = (page) => page.locator("main").innerText();
export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();
export const board = (page) => page.locator(".cm-chessboard").getAttribute("aria-label");
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();
export const square = (page, name) => page.locator(`.movable rect[data-square=${name}]`);

export async function move(page, from, to) {
  await square(page, from).click();
  await square(page, to).click();
}

export async function type(page, san) {
  await page.locator(".movable").waitFor();
  await page.getByLabel("Your move").fill(san);
  await page.keyboard.press("Enter");
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const file = path.join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** Nothing overflows, and axe-core has no serious finding. */
export async function checkUsable(page) {
  await page.locator("main h1").first().waitFor();
  await page.locator("main .waiting").first().waitFor({ state: "detached" });
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url());
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
}
