// Prints what the script of a report derives from the data in its page. The keys of a game are sorted.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL("../../plugin/web/study/review.ts", import.meta.url));
const script = execFileSync("esbuild", [source], { encoding: "utf8" });
const { shownGame } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

const page = fs.readFileSync(process.argv[2], "utf8");
const report = JSON.parse(/<script id="data"[^>]*>(.*)<\/script>/.exec(page)[1]);
const sorted = (key, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
const games = report.games.map((game) => JSON.stringify(shownGame(game), sorted)).join(",\n");
console.log(JSON.stringify({ ...report, games: [] }).replace('"games":[]', () => `"games":[${games}]`).replaceAll("<", "\\u003c"));
