import { type Query, queryText } from "../address";
import type { Engine, Place } from "../study/study";

/** Deep enough to see what hangs, and answered at once. */
const QUICK_DEPTH = 8;

const key = new URLSearchParams(location.search).get("key") ?? "";

interface Request { method?: string; query?: Query; body?: BodyInit; signal?: AbortSignal }

/** Throws an Error that the user can read. */
export async function askText(path: string, { query = {}, ...request }: Request = {}) {
  const response = await fetch(`/api/${path}${queryText(query)}`, { ...request, headers: { Authorization: `Bearer ${key}` } }).catch((error) => {
    throw request.signal?.aborted ? error : new Error("Blindspot does not answer. Start it again");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response.text();
}

export async function ask<Answer>(path: string, request: Request = {}): Promise<Answer> {
  return JSON.parse(await askText(path, request));
}

export function eventStream() {
  return new EventSource(`/api/events${queryText({ key })}`);
}

function queryOf(place: Place) {
  return { ...place, moves: place.moves.join(" ") };
}

/** A move as a person would play it. */
export function replyAt(place: Place, player?: number) {
  return ask<{ san: string }>("reply", { query: { ...queryOf(place), player } });
}

export const engine: Engine = {
  choices: (place, player) => ask("moves", { query: { ...queryOf(place), player } }),
  async *verdicts(place, tried, signal) {
    for (const depth of tried ? [null] : [QUICK_DEPTH, null]) yield await ask<Verdict>("position", { query: { ...queryOf(place), try: tried, depth }, signal });
  },
  annotated: (game) => askText(`games/${game}/pgn`),
};
