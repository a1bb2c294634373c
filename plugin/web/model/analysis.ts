// A tree of moves and the place in it: for a reviewed game, and for the analysis board.

import { batch, computed, signal } from "@preact/signals";
import type { Keeper, Place } from "../api/source";
import { type Mark, markOf, MARKS, OWN_MARKS, ownMarkIn } from "./marks";
import { turnAfter } from "./position";
import { legalMoves, stepsOf } from "./rules";
import { finalScore } from "./score";
import { type MoveNode, treeOf, variationOf } from "./tree";

/** One of Blindspot's lines, while it is on the board. */
export interface ShownLine {
  title: string;
  from: MoveNode;
  steps: Step[];
  /** What the review says of it. */
  score?: Score;
  /** The move whose note it belongs to. */
  about: MoveNode;
}

export class Analysis {
  readonly root;
  readonly cursor;
  readonly flipped = signal(false);
  readonly shown = signal<ShownLine | undefined>(undefined);
  /** Rises with each change of the tree, whose nodes stay the same objects. */
  readonly version = signal(0);
  readonly legal = computed(() => legalMoves(this.cursor.value.fen));
  /** Earlier states of the notes, each with the way to where the user was. */
  private readonly past = signal<{ line: Variation; sans: string[] }[]>([]);
  readonly canUndo = computed(() => this.past.value.length > 0);
  private lastTyped?: MoveNode;
  /** The first move of what is only shown. There is one such branch at most. */
  private branch?: MoveNode;

  /** Without a review, all moves are the user's. Without a keeper, they last for the visit. */
  constructor(
    readonly fen: string,
    line: Variation,
    readonly review?: Review,
    private readonly keep?: Keeper,
  ) {
    this.root = signal(treeOf(fen, line, review ? "game" : "own"));
    this.cursor = signal(this.root.value);
    this.flipped.value = review ? !review.sides[0].judged : !turnAfter(fen).white;
  }

  get isEditable() {
    return this.keep !== undefined;
  }

  /** The game's moves or, without a game, the main line. */
  get mainLine() {
    return this.root.value.line.filter(({ origin }) => origin === this.root.value.origin);
  }

  reviewOf(node: MoveNode | undefined) {
    return node?.origin === "game" ? this.review?.moves[node.ply - 1] : undefined;
  }

  /** Whoever made the move. */
  sideOf(node: MoveNode) {
    return this.review?.sides[node.turn.white ? 0 : 1];
  }

  /** The review's. */
  markOf(node: MoveNode) {
    const move = this.reviewOf(node);
    return move && this.sideOf(node)?.marked ? markOf(move) : undefined;
  }

  /** As far as it is known without a search. */
  scoreOf(node: MoveNode): Score | undefined {
    const move = this.reviewOf(node);
    if (move) return move.eval ?? finalScore(move.san, node.turn.white);
    if (node.step?.san.endsWith("#")) return finalScore(node.step.san, node.turn.white);
    if (!node.parent) return this.review?.eval;
    return node === this.cursor.value ? this.shown.value?.score : undefined;
  }

  /** The seconds that a side had left, where the game was left. */
  clockOf(isWhite: boolean) {
    const own = this.mainLine.filter((node) => node.turn.white === isWhite);
    const now = this.lastOfGame.ply;
    const last = own.filter(({ ply }) => ply <= now).at(-1);
    const clock = this.reviewOf(last ?? own[0])?.clock ?? undefined;
    // Before a side's first move the tag says it, unless it is in other units than seconds.
    const base = parseInt(this.review?.tags.TimeControl ?? "");
    return !last && clock && base > clock / 1.5 && base < clock * 1.5 ? base : clock;
  }

  placeOf(node: MoveNode): Place {
    const side = this.review?.sides[turnAfter(this.fen, node.ply).white ? 0 : 1];
    return {
      fen: this.fen,
      moves: node.sans,
      ...(side && !side.assumed && { rating: side.rating, scale: side.scale }),
    };
  }

  /** The last move on the way to the cursor that is on the main line. */
  get lastOfGame() {
    const main = this.mainLine;
    const onMain = this.cursor.value.path.filter((node, at) => node === main[at]);
    return onMain.at(-1) ?? this.root.value;
  }

  // Going about.

  go(node: MoveNode) {
    batch(() => {
      const line = this.shown.value;
      const isOnLine = (one: MoveNode, at: number) => one.step?.san === line?.steps[at]?.san;
      const staysOnLine =
        line &&
        node.origin !== "game" &&
        node.ply > line.from.ply &&
        node.path.slice(line.from.ply).every(isOnLine) &&
        (line.from.ply === 0 || node.path[line.from.ply - 1] === line.from);
      if (!staysOnLine) this.shown.value = undefined;
      if (!staysOnLine && this.branch && !node.path.includes(this.branch)) this.branchOff(node, []);
      this.cursor.value = node;
    });
  }

  /** @param sans Moves that leave the main line there. */
  goTo(ply: number, sans: string[] = []) {
    const from = ply > 0 ? (this.mainLine.slice(0, ply).at(-1) ?? this.root.value) : this.root.value;
    batch(() => this.go(this.branchOff(from, stepsOf(from.fen, sans)).at(-1) ?? from));
  }

  back() {
    this.go(this.cursor.value.parent ?? this.cursor.value);
  }

  forward() {
    const [node, line] = [this.cursor.value, this.shown.value];
    const next = line ? node.childWith(line.steps[node.ply - line.from.ply]?.san) : node.children[0];
    this.go(next ?? node);
  }

  /** To another move in the same position, or else in the next. */
  switchBranch(by: number) {
    const node = this.cursor.value;
    const siblings = node.parent?.children ?? [];
    if (siblings.length > 1) this.go(siblings.at((siblings.indexOf(node) + by) % siblings.length) ?? node);
    else if (node.children.length > 1) this.go(node.children.at(by) ?? node);
  }

  /** To the next or the last move of the game that fits. False if there is none. */
  jump(direction: number, fits: (node: MoveNode) => unknown) {
    const { ply } = this.lastOfGame;
    const found = this.mainLine.filter((node) => (node.ply - ply) * direction > 0 && fits(node));
    if (found.length > 0) this.go(found[direction > 0 ? 0 : found.length - 1]);
    return found.length > 0;
  }

  jumpToKey(direction: number) {
    if (!this.jump(direction, (node) => this.reviewOf(node)?.key)) this.goTo(direction > 0 ? Infinity : 0);
  }

  /** Round and round, through one side's moves with that mark. */
  jumpToMark(isWhite: boolean, mark: Mark) {
    const fits = (node: MoveNode) => node.turn.white === isWhite && this.markOf(node) === mark;
    if (!this.jump(1, fits)) this.go(this.mainLine.find(fits) ?? this.cursor.value);
  }

  leaveLine() {
    this.go(this.shown.value?.about ?? this.lastOfGame);
  }

  /** Puts so many moves of a line on the board, without keeping them. */
  show(line: ShownLine, count: number) {
    batch(() => {
      const nodes = this.branchOff(line.from, line.steps);
      this.shown.value = line;
      this.go(nodes[count - 1]);
    });
  }

  // The user's work.

  /** Moves from the position on the board. Without any, it keeps the way there. */
  play(...steps: Step[]) {
    const known = this.cursor.value.follow(steps.map(({ san }) => san));
    if (known.ply === this.cursor.value.ply + steps.length && known.origin !== "shown") return this.go(known);
    this.edit(() => {
      this.cursor.value = steps.reduce((node, step) => node.after(step, "own"), this.cursor.value);
    });
  }

  /** Typing on is one step to undo. */
  comment(text: string) {
    const node = this.cursor.value;
    this.edit(() => (node.comment = text), node === this.lastTyped);
    this.lastTyped = node;
  }

  /** Given again, it is taken back. A move has one sign that judges it, and one that judges the position. */
  toggleSign(sign: string) {
    const node = this.cursor.value;
    const judgesMove = (one: string) => OWN_MARKS.some((mark) => MARKS[mark].sign === one);
    const isOfItsKind = (one: string) => (judgesMove(sign) ? judgesMove(one) : POSITION_SIGNS.has(one));
    const others = node.signs.filter((one) => !isOfItsKind(one));
    const added = judgesMove(sign) ? [sign, ...others] : [...others, sign];
    this.edit(() => (node.signs = node.signs.includes(sign) ? others : added));
  }

  /** Drawn again, it is taken back; in another colour, it changes. */
  draw(drawing: string) {
    const node = this.cursor.value;
    const others = node.drawings.filter((one) => one.slice(1) !== drawing.slice(1));
    this.edit(() => (node.drawings = node.drawings.includes(drawing) ? others : [...others, drawing]));
  }

  clearDrawings() {
    this.edit(() => (this.cursor.value.drawings = []));
  }

  hideNote(isHidden: boolean) {
    this.edit(() => (this.cursor.value.hidesNote = isHidden));
  }

  /** Blindspot's note becomes the user's comment, to be written over. */
  takeOverNote() {
    const node = this.cursor.value;
    this.edit(() => {
      node.comment = `${node.comment}\n${this.reviewOf(node)?.note ?? ""}`.trim();
      node.hidesNote = true;
    });
  }

  keepShownLine() {
    const line = this.shown.value;
    this.edit(() => line?.from.follow(line.steps.map(({ san }) => san)).keep());
  }

  promote() {
    if (this.cursor.value.promotable) this.edit(() => this.cursor.value.promote());
  }

  /** The move on the board, and all that follows it. */
  remove() {
    const node = this.cursor.value;
    if (node.origin !== "own" || !node.parent) return;
    this.edit(() => {
      node.remove();
      this.cursor.value = node.parent ?? node;
    });
  }

  undo() {
    const last = this.past.value.at(-1);
    if (!last) return;
    this.past.value = this.past.value.slice(0, -1);
    this.replace(last.line, last.sans);
    this.save();
  }

  /** Takes in what another tab has written meanwhile. */
  catchUp() {
    this.keep?.look((line) => this.takeIn(line));
  }

  /** The user's own sign stands in place of the review's mark. */
  badgeOf(node: MoveNode) {
    return ownMarkIn(node.signs) ?? this.markOf(node);
  }

  /** Adds moves that are only shown, in place of any others. Gives their nodes. */
  private branchOff(from: MoveNode, steps: Step[]) {
    const old = this.branch;
    old?.remove();
    let node = from;
    const nodes = steps.map((step) => (node = node.after(step, "shown")));
    this.branch = nodes.find(({ origin }) => origin === "shown");
    if (old || this.branch) ++this.version.value;
    return nodes;
  }

  private edit(change: () => unknown, goesOn = false) {
    batch(() => {
      if (!goesOn)
        this.past.value = [...this.past.value, { line: variationOf(this.root.value), sans: this.cursor.value.sans }];
      this.lastTyped = undefined;
      change();
      this.cursor.value.keep();
      this.shown.value = undefined;
      clearShown(this.root.value);
      this.branch = undefined;
      ++this.version.value;
    });
    this.save();
  }

  private replace(line: Variation, sans: string[]) {
    batch(() => {
      this.root.value = treeOf(this.fen, line, this.review ? "game" : "own");
      this.cursor.value = this.root.value.follow(sans);
      this.shown.value = this.branch = undefined;
      ++this.version.value;
    });
  }

  private takeIn(line: Variation) {
    this.past.value = []; // an undo would take the other tab's notes away
    this.replace(line, this.cursor.value.sans);
  }

  private save() {
    this.keep?.save(variationOf(this.root.value), (merged) => this.takeIn(merged));
  }
}

/** The signs that judge a position, each with how it is printed and what it means. */
export const POSITION_SIGNS = new Map([
  ["+-", ["+−", "White is winning"]],
  ["+/-", ["±", "White is better"]],
  ["+/=", ["+=", "White is a little better"]],
  ["=", ["=", "Level"]],
  ["∞", ["∞", "Unclear"]],
  ["=/+", ["=+", "Black is a little better"]],
  ["-/+", ["∓", "Black is better"]],
  ["-+", ["−+", "Black is winning"]],
]);

function clearShown(node: MoveNode) {
  for (const child of [...node.children]) {
    if (child.origin === "shown") child.remove();
    else clearShown(child);
  }
}
