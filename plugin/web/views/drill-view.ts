import { gameLink, keepPlace, link, queryValue, untilLeft } from "../address";
import { Board } from "../board/board";
import { PIECE_NAMES, type Scene } from "../board/diagram";
import { lineElement, typingForm } from "../board/notation";
import { numbered, piecesAfter, turnAfter } from "../board/position";
import { button, type Child, fill, html, linkButton, notice, waitingNote } from "../dom";
import type { Progress } from "../study/progress";
import { inDrillOrder, type Selection } from "../study/selection";
import type { Study } from "../study/study";
import { gameTitle } from "../words";
import { drillTools } from "./drill-tools";

/** A failed position comes back after so many others. */
const RETRY_AFTER = 3;

function solutionOf(exercise: Card): Step[] {
  return exercise.solution.map((uci, at) => ({ uci, san: exercise.line[at] }));
}

/** From the faintest to the plainest. */
function hintsTo(move: Step) {
  const kind = move.san.endsWith("#")
    ? "There is a mate in one."
    : move.san.endsWith("+")
      ? "Look at the checks."
      : move.san.includes("x")
        ? "Look at the captures."
        : "It is neither a check nor a capture.";
  const piece = move.san.startsWith("O")
    ? "king"
    : PIECE_NAMES[/^[NBRQK]/.test(move.san) ? move.san[0].toLowerCase() : "p"];
  return [kind, `Move the ${piece} on ${move.uci.slice(0, 2)}.`];
}

/** One go at a card. `step` counts the solver's moves that were found. */
interface Attempt {
  exercise: Card;
  step: number;
  hints: number;
  hasFailed: boolean;
}

class DrillView {
  private queue: Card[] = [];
  private attempt?: Attempt;
  private legal: Step[] = [];
  private asking = new AbortController();

  private readonly board = new Board((move) => this.answer(move));
  private readonly typing = typingForm(
    () => this.legal,
    (move) => this.answer(move),
  );
  private readonly panel = html("section", { class: "card moment-panel", "aria-live": "polite" });
  private readonly counts = html("p", { class: "quiet" });
  readonly element: HTMLElement;

  constructor(
    private readonly study: Study,
    private readonly selection: Selection,
    private readonly progress: Progress,
    private readonly rows: GameRow[],
  ) {
    const title = selection.path ? `Train: ${selection.title}` : "Train";
    this.element = html(
      "div",
      { class: "split" },
      html("div", { class: "board-column" }, this.board.element),
      html(
        "div",
        { class: "stack" },
        html("div", { class: "heading" }, html("h1", {}, title), this.counts),
        this.panel,
        this.typing,
        drillTools(selection, progress, rows, () => this.begin()),
      ),
    );
    progress.onFault = () => this.count();
    untilLeft().addEventListener("abort", () => this.asking.abort());
    this.begin(selection.path.startsWith("/move/"), queryValue("card"));
  }

  /** The card `first` comes first, and then what was failed last time. */
  private begin(takesAll = false, first = "") {
    const { progress } = this;
    const urgency = (exercise: Card) => (exercise.id === first ? 2 : Number(progress.wasFailed(exercise)));
    const wanted = this.selection.exercises.filter((exercise) => takesAll || progress.isDue(exercise));
    this.queue = inDrillOrder(wanted, queryValue("order") === "ranker").sort((a, b) => urgency(b) - urgency(a));
    this.next();
  }

  private count() {
    const { exercises } = this.selection;
    const solved = exercises.filter(({ id }) => this.progress.memories.get(id)?.streak).length;
    const failed = exercises.filter((exercise) => this.progress.wasFailed(exercise)).length;
    fill(
      this.counts,
      {},
      `${solved} solved · ${failed} to see again · ${exercises.length - solved - failed} new`,
      this.progress.fault &&
        html("strong", {}, ` Your progress is not being kept (${this.progress.fault}). Export it before you leave.`),
    );
  }

  private next() {
    const exercise = this.queue.shift();
    this.attempt = exercise && { exercise, step: 0, hints: 0, hasFailed: false };
    keepPlace({ card: exercise?.id });
    this.count();
    this.board.element.hidden = this.typing.hidden = !exercise;
    if (this.attempt) return this.ask(this.attempt);
    this.say(
      [
        html("h2", {}, "All done for today"),
        html("p", {}, "Solved positions come back after a day, and then after longer pauses."),
      ],
      button("Go through them all again", () => this.begin(true)),
    );
  }

  private say(content: Child[], ...actions: Child[]) {
    const hadFocus = this.panel.contains(document.activeElement);
    fill(this.panel, {}, content, html("p", { class: "actions" }, actions));
    if (hadFocus) this.panel.querySelector<HTMLElement>(".actions button")?.focus({ preventScroll: true });
  }

  private show(exercise: Card, moves: Step[], marks: Partial<Scene> = {}, legal: Step[] = []) {
    this.legal = legal;
    this.board.show(
      {
        pieces: piecesAfter(exercise.fen, moves),
        flipped: !turnAfter(exercise.fen).white,
        last: moves.at(-1)?.uci ?? exercise.last,
        ...marks,
      },
      legal,
    );
  }

  private ask(attempt: Attempt, remark?: Child) {
    const { exercise, step } = attempt;
    const solution = solutionOf(exercise);
    const hints = hintsTo(solution[2 * step]);
    const isPieceShown = attempt.hints === hints.length;
    this.asking.abort();
    this.show(
      exercise,
      solution.slice(0, 2 * step),
      { selected: isPieceShown ? solution[2 * step].uci.slice(0, 2) : "" },
      Object.entries(exercise.legal[step]).map(([uci, san]) => ({ uci, san })),
    );
    const giveHint = () => {
      ++attempt.hints;
      this.fail(attempt);
      this.ask(attempt);
    };
    const prompt =
      step === 0
        ? exercise.question
        : `Right so far: ${numbered(exercise.fen, exercise.line.slice(0, 2 * step))}. Go on.`;
    this.say(
      [
        html("h2", {}, `${turnAfter(exercise.fen).side} to play`),
        remark,
        html("p", {}, prompt),
        attempt.hints > 0 && html("p", { class: "hint" }, hints.slice(0, attempt.hints).join(" ")),
      ],
      !isPieceShown && button(attempt.hints === 0 ? "Hint" : "Another hint", giveHint),
      button("Show me", () => this.finish(attempt)),
    );
  }

  private fail(attempt: Attempt) {
    if (attempt.hasFailed) return;
    attempt.hasFailed = true;
    this.progress.recordAnswer(attempt.exercise, false);
    this.queue.splice(RETRY_AFTER, 0, attempt.exercise);
    this.count();
  }

  private answer(move: Step) {
    const { attempt } = this;
    if (!attempt) return;
    const { exercise, step } = attempt;
    const isBest = move.uci === exercise.solution[2 * step];
    if (isBest && step + 1 < exercise.legal.length) {
      Object.assign(attempt, { step: step + 1, hints: 0 });
      this.ask(attempt);
    } else if (isBest || move.san.endsWith("#") || exercise.alternatives[step].includes(move.uci)) {
      this.finish(attempt, move);
    } else {
      this.judge(attempt, move);
    }
  }

  /** A move that is not on the card fails, unless the engine is there and finds nothing wrong with it. */
  private async judge(attempt: Attempt, move: Step) {
    const { exercise, step } = attempt;
    const { engine } = this.study;
    if (!engine) {
      this.fail(attempt);
      return this.ask(attempt, html("p", { class: "wrong" }, `✗ Not ${move.san}. Try again.`));
    }
    const before = solutionOf(exercise).slice(0, 2 * step);
    const refute = (line: Step[], steps: number, reason: string) => {
      this.fail(attempt);
      this.show(exercise, [...before, ...line.slice(0, steps)]);
      this.say(
        [
          html("h2", { class: "wrong" }, `✗ Not ${move.san}`),
          html("p", {}, reason),
          line.length > 1 &&
            lineElement({ title: "What it allows", steps: line }, exercise.fen, before.length, steps, (to) =>
              refute(line, to, reason),
            ),
        ],
        button("Try again", () => this.ask(attempt), { class: "primary" }),
        button("Show me", () => this.finish(attempt)),
      );
    };
    this.show(exercise, [...before, move]);
    this.say([html("h2", {}, move.san), waitingNote("Thinking…")]);
    const { signal } = (this.asking = new AbortController());
    const moves = [...(exercise.before ?? []), ...before].map(({ san }) => san);
    try {
      for await (const { tried } of engine.verdicts({ fen: exercise.start ?? exercise.fen, moves }, move.uci, signal)) {
        if (signal.aborted || !tried) return;
        if (!tried.why) return this.finish(attempt, move);
        const line = tried.refuted.length > 0 ? tried.refuted : [move];
        refute(line, Math.min(line.length, 2), `${move.san} ${tried.reason || "lets your chance go by"}.`);
      }
    } catch {
      if (!signal.aborted) refute([move], 1, "The engine could not say why.");
    }
  }

  /** Without a move, the user has given up. */
  private finish(attempt: Attempt, move?: Step) {
    const { exercise, step } = attempt;
    this.asking.abort();
    if (!move) this.fail(attempt);
    if (!attempt.hasFailed) this.progress.recordAnswer(exercise, true);
    this.count();
    const solution = solutionOf(exercise);
    const best = solution[2 * step];
    const isBest = move?.uci === best.uci;
    const verdict = !move ? `The move is ${best.san}` : isBest ? `✓ Right: ${move.san}` : `✓ ${move.san} is good too`;
    const game = this.rows.find(({ index }) => index === exercise.index);
    const next = button("Next position", () => this.next(), { class: "primary" });
    const explain = (steps: number, arrows: Arrow[] = []) => {
      this.show(exercise, solution.slice(0, steps), { arrows });
      this.say(
        [
          html("h2", { class: move && "right" }, verdict),
          html("p", {}, exercise.answer, attempt.hasFailed && " It will come again."),
          lineElement({ title: "Solution", steps: solution }, exercise.fen, 0, steps, explain),
          game &&
            html(
              "p",
              { class: "quiet" },
              "From ",
              html("a", { href: gameLink({ index: game.index, ply: exercise.ply ?? 1 }) }, gameTitle(game)),
            ),
        ],
        next,
        ...this.tasteButtons(exercise),
      );
    };
    if (isBest) explain(2 * step + 1);
    else
      explain(2 * step, [
        { kind: "best", uci: best.uci },
        ...(move ? [{ kind: "played" as const, uci: move.uci }] : []),
      ]);
    // After the pointer's own events, which would take the focus back.
    setTimeout(() => next.focus({ preventScroll: true }));
  }

  private tasteButtons(exercise: Card) {
    const tastes = ["liked", "disliked"] as const;
    const show = () =>
      buttons.forEach((one, at) =>
        one.setAttribute("aria-pressed", String(this.progress.memories.get(exercise.id)?.taste === tastes[at])),
      );
    const buttons = tastes.map((taste) =>
      button(taste === "liked" ? "Like" : "Dislike", () => {
        this.progress.recordTaste(exercise, taste);
        show();
      }),
    );
    show();
    return buttons;
  }
}

export async function drillView(study: Study, selection: Selection) {
  if (selection.exercises.length === 0) {
    return notice(
      "There is no mistake to train yet",
      "Each mistake in a reviewed game becomes a card.",
      linkButton("See the games", link("games"), true),
    );
  }
  const [progress, rows] = await Promise.all([study.progress(), study.rows()]);
  return new DrillView(study, selection, progress, rows).element;
}
