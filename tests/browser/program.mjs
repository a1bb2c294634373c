// The real program, with real Stockfish and stand-ins for the sites.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

export const here = path.dirname(fileURLToPath(import.meta.url));
export const program = process.env.BLINDSPOT ?? path.join(here, "../../build/blindspot");
export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "blindspot-browser-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, maxRetries: 5 }));

/** Ten games in which the player hangs the queen. */
export function hungQueens(player) {
  return Array.from(
    { length: 10 },
    (_, game) =>
      `[Date "2025.03.1${game}"]\n[White "Rival ${game}"]\n[Black "${player}"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0\n\n`,
  ).join("");
}

/** Gives the process, which ends with the test, and the first line that it prints. */
async function start(context, command, args, env) {
  const child = spawn(command, args, { env, stdio: ["pipe", "pipe", "ignore"] });
  const ended = once(child, "exit");
  context.after(() => child.kill() && ended);
  const [line] = await once(readline.createInterface(child.stdout), "line");
  return { child, line };
}

/** A new, empty app. */
export async function startApp(context, depth = 8) {
  const sites = await start(context, "python3", ["-B", path.join(here, "../hosts/stand_in_sites.py")], process.env);
  const home = fs.mkdtempSync(path.join(folder, "home-"));
  const settings = path.join(home, "settings.toml");
  fs.writeFileSync(
    settings,
    `engine.depth = ${depth}\n[sites]\nlichess = "${sites.line}"\nchess_com = "${sites.line}/pub"\n`,
  );
  // With the stand-in as its proxy, an app that ignored the settings would still not reach the real sites.
  const env = { HOME: home, XDG_CACHE_HOME: folder, PATH: process.env.PATH, https_proxy: sites.line };
  const app = await start(
    context,
    program,
    ["serve", "--port", "0", "--no-open", "--data", path.join(home, "data"), "--config", settings],
    env,
  );
  return { address: app.line, playOnSite: () => sites.child.stdin.write("\n"), stop: () => app.child.kill() };
}
