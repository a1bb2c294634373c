// Prints what the script of a report derives from the data in its page.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const source = fileURLToPath(new URL("../../plugin/web/study/review.ts", import.meta.url));
const script = execFileSync("esbuild", [source], { encoding: "utf8" });
const { shownGame } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

const page = fs.readFileSync(process.argv[2], "utf8");
const report = JSON.parse(/<script id="data"[^>]*>(.*)<\/script>/.exec(page)[1]);
console.log(JSON.stringify({ ...report, games: report.games.map((game) => shownGame(game)) }));
