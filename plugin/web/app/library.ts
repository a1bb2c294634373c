import { link, untilLeft } from "../address";
import { Progress } from "../study/progress";
import { shownGame } from "../study/review";
import type { Study } from "../study/study";
import { ask, askText, engine } from "./server";
import { playerWith, watch } from "./state";

export function studyOf({ id, name, key, aliases }: Player): Study {
  const path = `players/${id}`;
  return {
    player: name,
    engine,
    rows: () => ask(`${path}/games`),
    profile: () => ask(`${path}/profile`),
    cards: () => ask(`${path}/cards`),
    game: async (index) => shownGame(await ask(`games/${index}`, { signal: untilLeft() })),
    editLink: (index) => link(`edit/${index}`, { player: id }),
    onNewRows: (listener) =>
      watch(() => [playerWith(id)?.games, playerWith(id)?.reviewed, playerWith(id)?.failed], listener),
    async progress() {
      const [schedule, stored] = await Promise.all([ask<number[][]>("schedule"), askText(`${path}/progress`)]);
      const unread = [stored];
      // The server merges card by card, so only what has changed is sent.
      return new Progress([key, ...aliases.map((alias) => alias.key)], schedule, {
        read: () => unread.pop() ?? null,
        write: (_, body) => ask(`${path}/progress`, { method: "PUT", body }),
      });
    },
  };
}
