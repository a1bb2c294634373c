// A walk through openings, from the first position.

import { batch, computed, signal } from "@preact/signals";
import { fenAfter, fenAfterAll, START } from "./position";
import { legalMoves, stepsOf } from "./rules";

export function movesOf({ san }: OpeningPath) {
  return san.split(" ").filter((word) => word && !/^\d/.test(word));
}

/** The path's moves, and then some more in UCI. */
export function lineOf(path: OpeningPath, more: string[] = []): Step[] {
  const steps = movesOf(path).map((san, at) => ({ san, uci: path.moves[at] }));
  let fen = fenAfterAll(START, steps);
  for (const uci of more) {
    const step = legalMoves(fen).find((move) => move.uci === uci);
    if (!step) break;
    steps.push(step);
    fen = fenAfter(fen, uci);
  }
  return steps;
}

export function refutedLine(path: Schemas["OpeningMistake"]) {
  return lineOf(path, [path.mistake, ...path.refutation]);
}

export function startsWith(line: Step[], start: Step[]) {
  return start.every(({ uci }, at) => line[at]?.uci === uci);
}

/**
 * The few lines that hold most of the games, each as far as a good part of its games go.
 * @param lines Each before those that hang from it.
 */
export function mainLines(lines: OpeningLine[], games: number) {
  const [MOST, LEAST_SHARE] = [6, 0.08];
  const common = lines.filter((line) => !line.transposes && line.games >= LEAST_SHARE * games);
  const goesOn = (line: OpeningLine) =>
    common.filter((other) => other !== line && other.san.startsWith(`${line.san} `));
  return common
    .filter((line) => goesOn(line).length === 0)
    .sort((a, b) => b.games - a.games)
    .slice(0, MOST);
}

export class OpeningWalk {
  /** It goes on beyond the position on the board, so that one can step forward again. */
  readonly line = signal<Step[]>([]);
  readonly ply = signal(0);

  constructor(sans: string[] = []) {
    this.show(stepsOf(START, sans));
  }

  readonly steps = computed(() => this.line.value.slice(0, this.ply.value));
  readonly moves = computed(() => this.steps.value.map(({ san }) => san).join(" "));
  readonly fen = computed(() => fenAfterAll(START, this.steps.value));
  readonly legal = computed(() => legalMoves(this.fen.value));

  show(line: Step[], ply = line.length) {
    batch(() => {
      this.line.value = line;
      this.ply.value = ply;
    });
  }

  go(ply: number) {
    this.ply.value = Math.min(Math.max(ply, 0), this.line.value.length);
  }

  play(step: Step) {
    if (this.line.value[this.ply.value]?.uci === step.uci) ++this.ply.value;
    else this.show([...this.steps.value, step]);
  }

  /** Along the line, or else with `usual`. */
  forward(usual?: Step) {
    const next = this.line.value[this.ply.value] ?? this.legal.value.find(({ uci }) => uci === usual?.uci);
    if (next) this.play(next);
  }
}
