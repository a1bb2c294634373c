import { arrowShape, diagram } from "./board.js";
import { missCurve, winGraph } from "./charts.js";
import { button, dateText, fill, gameTitle, html, svg } from "./dom.js";
import { piecesOf, played, turnAfter } from "./position.js";

/** @param {Side} side */
function sideLabel(side) {
  return [html("strong", {}, side.name), side.assumed ? "" : ` ${side.rating}`, side.accuracy !== null && html("span", { class: "accuracy" }, `accuracy ${side.accuracy}%`)];
}

/** @param {GameMove} move */
function arrowsOf(move) {
  /** @type {(Arrow & {text: string})[]} */
  const arrows = [];
  if (move.best) arrows.push({ kind: "best", uci: move.best.uci, text: `Best: ${move.best.san}` });
  if (move.tempting) arrows.push({ kind: "tempting", uci: move.tempting.uci, text: `Most tempting: ${move.tempting.san} (${move.tempting.chance}%)` });
  arrows.push({ kind: "played", uci: move.uci, text: `Played: ${move.san}` });
  return arrows;
}

/** @param {string | undefined} comment */
function ownNote(comment) {
  return comment ? html("span", { class: "own-note" }, comment) : null;
}

/** The board shows a position, and everything else speaks of the move about to be played in it. */
class GameView {
  /**
   * @param {Game} game
   * @param {number} ply
   */
  constructor(game, ply) {
    this.game = game;
    this.flipped = !game.sides[0].judged;
    this.ply = 0;
    /** @type {{line: SideLine, steps: number} | null} */
    this.branch = null;
    this.positions = [piecesOf(game.fen)];
    for (const move of game.moves) this.positions.push(played(this.positions[this.positions.length - 1], move.uci));
    this.board = html("div", { class: "board-frame" });
    this.panel = html("section", { class: "card moment-panel", "aria-live": "polite", tabindex: -1 });
    this.graph = html("div");
    this.moveButtons = game.moves.map((move, at) => button(move.san + (move.mark ?? ""), () => this.go(at), { class: move.key ? "move key" : "move", tabindex: -1 }));
    this.list = html("div", { class: "card moves" }, ownNote(game.comment), this.moveButtons.flatMap((moveButton, at) => {
      const turn = turnAfter(game.fen, at);
      const needsNumber = turn.white || at === 0 || game.moves[at - 1].comment;
      return [html("span", { class: "numbered" }, needsNumber ? html("span", { class: "number" }, turn.number) : null, moveButton), " ", ownNote(game.moves[at].comment)];
    }), html("strong", {}, game.result));
    this.element = html("div", {},
      html("h1", {}, gameTitle(game)),
      html("p", { class: "quiet" }, [game.event, dateText(game.date), game.result].filter((part) => part && part !== "?" && part !== "*").join(" · ")),
      game.story && html("p", {}, game.story),
      html("div", { class: "split" }, html("div", {}, this.board, this.controls()), html("div", { class: "stack" }, this.panel, this.graph, this.list)));
    this.go(ply);
  }

  controls() {
    return html("div", { class: "controls" },
      button("« Key", () => this.jump(-1), { "aria-label": "Previous key moment", title: "Previous key moment (P)" }),
      button("‹", () => this.step(-1), { "aria-label": "Back", title: "Back (left arrow)", class: "wide" }),
      button("›", () => this.step(1), { "aria-label": "Forward", title: "Forward (right arrow)", class: "wide" }),
      button("Key »", () => this.jump(1), { "aria-label": "Next key moment", title: "Next key moment (N)" }),
      button("Flip", () => this.flip(), { title: "Flip the board (F)" }));
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const action = {
      ArrowLeft: () => this.step(-1), ArrowRight: () => this.step(1), Home: () => this.go(0), End: () => this.go(Infinity),
      Escape: () => this.go(this.ply), p: () => this.jump(-1), n: () => this.jump(1), f: () => this.flip(),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  flip() {
    this.flipped = !this.flipped;
    this.draw();
  }

  /** @param {number} ply */
  go(ply) {
    this.ply = Math.min(Math.max(ply, 0), this.game.moves.length);
    this.branch = null;
    history.replaceState(null, "", `#/game/${this.game.index}/${this.ply}`);
    this.draw();
  }

  /** @param {number} by */
  step(by) {
    if (this.branch) this.enter(this.branch.line, Math.min(this.branch.steps + by, this.branch.line.steps.length));
    else this.go(this.ply + by);
  }

  /** @param {number} direction */
  jump(direction) {
    const keys = this.game.moves.flatMap((move, at) => (move.key && (at - this.ply) * direction > 0 ? [at] : []));
    this.go(keys.at(direction > 0 ? 0 : -1) ?? (direction > 0 ? Infinity : 0));
  }

  /**
   * @param {SideLine} line
   * @param {number} steps
   */
  enter(line, steps) {
    this.branch = steps > 0 ? { line, steps } : null;
    this.draw();
  }

  /** @param {SideLine} line */
  lineElement(line) {
    return html("p", { class: "line" }, html("span", { class: "quiet" }, `${line.title}: `), ownNote(line.comment), line.steps.flatMap((step, at) => {
      const turn = turnAfter(this.game.fen, this.ply + at);
      const current = this.branch?.line === line && this.branch.steps === at + 1;
      const text = `${turn.white || at === 0 ? `${turn.number} ` : ""}${step.san}${step.mark ?? ""}`;
      return [button(text, () => this.enter(line, at + 1), { class: "move", "aria-current": current && "true" }), " ", ownNote(step.comment)];
    }), ownNote(line.closing));
  }

  /** @param {GameMove} move */
  describe(move) {
    const turn = turnAfter(this.game.fen, this.ply);
    return [
      html("h2", {}, `${turn.number} ${move.san}${move.mark ?? ""}`, move.score && html("span", { class: "score" }, move.score.replace("-", "−").replace(/^(?!0\.00)\d/, "+$&"))),
      html("ul", { class: "legend" }, arrowsOf(move).map(({ kind, text }) => html("li", {},
        svg("svg", { viewBox: "66 22 130 56", "aria-hidden": "true" }, arrowShape(kind, { x: 0, y: 0 }, { x: 150, y: 0 })), text))),
      move.note ? html("p", { class: "note" }, move.note) : move.danger !== undefined && html("p", { class: "quiet" }, `Of this player's peers, ${move.danger}% make a mistake here.`),
      move.comment && html("p", {}, ownNote(move.comment)),
      ...(move.lines ?? []).map((line) => this.lineElement(line)),
      this.branch && button("Back to the game", () => this.go(this.ply)),
      move.curve && missCurve(move.curve, move.miss ?? 0, this.game.sides[turn.white ? 0 : 1]),
    ];
  }

  draw() {
    const { game, ply, flipped } = this;
    const move = game.moves.at(ply);
    const steps = this.branch ? this.branch.line.steps.slice(0, this.branch.steps) : [];
    const pieces = steps.reduce((before, step) => played(before, step.uci), this.positions[ply]);
    fill(this.board, {},
      html("p", { class: "side" }, sideLabel(game.sides[flipped ? 0 : 1])),
      diagram({ pieces, flipped, last: (steps.at(-1) ?? game.moves[ply - 1])?.uci, arrows: move && !this.branch ? arrowsOf(move) : [] }),
      html("p", { class: "side" }, sideLabel(game.sides[flipped ? 1 : 0])));
    const hadFocus = this.panel.contains(document.activeElement);
    fill(this.panel, {}, move ? this.describe(move) : html("h2", {}, game.result === "*" ? "End of the moves" : `End of the game: ${game.result}`));
    const current = this.panel.querySelector("button[aria-current]");
    if (hadFocus) (current instanceof HTMLElement ? current : this.panel).focus({ preventScroll: true });
    fill(this.graph, {}, winGraph(game, ply, (to) => this.go(to)));
    this.moveButtons.forEach((moveButton, at) => moveButton.setAttribute("aria-current", String(at === ply)));
    // Within the list only: scrollIntoView would move the page on a phone.
    requestAnimationFrame(() => this.list.scrollTo({ top: (this.moveButtons[Math.min(ply, game.moves.length - 1)]?.offsetTop ?? 0) - this.list.clientHeight / 2 }));
  }
}

/**
 * @param {Game} game
 * @param {number | undefined} ply Without one, it opens at the first key moment.
 */
export function gameView(game, ply) {
  const view = new GameView(game, ply ?? game.moves.findIndex((move) => move.key));
  document.onkeydown = (event) => view.onKey(event);
  return view.element;
}
