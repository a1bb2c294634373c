import { gamesByIndex, html } from "./dom.js";
import { numbered } from "./position.js";
import { memories } from "./progress.js";

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * As EPD, oldest first, for `blindspot rank`.
 * @param {Memory["taste"]} taste
 */
export function tasteList(taste) {
  return [...memories.values()].filter((memory) => memory.taste === taste).sort((a, b) => a.changed - b.changed).map((memory) => `${memory.epd}\n`).join("");
}

/** @param {Exercise[]} exercises */
export function drillPgn(exercises) {
  return exercises.map((exercise) => {
    const game = gamesByIndex.get(exercise.index ?? 0);
    const tags = {
      Event: `Drill ${exercise.id}`, Site: "?", Date: (game?.date || "????.??.??").replaceAll(".00", ".??"), Round: "?", White: game?.sides[0].name ?? "?", Black: game?.sides[1].name ?? "?",
      Result: "*", ...(exercise.chess960 && { Variant: "Chess960" }), SetUp: "1", FEN: exercise.fen,
    };
    const head = Object.entries(tags).map(([name, value]) => `[${name} "${String(value).replace(/["\\]/g, "\\$&")}"]\n`).join("");
    return `${head}\n${numbered(exercise.fen, exercise.line).replace("…", "...")} *\n\n`;
  }).join("");
}
