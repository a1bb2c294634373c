// A walk through one person's openings.

import { computed, signal } from "@preact/signals";
import { fenAfterAll, START } from "./position";
import { legalMoves, stepsOf } from "./rules";

export function movesOf({ san }: OpeningPath) {
  return san.split(" ").filter((word) => word && !/^\d/.test(word));
}

export class OpeningTree {
  readonly colour;
  readonly steps = signal<Step[]>([]);

  /** With traps in it, the openings are an opponent's. */
  constructor(
    readonly openings: Openings,
    colour?: Colour,
  ) {
    this.colour = signal(colour ?? openings.lines.at(0)?.colour ?? "white");
  }

  readonly sans = computed(() => this.steps.value.map(({ san }) => san));
  readonly fen = computed(() => fenAfterAll(START, this.steps.value));
  readonly legal = computed(() => legalMoves(this.fen.value));
  /** The user's own side is at the bottom. */
  readonly flipped = computed(() => (this.colour.value === "black") !== Boolean(this.openings.traps));

  /** The mistake that is expected, or was repeated, in the position on the board. */
  readonly mistake = computed(() =>
    this.through([...(this.openings.traps ?? []), ...this.openings.errors]).find(
      (path) => movesOf(path).length === this.steps.value.length,
    ),
  );

  /** The first line behind each next move. A line comes before those that hang from it. */
  readonly branches = computed(() => {
    const byMove = new Map<string, OpeningLine>();
    for (const line of this.through(this.openings.lines)) {
      const san = movesOf(line).at(this.steps.value.length);
      if (san && !byMove.has(san)) byMove.set(san, line);
    }
    return [...byMove];
  });

  go(sans: string[]) {
    this.steps.value = stepsOf(START, sans);
  }

  /** Those that have the chosen colour, and go through the position on the board. */
  through<Path extends OpeningPath>(paths: Path[]) {
    return paths.filter(
      (path) => path.colour === this.colour.value && this.sans.value.every((san, at) => movesOf(path)[at] === san),
    );
  }
}
