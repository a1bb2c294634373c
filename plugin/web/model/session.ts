// A run through some tasks. It logs each answer, and adds what follows from it.

import { signal } from "@preact/signals";
import type { Puzzles } from "../api/source";
import type { Role, Slot } from "./agenda";
import { isExercise, isOfRepertoire, momentOf, type Task } from "./cards";
import { today } from "./days";
import type { Deed, Progress } from "./progress";
import { Question } from "./question";
import { isAnswer } from "./schedule";
import { puzzleRatingOf } from "./training-record";

/** A failed card comes back after so many others, and at most so many times in one run. */
const RETRY_AFTER = 3;
const MOST_RETRIES = 2;
/** Seconds; after that the user was away. */
const LONGEST_THINK = 300;

/** One go at a task. */
export interface Turn {
  role: Role;
  task: Task;
  /** That a puzzle was chosen for. */
  themes?: string[];
  began: number;
  /** Absent until there is an answer. */
  isRight?: boolean;
}

export interface SessionOptions {
  puzzles?: Puzzles;
  /** The player's own, on Lichess. */
  rating?: number;
  /** Its end is logged. */
  isDaily?: boolean;
  /** Then it goes on with puzzles on these themes. */
  endless?: string[];
  homework?: string;
  /** Tasks of the same set that were done earlier. */
  done?: number;
}

export class Session {
  /** Absent while a puzzle is being fetched, and at the end. */
  readonly turn = signal<Turn | undefined>(undefined);
  readonly isOver = signal(false);
  readonly fetching = new Question<Card[]>();
  readonly turns: Turn[] = [];
  readonly firstRating;

  constructor(
    private readonly slots: Slot[],
    readonly progress: Progress,
    readonly options: SessionOptions = {},
  ) {
    this.firstRating = this.puzzleRating;
    this.next();
  }

  get puzzleRating() {
    return puzzleRatingOf(this.progress.log, this.options.rating ?? 1500, today());
  }

  /** With the puzzles that will follow. */
  get left() {
    const roles = [...this.slots, ...(this.turn.value?.isRight === undefined ? this.turns.slice(-1) : [])];
    return this.slots.length + roles.filter((slot) => this.isFollowed(slot)).length;
  }

  async next() {
    const { endless, puzzles, isDaily } = this.options;
    const slot = this.slots.shift() ?? (endless && { role: "practice" as const, themes: endless });
    this.turn.value = undefined;
    if (!slot) {
      if (isDaily && this.turns.some(({ isRight }) => isRight !== undefined))
        this.progress.note({ card: "", what: "finished" });
      this.isOver.value = true;
    } else if (slot.task) {
      this.begin(slot, slot.task);
    } else {
      const skipped = this.turns.map(({ task }) => task.id);
      await this.fetching.ask(async () => (await puzzles?.(this.puzzleRating, slot.themes ?? [], skipped)) ?? []);
      const [puzzle] = this.fetching.answer.value ?? [];
      if (this.fetching.fault.value) this.slots.unshift(slot);
      else if (puzzle) this.begin(slot, puzzle);
      else if (endless) this.isOver.value = true;
      else await this.next();
    }
  }

  /** A wrong move, or without one a hint. */
  fail(tried?: string) {
    const turn = this.turn.value;
    if (!turn || (turn.isRight === false && !tried)) return;
    this.log(turn, { what: "wrong", ...(tried && { tried }) });
    if (turn.isRight === false) return;
    this.settle(turn, false);
    const retries = this.turns.filter(({ task, role }) => task === turn.task && role === "again").length;
    if (this.isScheduled(turn) && turn.role !== "set" && retries < MOST_RETRIES)
      this.slots.splice(RETRY_AFTER, 0, { role: "again", task: turn.task });
  }

  giveUp() {
    this.fail();
    if (this.turn.value) this.log(this.turn.value, { what: "shown" });
  }

  solve(move?: string) {
    const turn = this.turn.value;
    if (!turn) return;
    if (turn.isRight === false) return this.log(turn, { what: "found", move });
    this.log(turn, { what: "right", move });
    this.settle(turn, true);
    if (this.isFollowed(turn) && !isExercise(turn.task))
      this.slots.unshift({ role: "follow-up", themes: turn.task.themes });
  }

  /** Whether the task that was failed has another turn to come. */
  comesAgain(task: Task) {
    return this.slots.some((slot) => slot.task === task);
  }

  dismiss() {
    const turn = this.turn.value;
    if (!turn) return;
    this.progress.note({ card: turn.task.id, what: "dismissed" });
    if (this.comesAgain(turn.task))
      this.slots.splice(
        this.slots.findIndex(({ task }) => task === turn.task),
        1,
      );
    this.next();
  }

  private begin({ role, themes }: Slot, task: Task) {
    this.turns.push({ role, task, themes, began: Date.now() });
    this.turn.value = this.turns.at(-1);
  }

  private settle(turn: Turn, isRight: boolean) {
    this.turn.value = this.turns[this.turns.length - 1] = { ...turn, isRight };
  }

  private isScheduled({ role, task }: Slot) {
    return role === "set" ? task?.kind !== "practice" : role !== "practice" && role !== "follow-up";
  }

  private isFollowed(slot: Slot) {
    return (
      this.options.puzzles !== undefined && slot.role !== "set" && slot.task?.kind !== "line" && this.isScheduled(slot)
    );
  }

  private log(turn: Turn, deed: Pick<Deed, "what" | "tried" | "move">) {
    const { task, began } = turn;
    const card = isExercise(task) ? undefined : task;
    const isScheduled = this.isScheduled(turn);
    const isRated = card?.rating && !this.progress.entriesOf(task.id).some(isAnswer);
    this.progress.note(
      {
        card: task.id,
        ...deed,
        seconds: Math.min(Math.max(Math.round((Date.now() - began) / 1000), 0), LONGEST_THINK),
        ...(isRated && { rating: card.rating ?? undefined }),
        ...(!isScheduled && { practice: true }),
        ...(momentOf(task) !== task.id && { moment: momentOf(task) }),
        ...(this.options.homework && { homework: this.options.homework }),
      },
      isScheduled && !isOfRepertoire(task) ? card : undefined,
    );
  }
}
