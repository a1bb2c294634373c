// A game against Blindspot. The server keeps it, moves for the opponent, and says when it has ended.

import { batch, computed, signal } from "@preact/signals";
import { fenAfter, turnAfter } from "./position";
import { Question } from "./question";
import { legalMoves, premoves } from "./rules";

type TimedStep = Schemas["TimedStep"];

export interface Opponent {
  put(change: Schemas["PlayChange"]): Promise<Play>;
  reply(cancelled: AbortSignal): Promise<Schemas["Reply"]>;
  offerDraw(cancelled: AbortSignal): Promise<Play>;
}

/** In seconds. */
export interface Time {
  now(): number;
  wait(seconds: number): Promise<unknown>;
}

/** A reply that came at once would be easy to overlook. */
const LEAST_PAUSE = 0.35;

const REASONS: Record<string, string> = {
  checkmate: "by checkmate",
  resignation: "by resignation",
  time: "on time",
  stalemate: "by stalemate",
  repetition: "by threefold repetition",
  "fifty-moves": "by the fifty-move rule",
  "dead-position": "since neither side can mate",
  agreement: "by agreement",
};

export function outcomeText({ result, ending, side }: Play) {
  if (result !== "1/2-1/2")
    return `${(result === "1-0") === (side === "white") ? "You won" : "You lost"} ${REASONS[ending]}`;
  return ending === "time" ? "A draw: time ran out, but the other side cannot mate" : `A draw ${REASONS[ending]}`;
}

export class PlayedGame {
  readonly play;
  readonly moves;
  /** How many moves are on the board, while the user looks back. */
  readonly viewed = signal<number | undefined>(undefined);
  readonly remark = signal("");
  /** Made while the opponent thinks, and played at once if it is legal then. */
  readonly premove = signal<Step | undefined>(undefined);
  /** All that goes to the server, and the opponent's answer. */
  readonly exchange = new Question();
  readonly offer = new Question<Play>();
  /** When the clock of the side to move was started; absent while it stands. */
  private readonly startedAt = signal<number | undefined>(undefined);
  private readonly ending = signal<Schemas["PlayChange"]["ending"]>(undefined);
  private lastPut: Promise<unknown> = Promise.resolve();

  /** @param spent The seconds that the user had thought about this move when they left. */
  constructor(
    play: Play,
    private readonly opponent: Opponent,
    private readonly time: Time,
    spent = 0,
  ) {
    this.play = signal(play);
    this.moves = signal(play.moves);
    if (!this.isOver.value) this.send();
    if (this.isRunning(this.isUserWhite)) this.startedAt.value = time.now() - spent;
  }

  readonly isOver = computed(() => this.play.value.result !== "*");
  readonly fens = computed(() => {
    const fens = [this.play.value.fen];
    for (const { uci } of this.moves.value) fens.push(fenAfter(fens[fens.length - 1], uci));
    return fens;
  });
  readonly isUsersTurn = computed(() => this.isWhiteAt(this.moves.value.length) === this.isUserWhite);
  readonly legal = computed(() => {
    const mayMove = this.isUsersTurn.value && !this.isOver.value && !this.ending.value;
    return mayMove && this.viewed.value === undefined ? legalMoves(this.fens.value[this.moves.value.length]) : [];
  });
  /** What can be done on the board: a move, or a premove. */
  readonly movable = computed(() => {
    const isWaiting =
      !this.isUsersTurn.value && !this.isOver.value && !this.ending.value && this.viewed.value === undefined;
    return isWaiting ? premoves(this.fens.value[this.moves.value.length], this.isUserWhite) : this.legal.value;
  });
  readonly canTakeBack = computed(() => !this.isOver.value && !this.ending.value && this.lastOwnPly >= 0);

  get isUserWhite() {
    return this.play.value.side === "white";
  }

  isRunning(isWhite: boolean) {
    return this.startedAt.value !== undefined && isWhite === this.isWhiteAt(this.moves.value.length);
  }

  /** Seconds; absent without a clock. */
  clockOf(isWhite: boolean) {
    const { control, ending, result } = this.play.value;
    if (!control) return undefined;
    if (ending === "time" && result !== "*" && isWhite === this.isWhiteAt(this.moves.value.length)) return 0;
    const spent = this.isRunning(isWhite) ? this.time.now() - (this.startedAt.value ?? 0) : 0;
    return Math.max((this.lastClockOf(isWhite) ?? control.base) - spent, 0);
  }

  /** On the user's move, so far. */
  get spent() {
    return this.isRunning(this.isUserWhite) ? this.time.now() - (this.startedAt.value ?? 0) : 0;
  }

  /** To be called often while a clock runs. The opponent's own thinks never use up its time. */
  tick() {
    if (this.isRunning(this.isUserWhite) && this.clockOf(this.isUserWhite) === 0) this.end("time");
  }

  move(step: Step) {
    this.tick();
    if (this.legal.value.length > 0) this.add(step, this.time.now() - (this.startedAt.value ?? 0));
    else if (this.movable.value.length > 0) this.premove.value = step;
  }

  takeBack() {
    if (!this.canTakeBack.value) return;
    this.change(this.moves.value.slice(0, this.lastOwnPly));
  }

  resign() {
    this.end("resignation");
  }

  offerDraw() {
    this.remark.value = "";
    this.offer.ask(
      (cancelled) => this.lastPut.then(() => this.opponent.offerDraw(cancelled)),
      (play) => (play.result === "*" ? (this.remark.value = "Your opponent wants to play on.") : this.conclude(play)),
    );
  }

  look(plies: number) {
    this.viewed.value = plies < this.moves.value.length ? Math.max(plies, 0) : undefined;
  }

  /** Gives the server the moves, and gets the reply if one is due. It may be called again after a fault. */
  send() {
    const change = { moves: this.moves.value, ...(this.ending.value && { ending: this.ending.value }) };
    // One after another, so that the server never gets an earlier state last.
    const put = this.lastPut.then(() => this.opponent.put(change));
    this.lastPut = put.catch(() => {});
    const began = this.time.now();
    const isTimed = !change.ending && this.lastClockOf(this.isWhiteAt(change.moves.length)) !== undefined;
    this.startedAt.value = isTimed ? began : undefined;
    this.exchange.ask(async (cancelled) => {
      try {
        const play = await put;
        if (cancelled.aborted) return;
        if (play.result !== "*") return this.conclude(play);
        this.play.value = play;
        if (this.isUsersTurn.value) return;
        const reply = await this.opponent.reply(cancelled);
        const think = isTimed ? (reply.seconds ?? 0) : 0;
        await this.time.wait(began + Math.max(think, LEAST_PAUSE) - this.time.now());
        if (cancelled.aborted) return;
        const wanted = this.premove.value?.uci;
        this.add(reply, think);
        const premove = this.legal.value.find(({ uci }) => uci === wanted || uci === `${wanted}q`);
        if (premove) this.add(premove, 0);
      } catch (error) {
        if (!cancelled.aborted) this.startedAt.value = undefined;
        throw error;
      }
    });
  }

  leave() {
    this.exchange.cancel();
    this.offer.cancel();
  }

  private isWhiteAt(ply: number) {
    return turnAfter(this.play.value.fen, ply).white;
  }

  private get lastOwnPly() {
    return this.moves.value.length - (this.isUsersTurn.value ? 2 : 1);
  }

  /** Absent until the side has moved on the clock: its first move is free, as on the sites. */
  private lastClockOf(isWhite: boolean) {
    return this.moves.value.filter((_, ply) => this.isWhiteAt(ply) === isWhite).at(-1)?.clock ?? undefined;
  }

  private add({ san, uci }: Step, seconds: number) {
    const { control } = this.play.value;
    const before = this.lastClockOf(this.isWhiteAt(this.moves.value.length));
    const spent = this.startedAt.value === undefined ? 0 : seconds;
    const clock = control && (before === undefined ? control.base : before - spent + control.increment);
    this.change([...this.moves.value, { san, uci, clock }]);
  }

  private change(moves: TimedStep[]) {
    batch(() => {
      this.offer.cancel();
      this.moves.value = moves;
      this.viewed.value = this.premove.value = undefined;
      this.remark.value = "";
      this.send();
    });
  }

  private end(ending: "resignation" | "time") {
    if (this.isOver.value || this.ending.value) return;
    this.ending.value = ending;
    this.send();
  }

  private conclude(play: Play) {
    batch(() => {
      this.exchange.cancel();
      this.play.value = play;
      this.moves.value = play.moves;
      this.startedAt.value = this.premove.value = undefined;
    });
  }
}
