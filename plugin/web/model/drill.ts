// One go at a card.

import { batch, computed, signal } from "@preact/signals";
import type { Engine } from "../api/source";
import { fenAfterAll, PIECE_NAMES, turnAfter } from "./position";

import { Question } from "./question";
import { arrowOf, type Scene, sceneOf } from "./scene";

/** For a wrong try whose full reason would give the solution away. */
const LOSSES: Record<string, string | undefined> = {
  "loses-material": "loses material",
  "allows-mate": "allows a mate",
};

/** Hears how a task goes. */
export interface Marker {
  /** With the wrong move, if there is one. */
  fail(tried?: string): void;
  giveUp(): void;
  /** With the move, if it is not the card's own. */
  solve(move?: string): void;
}

export type Stage =
  | { name: "asking"; refused?: Step }
  | { name: "judging"; move: Step }
  /** `line` begins with the move, and `steps` of it are on the board. */
  | { name: "refuted"; reason: string; line: Step[]; steps: number }
  /** Without a move, the user has given up. `steps` of the solution are on the board, once they have chosen. */
  | { name: "finished"; move?: Step; steps?: number };

export interface Attempt {
  card: Card;
  /** How many of the solver's moves were found. */
  step: number;
  hints: number;

  stage: Stage;
}

export function solutionOf(card: Card): Step[] {
  return card.solution.map((uci, at) => ({ uci, san: card.line[at] }));
}

/** From the faintest to the plainest. */
export function hintsTo(move: Step, card?: Card) {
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
  return [card?.kind === "line" ? `It is a ${piece} move.` : kind, `Move the ${piece} on ${move.uci.slice(0, 2)}.`];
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
  readonly attempt;
  readonly judging = new Question<Verdict | undefined>();

  constructor(
    card: Card,
    private readonly marker: Marker,
    private readonly engine?: Engine,
  ) {
    this.attempt = signal<Attempt>({ card, step: 0, hints: 0, stage: { name: "asking" } });
  }

  /** Those of the position that is asked about, also while a refutation shows. */
  readonly legal = computed((): Step[] => {
    const { card, step, stage } = this.attempt.value;
    if (stage.name === "judging" || stage.name === "finished") return [];
    return Object.entries(card.legal[step]).map(([uci, san]) => ({ uci, san }));
  });

  enter(stage: Stage) {
    this.change({ stage });
  }

  hint() {
    this.marker.fail();
    this.change({ hints: this.attempt.value.hints + 1 });
  }

  answer(move: Step) {
    if (this.legal.value.length === 0) return;
    const { card, step } = this.attempt.value;
    const isBest = move.uci === card.solution[2 * step];
    if (isBest && step + 1 < card.legal.length) this.change({ step: step + 1, hints: 0, stage: { name: "asking" } });
    else if (!isBest && card.kind === "line" && card.alternatives[step].includes(move.uci))
      this.enter({ name: "asking", refused: move });
    else if (isBest || move.san.endsWith("#") || card.alternatives[step].includes(move.uci)) this.finish(move);
    else this.judge(this.attempt.value, move);
  }

  /** Without a move, the user has given up. */
  finish(move?: Step) {
    this.judging.cancel();
    batch(() => {
      const { card, step } = this.attempt.value;
      if (move) this.marker.solve(move.uci === card.solution[2 * step] ? undefined : move.san);
      else this.marker.giveUp();
      this.enter({ name: "finished", move });
    });
  }

  private change(changes: Partial<Attempt>) {
    this.attempt.value = { ...this.attempt.value, ...changes };
  }

  /** A move that is not on the card fails, unless the engine is there and finds nothing wrong with it. */
  private judge({ card, step }: Attempt, move: Step) {
    const { engine } = this;
    const tries = [...card.line.slice(0, 2 * step), move.san].join(" ");
    // In a line, a sound move is wrong too.
    if (!engine || card.kind === "line") {
      this.marker.fail(tries);
      return this.enter({ name: "asking", refused: move });
    }
    this.enter({ name: "judging", move });
    const moves = [...(card.before ?? []).map(({ san }) => san), ...card.line.slice(0, 2 * step)];
    this.judging.ask(
      (cancelled) => engine.verdict({ fen: card.start ?? card.fen, moves }, move.uci, cancelled).catch(() => undefined),
      (verdict) => {
        const tried = verdict?.tried;
        // In a puzzle, a slower win is no solution.
        if (tried && !tried.why && (card.kind !== "practice" || verdict.best === move.uci)) return this.finish(move);
        const reason = tried && (tried.reason || LOSSES[tried.why?.kind ?? ""]);
        const line = reason && tried.refuted.length > 0 ? tried.refuted : [move];
        const missed = `lets your chance go by${card.line.at(-1)?.endsWith("#") ? ": there is a mate" : ""}`;
        const text = tried ? `${move.san} ${reason || missed}.` : "The engine could not say why.";
        this.marker.fail(tries);
        this.enter({ name: "refuted", reason: text, line, steps: Math.min(line.length, 2) });
      },
    );
  }
}
