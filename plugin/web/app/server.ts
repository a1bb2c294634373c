import { type Query, queryText } from "../address";
import type { Engine, Place } from "../study/study";

/** Deep enough to see what hangs, and answered at once. */
const QUICK_DEPTH = 8;

const key = new URLSearchParams(location.search).get("key") ?? "";

interface Request {
  method?: string;
  query?: Query;
  body?: BodyInit;
  signal?: AbortSignal;
}

/** Throws an Error that the user can read. */
export async function askText(path: string, { query = {}, ...request }: Request = {}) {
  // The server cannot see that a request was given up, so it is told.
  const errand = request.signal && crypto.randomUUID();
  const cancel = () => askText("cancel", { method: "POST", query: { name: errand } }).catch(() => {});
  request.signal?.addEventListener("abort", cancel);
  const response = await fetch(`/api/${path}${queryText({ ...query, errand })}`, {
    ...request,
    headers: { Authorization: `Bearer ${key}` },
  })
    .catch((error) => {
      throw request.signal?.aborted ? error : new Error("Blindspot does not answer. Start it again");
    })
    .finally(() => request.signal?.removeEventListener("abort", cancel));
  if (!response.ok) throw new Error((await response.json()).error);
  return response.text();
}

export async function ask<Answer>(path: string, request: Request = {}): Promise<Answer> {
  return JSON.parse(await askText(path, request));
}

export function send<Answer>(method: string, path: string, json: object) {
  return ask<Answer>(path, { method, body: JSON.stringify(json) });
}

export function eventStream() {
  return new EventSource(`/api/events${queryText({ key })}`);
}

function queryOf(place: Place) {
  return { ...place, moves: place.moves.join(" ") };
}

/** A move as a person would play it. */
export function replyAt(place: Place, player?: number) {
  return ask<Step>("reply", { query: { ...queryOf(place), player } });
}

export const engine: Engine = {
  choices: (place, player) => ask("moves", { query: { ...queryOf(place), player } }),
  async *verdicts(place, tried, signal) {
    for (const depth of tried ? [null] : [QUICK_DEPTH, null])
      yield await ask<Verdict>("position", { query: { ...queryOf(place), try: tried, depth }, signal });
  },
  annotated: (game) => askText(`games/${game}/pgn`),
};
