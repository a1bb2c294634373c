// Moves with their variations and the user's notes.

import { fenAfter, turnAfter } from "./position";

/** One of the game's moves; one that the user has made; or one that is only being shown, and is not kept. */
export type Origin = "game" | "own" | "shown";

function joined(...texts: string[]) {
  return [...new Set(texts.filter(Boolean))].join(" ");
}

/** A position, and the move that led to it. */
export class MoveNode {
  /** The first goes on with the line. */
  readonly children: MoveNode[] = [];
  readonly ply: number;
  comment = "";
  signs: string[] = [];
  drawings: string[] = [];
  hidesNote = false;
  /** What stands before and behind the variation that this move begins. */
  lead = "";
  closing = "";
  private knownFen?: string;

  constructor(
    readonly start: string,
    public origin: Origin,
    readonly parent?: MoveNode,
    readonly step?: Step,
  ) {
    this.ply = parent ? parent.ply + 1 : 0;
  }

  get fen(): string {
    return (this.knownFen ??= this.parent && this.step ? fenAfter(this.parent.fen, this.step.uci) : this.start);
  }

  /** Who made the move, and its number. */
  get turn() {
    return turnAfter(this.start, this.ply - 1);
  }

  /** From the first move to this one. */
  get path(): MoveNode[] {
    const nodes: MoveNode[] = [];
    for (let node = this as MoveNode; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  get sans() {
    return this.path.map(({ step }) => step?.san ?? "");
  }

  /** From the next move on, as far as the line goes. */
  get line() {
    const nodes: MoveNode[] = [];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  childWith(san: string) {
    return this.children.find(({ step }) => step?.san === san);
  }

  /** Finds or adds. */
  after({ san, uci }: Step, origin: Origin) {
    const known = this.childWith(san);
    if (known) return known;
    const child = new MoveNode(this.start, origin, this, { san, uci });
    this.children.push(child);
    return child;
  }

  /** As far as the tree has these moves. */
  follow(sans: string[]) {
    let node = this as MoveNode;
    for (const san of sans) {
      const next = node.childWith(san);
      if (!next) break;
      node = next;
    }
    return node;
  }

  /** What was only shown becomes the user's, as far as this move. */
  keep() {
    for (const node of this.path) node.origin = node.origin === "shown" ? "own" : node.origin;
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /** The nearest move on the way here that can go ahead of its siblings. Nothing goes ahead of the game's own. */
  get promotable() {
    return this.path
      .reverse()
      .find((node) => node.origin !== "game" && node.parent?.children.find(({ origin }) => origin !== "game") !== node);
  }

  promote() {
    const node = this.promotable;
    if (!node?.parent) return;
    const siblings = node.parent.children;
    node.remove();
    siblings.splice(siblings[0].origin === "game" ? 1 : 0, 0, node);
  }
}

function readLine(from: MoveNode, line: Variation, origin: Origin) {
  let node = from;
  for (const move of line.moves) {
    const parent = node;
    node = parent.after(move, origin);
    node.comment = joined(node.comment, move.comment ?? "");
    node.signs = [...new Set([...node.signs, ...(move.signs ?? [])])];
    node.drawings = [...new Set([...node.drawings, ...(move.drawings ?? [])])];
    node.hidesNote ||= move.hides_note ?? false;
  }
  // Only now, so that a variation which repeats one of these moves does not take its place.
  node = from;
  for (const move of line.moves) {
    const [parent, own] = [node, node.after(move, origin)];
    for (const alternative of move.alternatives ?? []) {
      readLine(parent, alternative, "own");
      const first = alternative.moves.length > 0 ? parent.after(alternative.moves[0], "own") : own;
      first.lead = joined(first.lead, alternative.before);
      first.closing = joined(first.closing, alternative.after);
    }
    node = own;
  }
}

/** Gives the root. */
export function treeOf(fen: string, line: Variation, origin: "game" | "own") {
  const root = new MoveNode(fen, origin);
  root.comment = line.before;
  root.drawings = line.drawings ?? [];
  readLine(root, line, origin);
  return root;
}

const keptChildren = (node: MoveNode) => node.children.filter(({ origin }) => origin !== "shown");

/** @param beginsVariation Or else what stood around its variation joins its comment. */
function notedStep(node: MoveNode, beginsVariation: boolean): Schemas["NotedStep"] {
  const comment = beginsVariation ? node.comment : joined(node.lead, node.comment, node.closing);
  return {
    ...(node.step as Step),
    ...(comment && { comment }),
    ...(node.signs.length > 0 && { signs: node.signs }),
    ...(node.drawings.length > 0 && { drawings: node.drawings }),
    ...(node.hidesNote && { hides_note: true }),
  };
}

function variationFrom(first: MoveNode): Variation {
  return { before: first.lead, moves: [notedStep(first, true), ...movesAfter(first)], after: first.closing };
}

function movesAfter(from: MoveNode) {
  const moves: Schemas["NotedStep"][] = [];
  for (let node = from; keptChildren(node).length > 0; ) {
    const [next, ...others] = keptChildren(node);
    if (node.origin === "game" && next.origin !== "game") {
      // PGN has no place for moves after a game's end, but in a variation that repeats the last.
      const last = moves.at(-1);
      const repeated = [node.step as Step, { ...notedStep(next, false), alternatives: others.map(variationFrom) }];
      if (last) (last.alternatives ??= []).push({ before: "", moves: [...repeated, ...movesAfter(next)], after: "" });
      break;
    }
    moves.push({ ...notedStep(next, false), ...(others.length > 0 && { alternatives: others.map(variationFrom) }) });
    node = next;
  }
  return moves;
}

/** The way back from `treeOf`, without what is only shown. */
export function variationOf(root: MoveNode): Variation {
  const drawings = root.drawings.length > 0 && { drawings: root.drawings };
  return { before: root.comment, moves: movesAfter(root), after: "", ...drawings };
}
