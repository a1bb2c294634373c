// The server's state, kept up to date by its event stream.

import { untilLeft } from "../address";
import { ask, eventStream, send } from "./server";

/** The player whom games belong to that are no one player's. */
export const NOBODY = 0;

export const SCALES = ["FIDE", "Lichess", "chess.com"].map((scale) => [scale, scale]);

export let state: State;
export let isConnected = true;

const changes = new EventTarget();

function take(next: State) {
  state = next;
  isConnected = true;
  changes.dispatchEvent(new Event("change"));
}

export function onChange(listener: () => void, signal?: AbortSignal) {
  changes.addEventListener("change", listener, { signal });
}

/** While the view is shown, calls back whenever `part` gives something new. */
export function watch(part: () => unknown, listener: () => void) {
  let seen = JSON.stringify(part());
  onChange(() => {
    const now = JSON.stringify(part());
    if (now === seen) return;
    seen = now;
    listener();
  }, untilLeft());
}

export async function refreshState() {
  take(await ask("state"));
}

/** For the requests that give the state. */
export async function changeState(method: string, path: string, query = {}) {
  take(await ask(path, { method, query }));
}

export async function putSettings(settings: Schemas["SettingsChange"]) {
  take(await send("PUT", "settings", settings));
}

/** A browser allows a site six connections, so only a tab in sight holds one. */
export function followState() {
  let stream: EventSource | undefined;
  function connect() {
    stream?.close();
    if (document.hidden) return;
    stream = eventStream();
    stream.onmessage = (event) => take(JSON.parse(event.data));
    stream.onerror = () => {
      isConnected = false;
      changes.dispatchEvent(new Event("change"));
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}

export function playerWith(id: number) {
  return state.players.find((player) => player.id === id);
}

/** Those whose games are reviewed. */
export function ownPlayers() {
  return state.players.filter((player) => !player.opponent && player.games > 0);
}

export function me() {
  return state.players.find(({ standing }) => standing === "me");
}

export function ratingText({ rating: { value, scale, assumed } }: Player) {
  return assumed
    ? `No rating, so ${value} on ${scale} is assumed`
    : `${value} ${scale === "FIDE" ? scale : `on ${scale}`}`;
}

export function nameOf(player: Player) {
  return player.id === NOBODY ? "Other games" : player.name;
}

export function isFetching(player: Player | undefined) {
  return player?.accounts.some(({ asked }) => asked) ?? false;
}
