// A view's address is the page's fragment, such as #/game/3/12?side=black.

export type Query = Record<string, string | number | false | null | undefined>;

let visit = new AbortController();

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

export function queryText(query: Query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}

export function link(path: string, query: Query = {}) {
  return `#/${path}${queryText(query)}`;
}

export function gameLink(position: { index: number; ply: number }) {
  return link(`game/${position.index}/${position.ply - 1}`);
}

/** Keeps the place within a view, for Back and reload, without a step in the browser's history. */
export function keepPlace(changes: Query, path = currentAddress().path.join("/")) {
  history.replaceState(null, "", link(path, { ...Object.fromEntries(currentAddress().query), ...changes }));
}

/** Is aborted when another view takes this one's place. */
export function untilLeft() {
  return visit.signal;
}

export function leaveView() {
  visit.abort();
  visit = new AbortController();
}

/** Keys of this view, unless they are typed into a field or used by the board. */
export function onKeys(actions: Record<string, () => void>) {
  document.addEventListener(
    "keydown",
    (event) => {
      const isTaken =
        event.defaultPrevented || (event.target instanceof Element && event.target.matches("input, select, textarea"));
      if (isTaken || !Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[event.key]();
    },
    { signal: untilLeft() },
  );
}
