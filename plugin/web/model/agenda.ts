// What to train, and in which order: today's session, or a round on one topic.

import { exerciseKindOf, momentOf, type Task } from "./cards";
import { today } from "./days";
import type { Progress } from "./progress";
import { isAnswer, isUnderWay } from "./schedule";
import { inDrillOrder } from "./selection";
import { firstAnswers } from "./training-record";

/** A day has at most so many of the player's own cards, and of those so many new ones. */
export const DAILY_CARDS = 10;
export const DAILY_NEW = 5;
/** Of the new ones, so many are lines of the repertoire, while there are others too. */
const DAILY_LINES = 2;
/** With the puzzles, about ten minutes. */
const DAILY_TASKS = 18;
const LEAST_PRACTICE = 3;
/** Questions of yes or no come in a run, which takes as long as two puzzles. */
const QUESTIONS = 4;

export type Role = "repeat" | "new" | "again" | "follow-up" | "practice" | "set";

/** A task, or else a puzzle that is chosen when its turn comes. */
export interface Slot {
  role: Role;
  task?: Task;
  themes?: string[];
}

export interface Material {
  cards: Card[];
  exercises: Exercise[];
  /** What the practice is to be about. */
  topics: { id: string; themes?: string[] }[];
}

/** A number from 0 to 1 that looks random. */
function scattered(text: string) {
  let hash = 0;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x9e3779b1) ^ (hash >>> 15);
  return (hash >>> 0) / 2 ** 32;
}

export class Agenda {
  private readonly day = today();
  private readonly answers;
  /** Two tasks of one moment would give each other away, so they come on different days. */
  private readonly moments;

  constructor(
    private readonly material: Material,
    private readonly progress: Progress,
    private readonly usesRanker = false,
  ) {
    this.answers = firstAnswers(progress.log).filter(({ day }) => day === this.day);
    this.moments = new Set(this.answers.map(({ card, moment }) => moment ?? card));
  }

  get isFinished() {
    return this.progress.log.some(({ day, what }) => day === this.day && what === "finished");
  }

  /** Those that have waited longest come first. */
  get due() {
    return this.material.cards
      .map((card) => ({ card, recall: this.progress.recallOf(card.id) }))
      .filter(({ recall }) => isUnderWay(recall) && recall.due <= this.day)
      .sort((a, b) => a.recall.due.localeCompare(b.recall.due))
      .map(({ card }) => card);
  }

  get unseen() {
    const isUnseen = ({ id, kind }: Card) => {
      const { first, isDismissed } = this.progress.recallOf(id);
      return kind !== "practice" && !first && !isDismissed;
    };
    const unseen = this.material.cards.filter(isUnseen);
    const lines = unseen.filter(({ kind }) => kind === "line");
    const others = inDrillOrder(
      unseen.filter(({ kind }) => kind !== "line"),
      this.usesRanker,
    );
    const begun = this.material.cards.filter(
      ({ id, kind }) => kind === "line" && this.progress.recallOf(id).first === this.day,
    );
    const first = lines.splice(0, Math.max(DAILY_LINES - begun.length, 0));
    return [...first, ...others, ...lines];
  }

  get answered() {
    return this.answers.length;
  }

  /** What is left of it. */
  session() {
    const done = this.answers.filter(({ practice }) => !practice);
    const begun = done.filter(({ card }) => this.progress.recallOf(card).first === this.day).length;
    const slots = this.cardSlots(DAILY_CARDS - done.length, DAILY_NEW - begun);
    const cards = done.length + slots.filter(({ role }) => role !== "again").length;
    const practice = Math.max(DAILY_TASKS - 2 * cards, LEAST_PRACTICE);
    // One puzzle has followed each card.
    const practised = Math.max(this.answers.length - 2 * done.length, 0);
    return [...slots, ...this.practiceSlots(practice - practised)];
  }

  /** Beyond the day's share. */
  round(withPractice = true) {
    const cards = this.cardSlots(DAILY_CARDS, DAILY_NEW);
    return [...cards, ...(withPractice ? this.practiceSlots(Math.max(DAILY_CARDS - 2 * cards.length, 2)) : [])];
  }

  /** Only the exercises that fit the topics. */
  exerciseRound() {
    const [kind] = this.material.exercises.map((exercise) => exercise.kind);
    const tasks =
      kind === "play-out"
        ? this.take(this.open(this.material.exercises), 3)
        : this.questions(this.material.exercises, 10);
    return tasks.map((task): Slot => ({ role: "practice", task }));
  }

  private take<Some extends Task>(tasks: Some[], most: number) {
    const taken: Some[] = [];
    for (const task of tasks) {
      if (taken.length >= most || this.moments.has(momentOf(task))) continue;
      this.moments.add(momentOf(task));
      taken.push(task);
    }
    return taken;
  }

  private cardSlots(most: number, mostNew: number): Slot[] {
    const { due } = this;
    const failed = due.filter(({ id }) => this.progress.recallOf(id).last === this.day);
    const repeats = this.take(due, most);
    const fresh = this.take(this.unseen, Math.min(mostNew, most - repeats.length));
    const as = (role: Role, cards: Card[]) => cards.map((task) => ({ role, task }));
    return [...as("repeat", repeats), ...as("again", failed), ...as("new", fresh)];
  }

  /** Those that were never answered, and then those that were last failed. */
  private open(exercises: Exercise[]) {
    const last = ({ id }: Exercise) => this.progress.entriesOf(id).filter(isAnswer).at(-1)?.what;
    const kept = exercises.filter(({ id }) => !this.progress.recallOf(id).isDismissed);
    return [...kept.filter((exercise) => !last(exercise)), ...kept.filter((exercise) => last(exercise) === "wrong")];
  }

  /** Each answer is as likely as the other, for as long as there are both. */
  private questions(exercises: Exercise[], most: number) {
    const open = this.open(exercises);
    const taken: Exercise[] = [];
    while (taken.length < most) {
      const right = scattered(`${this.day} ${this.moments.size} ${this.progress.log.length}`) < 0.5 ? "yes" : "no";
      const next = this.take(
        open.filter((exercise) => exercise.right === right),
        1,
      );
      if (next.length === 0 && taken.length === 0) return this.take(open, 1);
      if (next.length === 0) break;
      taken.push(...next);
    }
    return taken;
  }

  /** The topics take turns. Each first gets the exercise that fits it, and then puzzles. */
  private practiceSlots(size: number) {
    const { topics, exercises } = this.material;
    const first = Math.floor(Date.parse(this.day) / 86400000);
    const kinds = new Set(
      exercises.filter(({ id }) => this.answers.some(({ card }) => card === id)).map(({ kind }) => kind),
    );
    const slots: Slot[] = [];
    for (let turn = 0, left = size; left > 0; ++turn) {
      const topic = topics.at((first + turn) % topics.length);
      const kind = topic && exerciseKindOf(topic.id);
      const fitting = exercises.filter(
        (one) => one.kind === kind && !kinds.has(kind) && one.causes.includes(topic?.id ?? ""),
      );
      const tasks = kind === "play-out" ? this.take(this.open(fitting), 1) : this.questions(fitting, QUESTIONS);
      if (kind && tasks.length > 0) kinds.add(kind);
      slots.push(
        ...(tasks.length > 0
          ? tasks.map((task): Slot => ({ role: "practice", task }))
          : [{ role: "practice" as const, themes: topic?.themes }]),
      );
      left -= tasks.length === 0 ? 1 : kind === "play-out" ? 4 : 2;
    }
    return slots;
  }
}

export function countOf(slots: Slot[], role: Role) {
  return slots.filter((slot) => slot.role === role).length;
}
