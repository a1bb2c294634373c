// The app's server as a source.

import type { Library } from "../model/library";
import { Progress } from "../model/progress";
import type { Engine, Keeper, Place, Server, Study } from "./source";

export function engineOf(server: Server): Engine {
  const queryOf = (place: Place) => ({ ...place, moves: place.moves.join(" ") });
  return {
    choices: (place, signal) => server.ask("moves", { query: queryOf(place), signal }),
    verdict: (place, tried, signal) => server.ask("position", { query: { ...queryOf(place), try: tried }, signal }),
    reply: (place, signal) => server.ask("reply", { query: queryOf(place), signal }),
    lines: (place, depth, known, signal) => server.ask("lines", { query: { ...queryOf(place), depth, known }, signal }),
  };
}

let keepers = 0;

interface SheetAddress {
  path: string;
  basis: string;
}

/** @param first A function, for a sheet that is only made when there is something to keep. */
export function keeperOf({ server, outbox }: Library, first: SheetAddress | (() => Promise<SheetAddress>)): Keeper {
  const name = `notes ${++keepers}`;
  let sheet = typeof first === "function" ? undefined : first;
  let newest: Variation | undefined;
  return {
    save(line, onMerged) {
      newest = line;
      outbox.send(name, async () => {
        sheet ??= typeof first === "function" ? await first() : first;
        const saved = await server.send<Sheet>("PUT", `${sheet.path}/notes`, { line, basis: sheet.basis });
        // Later edits know nothing of the other tab's notes, so they must be merged too.
        if (saved.merged && line !== newest) return;
        sheet.basis = saved.basis;
        if (saved.merged) onMerged(saved.line);
      });
    },
    async look(onChanged) {
      if (!sheet || !outbox.isEmpty.value) return;
      const last = newest;
      const stored = await server.ask<Sheet>(`${sheet.path}/notes`).catch(() => undefined);
      if (!stored || stored.basis === sheet.basis || newest !== last) return;
      sheet.basis = stored.basis;
      onChanged(stored.line);
    },
  };
}

export function studyOf(library: Library, { id, name, key, aliases }: Player): Study {
  const { server, outbox } = library;
  const path = `players/${id}`;
  const now = () => library.playerWith(id);
  return {
    player: name,
    rows: () => server.ask(`${path}/games`),
    profile: () => server.ask(`${path}/profile`),
    cards: () => server.ask(`${path}/cards`),
    exercises: () => server.ask(`${path}/exercises`),
    rating: () => now()?.rating_on_lichess ?? 1500,
    puzzles: () => async (rating, themes, skipped) => {
      await outbox.settled();
      const found = await server.ask<Card[]>(`${path}/practice`, {
        query: { rating, themes: themes.join(" "), count: 5 },
      });
      return found.filter((card) => !skipped.includes(card.id));
    },
    rowsVersion: () => [now()?.games, now()?.reviewed, now()?.failed].join(),
    planVersion: () => now()?.plan_basis ?? "",
    async game(index, signal) {
      await outbox.settled();
      const [review, { line, basis }] = await Promise.all([
        server.ask<Review>(`games/${index}`, { signal }),
        server.ask<Sheet>(`games/${index}/notes`),
      ]);
      return { review, line, keep: keeperOf(library, { path: `games/${index}`, basis }) };
    },
    async progress() {
      await outbox.settled();
      const [schedule, stored] = await Promise.all([
        server.ask<number[][]>("schedule"),
        server.askText(`${path}/progress`),
      ]);
      const unread = [stored];
      const put = (body: string) => server.ask(`${path}/progress`, { method: "PUT", body });
      // The server merges, so only what is new is sent.
      return new Progress([key, ...aliases.map((alias) => alias.key)], schedule, {
        read: () => unread.pop() ?? null,
        write: (_, body) => outbox.send(body, () => put(body)),
        accept: put,
      });
    },
    library: {
      engine: engineOf(server),
      played: (fen, side, signal) => server.ask(`${path}/played`, { query: { fen, side }, signal }),
      lines: () => outbox.settled().then(() => server.ask(`${path}/repertoire/cards`)),
      deviation: (game) => server.ask(`games/${game}/deviation`),
      annotated: (game) => outbox.settled().then(() => server.askText(`games/${game}/pgn`)),
    },
  };
}
