// What the engine says of the position on an analysis's board, and of the move that led to it.

import { computed, signal } from "@preact/signals";
import type { Engine, Place } from "../api/source";
import type { Analysis } from "./analysis";
import { isError, markOf } from "./marks";
import { fenAfter, PASS } from "./position";
import { Question } from "./question";
import { isInCheck } from "./rules";
import { type Arrow, arrowOf } from "./scene";
import type { MoveNode } from "./tree";

const USUAL_DEPTH = 20;
const DEEPER = 4;
/** From here on the live score is worth more than the review's. */
const REVIEW_DEPTH = 14;
/** A search that another window has taken over is begun again so often. */
const RESTARTS = 2;

const keyOf = (node: MoveNode) => `${node.parent?.fen} ${node.step?.san}`;

export class EngineView {
  readonly searching = new Question();
  readonly judging = new Question<Verdict>();
  /** The position whose threat is shown. */
  private readonly threatened = signal<MoveNode | undefined>(undefined);
  private readonly lines = signal(new Map<string, LiveLines>());
  private readonly verdicts = signal(new Map<string, Verdict>());

  /** @param rating For a board without a review. */
  constructor(
    private readonly analysis: Analysis,
    private readonly engine: Engine,
    private readonly rating: Partial<Place> = {},
  ) {}

  readonly showsThreat = computed(() => this.threatened.value === this.analysis.cursor.value);
  readonly canShowThreat = computed(
    () => this.analysis.legal.value.length > 0 && !isInCheck(this.analysis.cursor.value.fen),
  );
  /** Of the position that is searched: for a threat, the one after a pass. */
  readonly fen = computed(() => {
    const { fen } = this.analysis.cursor.value;
    return this.showsThreat.value ? fenAfter(fen, PASS) : fen;
  });
  readonly live = computed(() => this.lines.value.get(this.fen.value));

  placeOf(node: MoveNode) {
    return { ...this.rating, ...this.analysis.placeOf(node) };
  }

  verdictOn(node: MoveNode) {
    return node.origin === "game" ? undefined : (this.verdicts.value.get(keyOf(node))?.tried ?? undefined);
  }

  markOf(node: MoveNode) {
    const tried = this.verdictOn(node);
    return tried && markOf(tried);
  }

  /** The best that is known of the position on the board. */
  readonly score = computed(() => {
    const node = this.analysis.cursor.value;
    const live = this.lines.value.get(node.fen);
    const known = this.verdictOn(node)?.eval ?? this.analysis.scoreOf(node);
    return live && (live.depth >= REVIEW_DEPTH || !known) ? live.lines[0].eval : known;
  });

  /** That a peer plays the move here. The review's figure comes first, so that the two never differ. */
  chanceOf(san: string) {
    const next = this.showsThreat.value ? undefined : this.analysis.reviewOf(this.analysis.cursor.value.children[0]);
    const likely = next?.likeliest?.find((move) => move.san === san)?.p;
    const ofBest = next?.best_san === san && next.p_overlook != null ? 1 - next.p_overlook : undefined;
    return likely ?? ofBest ?? this.live.value?.moves.find((move) => move.san === san)?.p;
  }

  readonly arrows = computed((): Arrow[] => {
    const best = this.live.value?.lines[0].moves[0];
    return best ? [arrowOf(this.fen.value, best.uci, this.showsThreat.value ? "threat" : "engine")] : [];
  });

  /** To be called whenever the board shows another position. */
  look() {
    this.search(USUAL_DEPTH);
    const node = this.analysis.cursor.value;
    const { parent, step } = node;
    const wantsVerdict = node.origin !== "game" && !this.analysis.shown.value && !this.verdictOn(node);
    if (!parent || !step || step.uci === PASS || !wantsVerdict) return this.judging.cancel();
    this.judging.ask(
      (cancelled) => this.engine.verdict(this.placeOf(parent), step.san, cancelled),
      (verdict) => (this.verdicts.value = new Map(this.verdicts.value).set(keyOf(node), verdict)),
    );
  }

  stop() {
    this.searching.cancel();
    this.judging.cancel();
  }

  goDeeper() {
    this.search(Math.max(this.live.value?.depth ?? 0, USUAL_DEPTH) + DEEPER);
  }

  toggleThreat() {
    if (!this.canShowThreat.value) return;
    this.threatened.value = this.showsThreat.value ? undefined : this.analysis.cursor.value;
    this.search(USUAL_DEPTH);
  }

  private search(depth: number) {
    const fen = this.fen.value;
    const here = this.placeOf(this.analysis.cursor.value);
    const place = this.showsThreat.value ? { ...here, fen, moves: [] } : here;
    const knownDepth = () => this.lines.value.get(fen)?.depth ?? 0;
    if (knownDepth() >= depth || this.analysis.legal.value.length === 0) return this.searching.cancel();
    this.searching.ask(async (cancelled) => {
      for (let known = 0, restarts = 0; restarts <= RESTARTS; ) {
        const live = await this.engine.lines(place, depth, known, cancelled);
        if (cancelled.aborted) return;
        if (live.depth > knownDepth()) this.lines.value = new Map(this.lines.value).set(fen, live);
        if (live.state === "finished") return;
        known = live.state === "searching" ? live.depth : 0;
        restarts += Number(live.state === "interrupted");
      }
    });
  }
}

/** After an error: the move that was better, and the reply that punishes. */
export function errorArrows(node: MoveNode, move: ReviewedMove | undefined): Arrow[] {
  if (!move?.best || !node.parent || node.hidesNote || !isError(markOf(move))) return [];
  const reply = move.shown?.find(({ kind }) => kind === "refutation")?.moves[1];
  return [arrowOf(node.parent.fen, move.best, "best"), ...(reply ? [arrowOf(node.fen, reply.uci, "threat")] : [])];
}
