import { dateText } from "./words";

/** Cards, and the only moves that some of them come from. `path` is what names them in an address. */
export interface Selection {
  title: string;
  positions: OnlyMove[];
  exercises: Card[];
  path: string;
}

function boardOf(position: { fen: string }) {
  return position.fen.split(" ", 4).join(" ");
}

/**
 * What is behind one figure of the profile, or else all.
 * @param which A cause's id, or a place in the profile's lists.
 */
export function selectionOf(profile: Profile | null, cards: Card[], kind: string, which: string): Selection {
  const path = `/${kind}/${which}`;

  const cause = kind === "cause" || kind === "practice" ? profile?.causes.find(({ id }) => id === which) : undefined;
  if (cause) {
    const exercises = cards.filter(
      (card) => card.causes.includes(which) && (card.kind === "practice") === (kind === "practice"),
    );
    return { title: cause.name.toLowerCase(), positions: [], exercises, path };
  }
  const all = profile?.positions ?? [];
  const category = kind === "category" ? profile?.categories[Number(which)] : undefined;
  const period = kind === "period" ? profile?.trend[Number(which)] : undefined;
  const tally = category ?? period;
  if (!tally) return { title: "only moves", positions: all, exercises: cards, path: "" };
  const positions = (tally.positions ?? []).map((place) => all[place]);
  const missed = new Set(positions.filter((position) => position.missed).map(boardOf));
  const title = category?.name ?? `${dateText(period?.from ?? "")} to ${dateText(period?.to ?? "")}`;
  return { title, positions, exercises: cards.filter((card) => missed.has(boardOf(card))), path };
}

/**
 * Usually the most to gain comes first: what cost much, and what most peers find. A blunder's refutation comes just before
 * its better move, which would give it away. Practice cards cost nothing, so they stay last, in their order.
 */
export function inDrillOrder(exercises: Card[], usesRanker = false) {
  const worth = (exercise: Card) =>
    usesRanker ? (exercise.rank ?? 0) : exercise.cost * (1.1 - (exercise.p_miss ?? 0));
  return [...exercises].sort((a, b) => worth(b) - worth(a) || Number(b.kind === "reply") - Number(a.kind === "reply"));
}
