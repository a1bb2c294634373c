import { diagram, PIECE_NAMES, pieceShape, playableBoard } from "./board.js";
import { button, capitalised, counted, fill, gameLink, gamesByIndex, gameTitle, html, svg } from "./dom.js";
import { download, drillPgn, tasteList } from "./exports.js";
import { numbered, piecesOf, played, turnAfter } from "./position.js";
import { importProgress, isDue, memories, progressText, recordAnswer, recordTaste, storageFault } from "./progress.js";

/** A failed position comes back after so many others. */
const RETRY_AFTER = 3;

let usesRanker = false;

/**
 * Usually the most to gain comes first: what cost much, and what most peers find. A blunder's refutation comes just before
 * its better move, which would give it away. Practice cards cost nothing, so they stay last, in their order.
 * @param {Exercise[]} exercises
 */
export function inDrillOrder(exercises) {
  /** @param {Exercise} exercise */
  const worth = (exercise) => (usesRanker ? exercise.rank ?? 0 : exercise.cost * (1.1 - (exercise.p_miss ?? 0)));
  return [...exercises].sort((a, b) => worth(b) - worth(a) || Number(b.kind === "reply") - Number(a.kind === "reply"));
}

/**
 * The board after so many plies of the solution.
 * @param {Exercise} exercise
 * @param {number} plies
 */
function sceneOf(exercise, plies) {
  const moves = exercise.solution.slice(0, plies);
  return { pieces: moves.reduce(played, piecesOf(exercise.fen)), flipped: !turnAfter(exercise.fen).white, last: moves.at(-1) ?? exercise.last };
}

/** @param {string} text */
function plainMove(text) {
  return text.replace(/0/g, "O").replace(/[\sx+#=!?-]/g, "");
}

class DrillView {
  /**
   * @param {string} title
   * @param {Exercise[]} exercises
   * @param {string} worksheetLink
   */
  constructor(title, exercises, worksheetLink) {
    this.exercises = exercises;
    /** @type {Exercise[]} */
    this.queue = [];
    this.board = html("div", { class: "board-frame" });
    this.panel = html("section", { class: "card", "aria-live": "polite" });
    this.counts = html("p", { class: "quiet", id: "drill-counts" });
    this.message = html("p", { role: "status" });
    this.element = html("div", {}, html("h1", {}, title), this.counts,
      html("div", { class: "split" }, this.board, html("div", { class: "stack" }, this.panel, this.tools(worksheetLink))));
    this.begin(isDue);
  }

  /** @param {string} worksheetLink */
  tools(worksheetLink) {
    const order = html("select", { onchange: () => { usesRanker = order.value === "ranker"; this.begin(isDue); } },
      html("option", { value: "cost" }, "Costly errors that most peers avoid"),
      html("option", { value: "ranker", selected: usesRanker, disabled: this.exercises.every(({ rank }) => rank === null) }, "The ranker's: most typical of your misses"));
    const picker = html("input", { type: "file", accept: ".json", hidden: true, onchange: () => this.importFrom(picker) });
    /** @param {"liked" | "disliked"} taste */
    const saveList = (taste) => button(`Save ${taste}`, () => {
      if (tasteList(taste)) download(`${taste}.epd`, tasteList(taste));
      else fill(this.message, {}, `You have not ${taste} any position yet.`);
    });
    return html("section", { class: "card tools" },
      html("label", {}, "Order ", order),
      html("p", { class: "actions" }, html("a", { class: "button", href: worksheetLink }, "Worksheet"),
        button("Save as PGN", () => download("drill.pgn", drillPgn(inDrillOrder(this.exercises)))), saveList("liked"), saveList("disliked")),
      html("p", { class: "actions" }, button("Export progress", () => download("drill-progress.json", progressText())), button("Import progress", () => picker.click()), picker),
      this.message);
  }

  /** @param {HTMLInputElement} picker */
  async importFrom(picker) {
    try {
      fill(this.message, {}, `Imported ${counted(importProgress((await picker.files?.[0].text()) ?? ""), "position")}.`);
      this.begin(isDue);
    } catch (error) {
      fill(this.message, {}, `That file was not imported: ${error instanceof Error ? error.message : error}.`);
    }
    picker.value = "";
  }

  /**
   * What was failed last time comes first.
   * @param {(exercise: Exercise) => boolean} isWanted
   */
  begin(isWanted) {
    /** @param {Exercise} exercise */
    const wasFailed = (exercise) => Number(memories.get(exercise.id)?.streak === 0 && memories.get(exercise.id)?.fails !== 0);
    this.queue = inDrillOrder(this.exercises.filter(isWanted)).sort((a, b) => wasFailed(b) - wasFailed(a));
    this.ask();
  }

  count() {
    const known = this.exercises.flatMap(({ id }) => memories.get(id) ?? []);
    const solved = known.filter(({ streak }) => streak > 0).length;
    const failed = known.filter(({ streak, fails }) => streak === 0 && fails > 0).length;
    fill(this.counts, {}, `${solved} solved · ${failed} to see again · ${this.exercises.length - solved - failed} new`,
      storageFault && html("strong", {}, ` This browser does not keep your progress (${storageFault}). Export it before you leave.`));
  }

  /** @param {number} step How many of the solver's moves have been found. */
  ask(step = 0) {
    this.count();
    const exercise = this.queue.at(0);
    if (!exercise) {
      fill(this.board, {});
      const again = button("Go through them all again", () => this.begin(() => true));
      fill(this.panel, {}, this.exercises.length === 0 ? html("h2", {}, "There is no mistake to drill")
        : [html("h2", {}, "All done for today"), html("p", {}, "Solved positions come back after a day, and then after longer pauses."), again]);
      return;
    }
    const turn = turnAfter(exercise.fen);
    const promotion = html("p", { class: "actions promotion" });
    /** @param {string[]} moves */
    const onMove = (moves) => {
      if (moves.length === 1) return this.answer(exercise, step, moves[0]);
      const choices = [..."qrbn"].map((role) => html("button", { type: "button", "aria-label": capitalised(PIECE_NAMES[role]), onclick: () => this.answer(exercise, step, moves[0].slice(0, 4) + role) },
        svg("svg", { viewBox: "0 0 100 100" }, pieceShape(turn.white ? role.toUpperCase() : role))));
      fill(promotion, {}, choices);
      choices[0].focus();
    };
    const board = playableBoard(sceneOf(exercise, 2 * step), Object.keys(exercise.legal[step]), onMove);
    board.append(promotion);
    fill(this.board, {}, board);
    const prompt = step === 0 ? exercise.question : `Right so far: ${numbered(exercise.fen, exercise.line.slice(0, 2 * step))}. Go on.`;
    fill(this.panel, {}, html("h2", {}, `${turn.side} to play`), html("p", {}, prompt), this.typingForm(exercise, step));
  }

  /**
   * @param {Exercise} exercise
   * @param {number} step
   */
  typingForm(exercise, step) {
    const input = html("input", { type: "text", "aria-label": "Your move", placeholder: "Nf3", size: 7, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    const fault = html("span", { role: "alert" });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      /** @param {(text: string) => string} plain */
      const matching = (plain) => Object.entries(exercise.legal[step]).find((spellings) => spellings.some((spelling) => plain(spelling) === plain(input.value)));
      // The exact case first, since bxc4 and Bxc4 may both be legal.
      const move = matching(plainMove) ?? matching((text) => plainMove(text).toLowerCase());
      if (!move) return fill(fault, {}, "That is no legal move here.");
      this.answer(exercise, step, move[0]);
      this.panel.querySelector("input")?.focus();
    };
    return html("form", { class: "actions", onsubmit }, input, html("button", { type: "submit" }, "Play"), button("Show me", () => this.answer(exercise, step, null)), fault);
  }

  /**
   * @param {Exercise} exercise
   * @param {number} step
   * @param {string | null} uci
   */
  answer(exercise, step, uci) {
    const best = exercise.solution[2 * step];
    if (uci === best && step + 1 < exercise.legal.length) {
      this.ask(step + 1);
      this.board.querySelector(`button[data-square=${best.slice(2, 4)}]`)?.closest("button")?.focus({ preventScroll: true });
      return;
    }
    const san = uci === null ? "" : exercise.legal[step][uci];
    const solved = uci === best || san.endsWith("#") || exercise.alternatives[step].includes(uci ?? "");
    recordAnswer(exercise, solved);
    this.queue.shift();
    if (!solved) this.queue.splice(RETRY_AFTER, 0, exercise);
    this.count();

    /** @type {Arrow[]} */
    const arrows = [{ kind: "best", uci: best }];
    if (uci !== null && uci !== best) arrows.push({ kind: "played", uci });
    fill(this.board, {}, diagram({ ...sceneOf(exercise, 2 * step), arrows }));
    const verdict = !solved ? `✗ ${san ? `Not ${san}. ` : ""}The move is ${exercise.line[2 * step]}` : uci === best ? `✓ Right: ${san}` : `✓ ${san} is good too`;
    const game = gamesByIndex.get(exercise.index ?? 0);
    const next = button("Next position", () => { this.ask(); this.board.querySelectorAll("button")[36]?.focus({ preventScroll: true }); }, { class: "primary" });
    fill(this.panel, {},
      html("h2", { class: solved ? "right" : "wrong" }, verdict),
      html("p", {}, html("strong", {}, numbered(exercise.fen, exercise.line)), !solved && " · It will come again."),
      html("p", {}, exercise.answer),
      game && html("p", { class: "quiet" }, "From ", html("a", { href: gameLink({ index: game.index, ply: exercise.ply ?? 1 }) }, gameTitle(game))),
      html("p", { class: "actions" }, next, this.tasteButtons(exercise)));
    // After the pointer's own events, which would take the focus back.
    setTimeout(() => next.focus({ preventScroll: true }));
  }

  /** @param {Exercise} exercise */
  tasteButtons(exercise) {
    /** @type {("liked" | "disliked")[]} */
    const tastes = ["liked", "disliked"];
    const show = () => buttons.forEach((one, at) => one.setAttribute("aria-pressed", String(memories.get(exercise.id)?.taste === tastes[at])));
    const buttons = tastes.map((taste) => button(taste === "liked" ? "Like" : "Dislike", () => { recordTaste(exercise, taste); show(); }));
    show();
    return buttons;
  }
}

/**
 * @param {string} title
 * @param {Exercise[]} exercises
 * @param {string} worksheetLink
 */
export function drillView(title, exercises, worksheetLink) {
  return new DrillView(title, exercises, worksheetLink).element;
}
