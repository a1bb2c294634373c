// The app: the views of a report for any stored player, and those that need the server.

import { keepPlace, link, queryValue } from "../address";
import { button, byId, fill, html, linkButton, notice, select } from "../dom";
import { failureView, followAddress, showTabs, useTheme } from "../frame";
import { gameView } from "../views/game-view";
import { studyView, tabOf } from "../views/study-views";
import { showActivity, tellFailure } from "./activity";
import { gameEditView } from "./game-edit-view";
import { homeView } from "./home-view";
import { studyOf } from "./library";
import { openingsView } from "./openings-view";
import { peopleView } from "./people-view";
import { personView } from "./person-view";
import { playView } from "./play-view";
import { puzzlesView } from "./puzzles-view";
import { ask, engine } from "./server";
import { startView } from "./start-view";
import {
  changeState,
  followState,
  me,
  nameOf,
  NOBODY,
  ownPlayers,
  playerWith,
  putSettings,
  refreshState,
  state,
  watch,
} from "./state";

const TABS = {
  home: "Home",
  games: "Games",
  drill: "Train",
  play: "Play",
  openings: "Openings",
  puzzles: "Puzzles",
  students: "People",
};
/** Views that belong to another tab, or to none. */
const OTHER_VIEWS: Record<string, string> = { start: "", position: "", person: "students", edit: "games" };
/** Seconds after which a tab that is opened looks for new games again. */
const STALE_AFTER = 600;

/** The one in the address, or else the one who was last looked at. */
function chosenPlayer() {
  const own = ownPlayers();
  const wanted = queryValue("player") ? Number(queryValue("player")) : state.settings.player;
  return (
    state.players.find(
      ({ id, games }) => id === wanted && games > 0 && (queryValue("player") || !playerWith(id)?.opponent),
    ) ??
    own.find(({ id }) => id === me()?.id) ??
    own.at(-1)
  );
}

function quit() {
  const farewell = () =>
    fill(
      document.body,
      {},
      html("main", {}, notice("Blindspot has quit", "Everything is saved. You can close this tab.")),
    );
  ask("quit", { method: "POST" }).then(farewell, tellFailure);
}

function showPlayerMenu(player: Player | undefined, tab: string) {
  const listed = player?.opponent ? [...ownPlayers(), player] : ownPlayers();
  const menu = select(
    listed.map((one) => [String(one.id), nameOf(one)]),
    String(player?.id),
    (id) => (location.hash = link(tab || "home", { player: id })),
  );
  menu.ariaLabel = "Player";
  fill(
    byId("menu"),
    {},
    listed.length > 1 && menu,
    player && linkButton("Add games", link("start")),
    button("Quit", quit),
  );
}

/** A game of no moves, from which every move is the user's own. */
async function analysisGame(): Promise<Game> {
  const { start } = await engine.choices({ fen: queryValue("fen"), moves: [] });
  const side = {
    name: "",
    rating: 0,
    scale: "Lichess" as const,
    assumed: true,
    judged: true,
    accuracy: null,
    curve_from: 0,
    curve_to: 0,
  };
  return {
    index: 0,
    sides: [{ ...side, judged: start.includes(" w ") }, side],
    date: "",
    event: "",
    result: "*",
    fen: start,
    win: 50,
    comment: "",
    story: "",
    moves: [],
  };
}

async function viewOf(path: string[], showAgain: () => void) {
  const [view] = path;
  const player = chosenPlayer();
  const tab = Object.hasOwn(TABS, view)
    ? view
    : ["games", "drill"].includes(tabOf(view))
      ? tabOf(view)
      : Object.hasOwn(OTHER_VIEWS, view)
        ? OTHER_VIEWS[view]
        : "home";
  showTabs(TABS, tab);
  showPlayerMenu(player, tab);
  if (player) keepPlace({ player: player.id });
  if (player && !player.opponent && player.id !== state.settings.player)
    putSettings({ player: player.id }).catch(tellFailure);

  if (view === "position") return gameView(studyOf(playerWith(NOBODY) as Player), await analysisGame(), 0);
  if (view === "play") return playView(player, path[1] === "game");
  if (view === "puzzles") return puzzlesView();
  if (view === "openings") return openingsView(player, path[1] === "prepare", showAgain);
  if (view === "students") return peopleView(showAgain);
  if (view === "person") return personView(Number(path[1]), showAgain);
  if (view === "edit") return gameEditView(Number(path[1]));
  if (view === "start" || !player) return startView();
  if (!tabOf(view)) return homeView(player);
  // Until a player's first games are studied, these views only say so.
  if (player.studied === 0 && tab !== "games") watch(() => playerWith(player.id)?.plan_basis, showAgain);
  return studyView(studyOf(player), path);
}

function fetchStaleAccounts() {
  const isStale = ({ asked, fetched_at }: Account) => !asked && fetched_at < Date.now() / 1000 - STALE_AFTER;
  for (const { id, opponent, accounts } of state.players) {
    if (!opponent && !state.settings.paused && accounts.some(isStale))
      changeState("POST", `players/${id}/fetch`).catch(tellFailure);
  }
}

export async function startApp() {
  try {
    await refreshState();
  } catch (error) {
    fill(
      byId("view"),
      {},
      failureView(error, () => location.reload()),
    );
    return;
  }
  useTheme(state.settings.theme, (theme) => putSettings({ theme }).catch(tellFailure));
  showActivity();
  followState();
  fetchStaleAccounts();
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || refreshState().then(fetchStaleAccounts, () => {}),
  );
  const show: () => void = followAddress((path) => viewOf(path, () => show()));
}
