// Prints what the script of a report derives from the data in its page. The keys of a game are sorted.

import fs from "node:fs";

const script = fs.readFileSync(new URL("../../plugin/web/review.js", import.meta.url), "utf8");
const { readReport } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

const page = fs.readFileSync(process.argv[2], "utf8");
const report = readReport(/<script id="data"[^>]*>(.*)<\/script>/.exec(page)[1]);
const sorted = (key, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
const games = report.games.map((game) => JSON.stringify(game, sorted)).join(",\n");
console.log(JSON.stringify({ ...report, games: [] }).replace('"games":[]', () => `"games":[${games}]`).replaceAll("<", "\\u003c"));
