import type { Material } from "./agenda";
import { colourOf, exerciseKindOf } from "./cards";
import { capitalised, dateText } from "./words";

/** Cards, and the only moves that some of them come from. `path` is what names them in an address. */
export interface Selection {
  title: string;
  positions: OnlyMove[];
  cards: Card[];
  path: string;
  /** How it is trained: in today's session, or by one kind of task. */
  way: "session" | "cards" | "exercises" | "puzzles";
  cause?: string;
}

function boardOf(position: { fen: string }) {
  return position.fen.split(" ", 4).join(" ");
}

/**
 * What is behind one figure of the profile, or else all.
 * @param which A cause's id, a colour, or a place in the profile's lists.
 */
export function selectionOf(profile: Profile | null, cards: Card[], kind: string, which: string): Selection {
  const path = `/${kind}/${which}`;

  if (kind === "lines" || kind === "opening-errors") {
    const kinds = kind === "lines" ? ["line", "unsound"] : ["unsound", "repertoire"];
    const own = cards.filter((card) => kinds.includes(card.kind) && colourOf(card) === which);
    const title = `your ${kind === "lines" ? "repertoire" : "opening errors"} with ${capitalised(which)}`;
    return { title, positions: [], cards: own, path, way: "cards" };
  }
  const way = kind === "cause" ? "cards" : kind === "practice" ? "puzzles" : kind === "exercises" ? kind : undefined;
  const cause = profile?.causes.find(({ id }) => id === which);
  if (way && cause) {
    const own = cards.filter(
      (card) => card.causes.includes(which) && (card.kind === "practice") === (way === "puzzles"),
    );
    return { title: cause.name.toLowerCase(), positions: [], cards: own, path, way, cause: which };
  }
  if (way === "puzzles") return { title: "", positions: [], cards: [], path: "/practice", way };
  const all = profile?.positions ?? [];
  const category = kind === "category" ? profile?.categories[Number(which)] : undefined;
  const period = kind === "period" ? profile?.trend[Number(which)] : undefined;
  const tally = category ?? period;
  if (!tally && kind !== "missed") return { title: "only moves", positions: all, cards, path: "", way: "session" };
  const positions = tally ? (tally.positions ?? []).map((place) => all[place]) : all;
  const missed = new Set(positions.filter((position) => position.missed).map(boardOf));
  const title = category?.name ?? (period ? `${dateText(period.from)} to ${dateText(period.to)}` : "only moves");
  return { title, positions, cards: cards.filter((card) => missed.has(boardOf(card))), path, way: "cards" };
}

/** Without a selection, all that there is to train. `cards` has the kept ones too. */
export function materialOf(
  selection: Selection | undefined,
  profile: Profile | null,
  cards: Card[],
  exercises: Exercise[],
): Material {
  if (!selection || selection.way === "session") return { cards, exercises, topics: profile?.plan ?? [] };
  const { cause } = selection;
  if (!cause) return { cards: selection.cards, exercises: [], topics: [] };
  return {
    cards: cards.filter(({ causes }) => causes.includes(cause)),
    exercises: exercisesOn(cause, exercises),
    topics: profile?.causes.filter(({ id }) => id === cause) ?? [],
  };
}

export function exercisesOn(cause: string, exercises: Exercise[]) {
  return exercises.filter(({ kind, causes }) => kind === exerciseKindOf(cause) && causes.includes(cause));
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
