// A run through some cards.

import { batch, computed, signal } from "@preact/signals";
import type { Engine } from "../api/source";
import { fenAfterAll, PIECE_NAMES, turnAfter } from "./position";
import type { Progress } from "./progress";
import { Question } from "./question";
import { arrowOf, type Scene, sceneOf } from "./scene";
import { inDrillOrder } from "./selection";

/** A failed position comes back after so many others. */
const RETRY_AFTER = 3;

export type Stage =
  | { name: "asking"; refused?: Step }
  | { name: "judging"; move: Step }
  /** `line` begins with the move, and `steps` of it are on the board. */
  | { name: "refuted"; reason: string; line: Step[]; steps: number }
  /** Without a move, the user has given up. `steps` of the solution are on the board, once they have chosen. */
  | { name: "finished"; move?: Step; steps?: number };

/** One go at a card. */
export interface Attempt {
  card: Card;
  /** How many of the solver's moves were found. */
  step: number;
  hints: number;
  hasFailed: boolean;
  stage: Stage;
}

export function solutionOf(card: Card): Step[] {
  return card.solution.map((uci, at) => ({ uci, san: card.line[at] }));
}

/** From the faintest to the plainest. */
export function hintsTo(move: Step) {
  const kind = move.san.endsWith("#")
    ? "There is a mate in one."
    : move.san.endsWith("+")
      ? "Look at the checks."
      : move.san.includes("x")
        ? "Look at the captures."
        : "It is neither a check nor a capture.";
  const piece = move.san.startsWith("O")
    ? "king"
    : PIECE_NAMES[/^[NBRQK]/.test(move.san) ? move.san[0].toLowerCase() : "p"];
  return [kind, `Move the ${piece} on ${move.uci.slice(0, 2)}.`];
}

export function sceneOfAttempt({ card, step, hints, stage }: Attempt): Scene {
  const solution = solutionOf(card);
  const [found, best] = [solution.slice(0, 2 * step), solution[2 * step]];
  const after = (moves: Step[]) =>
    sceneOf(fenAfterAll(card.fen, moves), !turnAfter(card.fen).white, moves.at(-1) ?? card.before?.at(-1));
  if (stage.name === "asking")
    return { ...after(found), selected: hints === hintsTo(best).length ? best.uci.slice(0, 2) : undefined };
  if (stage.name === "judging") return after([...found, stage.move]);
  if (stage.name === "refuted") return after([...found, ...stage.line.slice(0, stage.steps)]);
  if (stage.steps !== undefined) return after(solution.slice(0, stage.steps));
  if (stage.move?.uci === best.uci) return after([...found, best]);
  const fen = fenAfterAll(card.fen, found);
  const own = stage.move ? [arrowOf(fen, stage.move.uci, "played")] : [];
  return { ...after(found), arrows: [arrowOf(fen, best.uci, "best"), ...own] };
}

export class Drill {
  /** Absent when no card is left. */
  readonly attempt = signal<Attempt | undefined>(undefined);
  readonly judging = new Question<Verdict | undefined>();
  private queue: Card[] = [];

  constructor(
    readonly cards: Card[],
    private readonly progress: Progress,
    private readonly engine?: Engine,
  ) {}

  /** Those of the position that is asked about, also while a refutation shows. */
  readonly legal = computed(() => {
    const attempt = this.attempt.value;
    if (!attempt || attempt.stage.name === "judging" || attempt.stage.name === "finished") return [];
    return Object.entries(attempt.card.legal[attempt.step]).map(([uci, san]) => ({ uci, san }));
  });

  /** The card `first` comes first, and then what was failed last time. */
  begin({ takesAll = false, usesRanker = false, first = "" }) {
    const urgency = (card: Card) => (card.id === first ? 2 : Number(this.progress.wasFailed(card)));
    const wanted = this.cards.filter((card) => takesAll || this.progress.isDue(card));
    this.queue = inDrillOrder(wanted, usesRanker).sort((a, b) => urgency(b) - urgency(a));
    this.next();
  }

  next() {
    this.judging.cancel();
    const card = this.queue.shift();
    this.attempt.value = card && { card, step: 0, hints: 0, hasFailed: false, stage: { name: "asking" } };
  }

  enter(stage: Stage) {
    this.change({ stage });
  }

  hint() {
    this.fail();
    this.change({ hints: (this.attempt.value?.hints ?? 0) + 1 });
  }

  answer(move: Step) {
    if (!this.attempt.value || this.legal.value.length === 0) return;
    const { card, step } = this.attempt.value;
    const isBest = move.uci === card.solution[2 * step];
    if (isBest && step + 1 < card.legal.length) this.change({ step: step + 1, hints: 0, stage: { name: "asking" } });
    else if (isBest || move.san.endsWith("#") || card.alternatives[step].includes(move.uci)) this.finish(move);
    else this.judge(this.attempt.value, move);
  }

  /** Without a move, the user has given up. */
  finish(move?: Step) {
    this.judging.cancel();
    batch(() => {
      if (!move) this.fail();
      const attempt = this.attempt.value;
      if (attempt && !attempt.hasFailed) this.progress.recordAnswer(attempt.card, true);
      this.enter({ name: "finished", move });
    });
  }

  private change(changes: Partial<Attempt>) {
    if (this.attempt.value) this.attempt.value = { ...this.attempt.value, ...changes };
  }

  private fail() {
    const attempt = this.attempt.value;
    if (!attempt || attempt.hasFailed) return;
    this.change({ hasFailed: true });
    this.progress.recordAnswer(attempt.card, false);
    this.queue.splice(RETRY_AFTER, 0, attempt.card);
  }

  /** A move that is not on the card fails, unless the engine is there and finds nothing wrong with it. */
  private judge({ card, step }: Attempt, move: Step) {
    const { engine } = this;
    if (!engine) {
      this.fail();
      return this.enter({ name: "asking", refused: move });
    }
    this.enter({ name: "judging", move });
    const moves = [...(card.before ?? []).map(({ san }) => san), ...card.line.slice(0, 2 * step)];
    this.judging.ask(
      (cancelled) => engine.verdict({ fen: card.start ?? card.fen, moves }, move.uci, cancelled).catch(() => undefined),
      (verdict) => {
        const tried = verdict?.tried;
        if (tried && !tried.why) return this.finish(move);
        const line = tried?.refuted.length ? tried.refuted : [move];
        const reason = tried
          ? `${move.san} ${tried.reason || "lets your chance go by"}.`
          : "The engine could not say why.";
        this.fail();
        this.enter({ name: "refuted", reason, line, steps: Math.min(line.length, 2) });
      },
    );
  }
}
