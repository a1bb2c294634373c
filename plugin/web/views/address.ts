// A view's address is the page's fragment, such as #/game/3/12?side=black.

import { signal } from "@preact/signals";
import { type Query, queryText } from "../api/source";

/** Browsers refuse more than some dozens of changes of address in a few seconds, as when a key is held. */
const MOST_CHANGES = 20;
const SPELL = 1500; // milliseconds

/** Rises whenever the user goes to another view. */
export const visit = signal(0);

let changes: number[] = [];
let putOff: ReturnType<typeof setTimeout> | undefined;

window.addEventListener("hashchange", () => {
  clearTimeout(putOff);
  ++visit.value;
});

export function currentAddress() {
  const [path, query] = location.hash.split("?");
  return { path: path.split("/").slice(1), query: new URLSearchParams(query) };
}

export function queryValue(name: string) {
  return currentAddress().query.get(name) ?? "";
}

/** A value that holds words, such as moves in SAN. */
export function queryWords(name: string) {
  return queryValue(name).split(" ").filter(Boolean);
}

/** It names this tab's player, so that it leads to the same games in any other. */
export function link(path: string, query: Query = {}) {
  return `#/${path}${queryText({ player: queryValue("player"), ...query })}`;
}

export function goTo(path: string, query: Query = {}) {
  location.hash = link(path, query);
}

/** To the position after that move. */
export function gameLink({ index, ply }: { index: number; ply: number }) {
  return link(`game/${index}/${ply}`);
}

/** Keeps the place within a view, for Back and reload, without a step in the browser's history. */
export function keepPlace(query: Query, path = currentAddress().path.join("/")) {
  const address = link(path, { ...Object.fromEntries(currentAddress().query), ...query });
  const write = () => history.replaceState(null, "", address);
  clearTimeout(putOff);
  changes = changes.filter((time) => time > Date.now() - SPELL);
  if (changes.length >= MOST_CHANGES) {
    putOff = setTimeout(write, SPELL / 10);
  } else if (address !== location.hash) {
    changes.push(Date.now());
    write();
  }
}
