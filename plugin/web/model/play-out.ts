// A won position or a level ending, played on against the human model until the point is kept or gone.

import { computed, signal } from "@preact/signals";
import type { Engine } from "../api/source";
import type { Marker } from "./drill";
import { fenAfterAll, turnAfter } from "./position";
import { Question } from "./question";
import { legalMoves } from "./rules";
import { winPercent } from "./score";

/** The user's Win% below which the result is gone, and from which the opponent gives up. */
const FLOORS = { win: 62, draw: 25 };
const HOPELESS = 96;
/** The user's moves after which the opponent may give up, and after which the point counts as kept. */
const FEWEST_MOVES = 8;
const MOST_MOVES = { win: 25, draw: 15 };

export interface Ending {
  isKept: boolean;
  text: string;
}

export class PlayOut {
  readonly moves = signal<Step[]>([]);
  readonly ending = signal<Ending | undefined>(undefined);
  readonly replying = new Question();
  readonly goal;

  /** @param rating The opponent's, on Lichess. */
  constructor(
    private readonly exercise: Exercise,
    private readonly engine: Engine,
    private readonly rating: number,
    private readonly marker: Marker,
  ) {
    this.goal = exercise.right === "win" ? ("win" as const) : ("draw" as const);
  }

  readonly fen = computed(() => fenAfterAll(this.exercise.fen, this.moves.value));
  readonly legal = computed(() =>
    this.ending.value || this.moves.value.length % 2 === 1 ? [] : legalMoves(this.fen.value),
  );

  get movesLeft() {
    return MOST_MOVES[this.goal] - Math.ceil(this.moves.value.length / 2);
  }

  move(step: Step) {
    if (this.legal.value.length === 0) return;
    this.moves.value = [...this.moves.value, step];
    this.reply();
  }

  /** It may be called again after a fault. */
  reply() {
    const moves = this.moves.value;
    const own = moves[moves.length - 1];
    return this.replying.ask(async (cancelled) => {
      const { tried } = await this.engine.verdict(this.placeAfter(moves.slice(0, -1)), own.san, cancelled);
      const { result } = await this.engine.choices(this.placeAfter(moves), cancelled);
      if (cancelled.aborted) return;
      if (result) return this.endWith(result, own);
      const forWhite = winPercent(tried?.eval ?? {});
      const chance = turnAfter(this.exercise.fen).white ? forWhite : 100 - forWhite;
      const reason = tried?.reason ? `${own.san} ${tried.reason}.` : "";
      if (chance < FLOORS[this.goal])
        return this.end(false, `${reason} ${this.goal === "win" ? "The win is gone." : "That loses."}`, own);
      if (chance >= HOPELESS && moves.length >= 2 * FEWEST_MOVES - 1) return this.end(true, "Your opponent resigns.");
      if (this.movesLeft <= 0)
        return this.end(
          true,
          `After ${MOST_MOVES[this.goal]} moves you ${this.goal === "win" ? "are still winning" : "have held it"}.`,
        );
      const longer = [...moves, await this.engine.reply(this.placeAfter(moves), cancelled)];
      const after = await this.engine.choices(this.placeAfter(longer), cancelled);
      if (cancelled.aborted) return;
      this.moves.value = longer;
      if (after.result) this.endWith(after.result, own);
    });
  }

  takeBack() {
    this.replying.cancel();
    this.moves.value = this.moves.value.slice(0, 2 * Math.ceil(this.moves.value.length / 2) - 2);
    this.ending.value = undefined;
  }

  giveUp() {
    this.replying.cancel();
    this.end(false, "");
  }

  private placeAfter(moves: Step[]) {
    const { start, before } = this.exercise;
    return { fen: start, moves: [...before, ...moves].map(({ san }) => san), rating: this.rating, scale: "lichess" };
  }

  private endWith(result: string, own: Step) {
    if (result === "1/2-1/2") return this.end(this.goal === "draw", "The game is drawn.", own);
    this.end((result === "1-0") === turnAfter(this.exercise.fen).white, "Checkmate.", own);
  }

  private end(isKept: boolean, text: string, own?: Step) {
    this.ending.value = { isKept, text: text.trim() };
    if (isKept) this.marker.solve();
    else this.marker.fail(own?.san);
  }
}
