import { dateText, fill, gamesByIndex, html, report } from "./dom.js";
import { drillView, inDrillOrder } from "./drill-view.js";
import { gameView } from "./game-view.js";
import { gamesView, positionsView, worksheetView } from "./lists.js";
import { planView, studentsView } from "./plan-view.js";
import { profileView } from "./profile-view.js";

/**
 * The positions behind one figure of the profile, or all.
 * @param {string | undefined} kind
 * @param {string} which A cause's id, or a place in the profile's lists.
 */
function selectionOf(kind, which) {
  const at = Number(which);
  const cause = kind === "cause" || kind === "practice" ? report.profile?.causes.find(({ id }) => id === which) : undefined;
  if (cause) {
    const exercises = report.drill.filter((exercise) => exercise.causes.includes(which) && (exercise.kind === "practice") === (kind === "practice"));
    return { title: cause.name.toLowerCase(), positions: [], exercises, path: `/${kind}/${which}` };
  }
  const all = report.profile?.positions ?? [];
  const category = kind === "category" ? report.profile?.categories[at] : undefined;
  const period = kind === "period" ? report.profile?.trend[at] : undefined;
  const tally = category ?? period;
  if (!tally) return { title: "only moves", positions: all, exercises: report.drill, path: "" };
  const positions = tally.positions.map((place) => all[place]);
  /** @param {{fen: string}} position */
  const boardOf = (position) => position.fen.split(" ", 4).join(" ");
  const missed = new Set(positions.filter((position) => position.missed).map(boardOf));
  const title = category?.name ?? `${dateText(period?.from ?? "")} to ${dateText(period?.to ?? "")}`;
  return { title, positions, exercises: report.drill.filter((exercise) => missed.has(boardOf(exercise))), path: `/${kind}/${at}` };
}

/**
 * @param {string[]} route
 * @returns {[string, HTMLElement]} The tab, and the view.
 */
function viewFor([name, first, second, third]) {
  if (report.students) return ["", studentsView(report.students)];
  const { title, positions, exercises, path } = selectionOf(first, second);
  const isSingle = report.games.length === 1;
  const game = name === "game" ? gamesByIndex.get(Number(first)) : undefined;
  if (game) return ["games", gameView(game, /^\d+$/.test(second) ? Number(second) : undefined)];
  if (name === "drill") return ["drill", drillView(path ? `Drill: ${title}` : "Drill", exercises, `#/worksheet${path}`)];
  if (name === "worksheet") return ["drill", worksheetView(inDrillOrder(exercises), `#/worksheet${path}`, Number(path ? third : first) || 0)];
  if (name === "positions") return ["profile", positionsView(title, positions, `#/drill${path}`)];
  if (report.profile && name === "profile") return ["profile", profileView(report.profile)];
  if (report.profile && (name === "plan" || (name !== "games" && !isSingle))) return ["plan", planView(report.profile)];
  return ["games", isSingle ? gameView(report.games[0], undefined) : gamesView()];
}

function showRoute() {
  document.onkeydown = null;
  const [current, view] = viewFor(location.hash.split("/").slice(1));
  const tabs = { ...(report.profile && { plan: "Plan" }), games: report.games.length === 1 ? "Game" : "Games", drill: "Drill", ...(report.profile && { profile: "Details" }) };
  const links = Object.entries(report.students ? {} : tabs).map(([tab, text]) => html("a", { href: `#/${tab}`, "aria-current": tab === current && "page" }, text));
  fill(/** @type {HTMLElement} */ (document.getElementById("tabs")), {}, links);
  fill(/** @type {HTMLElement} */ (document.getElementById("view")), {}, view).focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

const systemIsDark = window.matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => document.documentElement.classList.toggle("night", systemIsDark.matches);
systemIsDark.addEventListener("change", followSystem);
followSystem();
document.getElementById("theme")?.addEventListener("click", () => document.documentElement.classList.toggle("night"));
window.addEventListener("hashchange", showRoute);
showRoute();
