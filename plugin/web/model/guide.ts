// The guided review: a game's key moments, one after another. It asks before it tells.

import { batch, computed, signal } from "@preact/signals";
import type { Engine } from "../api/source";
import type { Analysis } from "./analysis";
import { isError } from "./marks";
import { Question } from "./question";
import { winPercent } from "./score";
import type { MoveNode } from "./tree";

export interface Moment {
  node: MoveNode;
  /** An error; one that let the opponent's go unpunished; and two that are only told: a find, and theirs, punished. */
  kind: "error" | "gift" | "find" | "punished";
}

export type Stage = "asking" | "judging" | "wrong" | "solved" | "told" | "ended";

/** Whether a move in place of the game's is good, and if not, why not. */
export type Judge = (node: MoveNode, move: Step, cancelled: AbortSignal) => Promise<Opinion>;
interface Opinion {
  isGood: boolean;
  reason?: string;
  /** It begins with the move. */
  refuted?: Step[];
}

const MOST_QUESTIONS = 6;
const MOST_PRAISE = 2;

export function engineJudge(analysis: Analysis, engine: Engine): Judge {
  return async (node, move, cancelled) => {
    const { tried } = await engine.verdict(analysis.placeOf(node.parent ?? node), move.san, cancelled);
    return {
      isGood: !tried?.why,
      reason: `${move.san} ${tried?.reason || "misses a better move"}.`,
      refuted: tried?.refuted,
    };
  };
}

/** Without an engine, the good moves are those that the game's cards accept. */
export function cardJudge(index: number, cards: Card[]): Judge {
  return async ({ ply }, move) => {
    const card = cards.find((one) => one.index === index && one.ply === ply && one.kind === "better-move");
    const good = card ? [card.solution[0], ...card.alternatives[0]].map((uci) => card.legal[0][uci]) : [];
    return {
      isGood: good.includes(move.san),
      reason: `${move.san} is not among the good moves that the review found.`,
    };
  };
}

export function momentAt(analysis: Analysis, node: MoveNode): Moment {
  const before = node.parent && analysis.markOf(node.parent);
  const followsBlunder = before === "mistake" || before === "blunder";
  if (isError(analysis.markOf(node))) return { node, kind: followsBlunder ? "gift" : "error" };
  return { node, kind: analysis.markOf(node) === "hard" ? "find" : "punished" };
}

export function momentsOf(analysis: Analysis): Moment[] {
  const winAfter = (node?: MoveNode) => winPercent((node && analysis.scoreOf(node)) ?? {});
  const swing = (node?: MoveNode) => Math.abs(winAfter(node) - winAfter(node?.parent));
  const turningPoint = analysis.review?.story.turning_point;
  const weight = ({ node, kind }: Moment) => {
    const subject = kind === "punished" ? node.parent : node;
    return subject?.ply === turningPoint ? Infinity : swing(subject);
  };
  const own = analysis.mainLine
    .filter((node) => analysis.sideOf(node)?.judged && !node.hidesNote)
    .map((node) => momentAt(analysis, node))
    .sort((a, b) => weight(b) - weight(a) || 0);
  const errors = own.filter(({ kind }) => kind === "error" || kind === "gift");
  const weighty = errors.filter(({ node, kind }) => kind === "gift" || analysis.reviewOf(node)?.key);
  const praise = own.filter(
    ({ node, kind }) =>
      kind === "find" ||
      (kind === "punished" &&
        node.parent &&
        analysis.markOf(node.parent) === "blunder" &&
        !analysis.sideOf(node.parent)?.judged),
  );
  // A game without a mistake still has something to learn from.
  const questions = weighty.length > 0 ? weighty.slice(0, MOST_QUESTIONS) : errors.slice(0, 2);
  return [...questions, ...praise.slice(0, MOST_PRAISE)].sort((a, b) => a.node.ply - b.node.ply);
}

export class Guide {
  readonly at = signal(0);
  readonly stage = signal<Stage>("asking");
  readonly hasHint = signal(false);
  /** The user's last try, and what is wrong with it. */
  readonly tried = signal<{ move: Step; reason?: string } | undefined>(undefined);
  readonly judging = new Question<Opinion>();
  /** The questions that were answered at the first try. */
  readonly solved = new Set<Moment>();
  private hasFailed = false;

  constructor(
    private readonly analysis: Analysis,
    readonly moments: Moment[],
    private readonly judge: Judge,
  ) {
    this.open(0);
  }

  readonly moment = computed(() => this.moments.at(this.at.value));
  /** The answer is still to be found, so nothing may give it away. */
  readonly keepsSecret = computed(() => ["asking", "judging", "wrong"].includes(this.stage.value));

  get questions() {
    return this.moments.filter(({ kind }) => kind === "error" || kind === "gift");
  }

  open(at: number) {
    batch(() => {
      this.at.value = at;
      this.hasFailed = this.hasHint.value = false;
      const moment = this.moments.at(at);
      if (moment && this.questions.includes(moment)) return this.askAgain();
      this.judging.cancel();
      this.tried.value = undefined;
      this.stage.value = moment ? "told" : "ended";
      this.analysis.goTo(moment?.node.ply ?? Infinity);
    });
  }

  askAgain() {
    this.judging.cancel();
    batch(() => {
      this.stage.value = "asking";
      this.tried.value = undefined;
      this.analysis.goTo((this.moment.value?.node.ply ?? 1) - 1);
    });
  }

  hint() {
    this.hasFailed = this.hasHint.value = true;
  }

  answer(move: Step) {
    const moment = this.moment.value;
    if (!moment) return;
    const { node } = moment;
    const conclude = ({ isGood, reason, refuted = [] }: Opinion) => {
      this.tried.value = { move, reason };
      this.stage.value = isGood ? "solved" : "wrong";
      if (isGood && !this.hasFailed) this.solved.add(moment);
      this.hasFailed ||= !isGood;
      if (!isGood && refuted.length > 1) this.put(node, refuted, 2);
    };
    batch(() => {
      this.put(node, [move], 1);
      this.tried.value = { move };
      this.stage.value = "judging";
      const isBest = move.san === this.analysis.reviewOf(node)?.best_san || move.san.endsWith("#");
      if (move.san === node.step?.san)
        conclude({ isGood: false, reason: "That is what you played. Look for a better one." });
      else if (isBest) conclude({ isGood: true });
      else this.judging.ask((cancelled) => this.judge(node, move, cancelled), conclude);
    });
  }

  tell() {
    this.judging.cancel();
    batch(() => {
      this.tried.value = undefined;
      this.stage.value = "told";
      this.analysis.goTo(this.moment.value?.node.ply ?? 0);
    });
  }

  private put(node: MoveNode, steps: Step[], count: number) {
    this.analysis.show({ title: "Your try", from: node.parent ?? node, steps, about: node }, count);
  }
}
