import { keepPlace, link, onKeys, queryValue, queryWords, untilLeft } from "../address";
import { Board } from "../board/board";
import { ownNote, sansOf, startsWith, typingForm } from "../board/notation";
import { piecesAfter, START, turnAfter } from "../board/position";
import { button, type Child, download, fill, html, linkButton } from "../dom";
import { winPercent } from "../study/review";
import type { Place, Study } from "../study/study";
import { causeOf, dateText, gameTitle, sentence } from "../words";
import { winGraph } from "./charts";
import { arrowsOf, momentPanel, storyPanel } from "./moment-panel";
import { peoplePanel } from "./people-panel";
import { scoreOf, verdictPanel } from "./verdict-panel";

function sideLabel(side: Side) {
  return [
    html("strong", {}, side.name),
    !side.assumed ? ` ${side.rating}` : side.judged && html("span", { class: "quiet" }, ` ${side.rating} is assumed`),
    side.accuracy !== null && html("span", { class: "accuracy" }, `accuracy ${side.accuracy}%`),
  ];
}

/**
 * The board shows a position of the game, and the panel speaks of the move about to be played in it. In a branch that is
 * none of the review's lines, the panel judges the last move.
 */
class GameView {
  private ply = 0;
  /** Moves that leave the game at `ply`. The first `steps` are on the board. */
  private branch: Step[] = [];
  private steps = 0;
  /** The user looks for a better move, so nothing may give it away. */
  private isTrying = false;
  private flipped: boolean;
  private legal: Step[] = [];
  private arrows: Arrow[] = [];
  private asking = new AbortController();

  private readonly board = new Board((move) => this.play(move));
  private readonly sides = [html("p", { class: "side" }), html("p", { class: "side" })];
  private readonly gauge = html("div", { class: "gauge", "aria-hidden": "true" }, html("div"));
  private readonly panel = html("section", { class: "card moment-panel", "aria-live": "polite", tabindex: -1 });
  private readonly people = html("section", { class: "card", hidden: true });
  private readonly graph = html("div");
  private readonly list = html("div", { class: "card moves", tabindex: 0, role: "group", "aria-label": "Moves" });
  private readonly playLink = linkButton("Play from here", "#/play");
  private readonly moveButtons: HTMLElement[];
  readonly element: HTMLElement;

  /** @param retries The plies, from 1, that a report without an engine has a card for. */
  constructor(
    private readonly study: Study,
    private readonly game: Game,
    private readonly retries: Set<number | null>,
  ) {
    this.flipped = queryValue("side") ? queryValue("side") === "black" : !game.sides[0].judged;
    this.moveButtons = game.moves.map((move, at) =>
      button(move.san + (move.mark ?? ""), () => this.go(at), { class: move.key ? "move key" : "move", tabindex: -1 }),
    );
    this.fillList();
    const isGame = game.index > 0;
    const facts = [game.event, dateText(game.date), game.result].filter((part) => part && part !== "?" && part !== "*");
    const heading = html(
      "div",
      { class: "heading" },
      html("h1", {}, isGame ? gameTitle(game) : "Analysis board"),
      html("p", { class: "quiet" }, isGame ? facts.join(" · ") : "Move any piece, for either side."),
    );
    this.element = html(
      "div",
      { class: "split review" },
      html(
        "div",
        { class: "board-column" },
        this.sides[0],
        html("div", { class: "gauged" }, this.gauge, this.board.element),
        this.sides[1],
        this.controls(),
      ),
      html(
        "div",
        { class: "stack" },
        heading,
        isGame && [this.graph, this.list],
        this.panel,
        this.people,
        this.tools(),
      ),
    );
    onKeys({
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
      Escape: () => this.go(this.ply),
      p: () => this.jump(-1),
      n: () => this.jump(1),
      f: () => this.flip(),
    });
    untilLeft().addEventListener("abort", () => this.asking.abort());
  }

  /** At the place that the address gives. */
  async open(ply: number) {
    this.ply = Math.min(Math.max(ply, 0), this.game.moves.length);
    this.isTrying = queryValue("try") !== "";
    const sans = queryWords("moves");
    const line = this.lineWith(sans);
    const known =
      line?.steps ??
      (sans.length > 0 ? (await this.study.engine?.choices(this.place(sans)))?.played.slice(this.ply) : undefined);
    this.enter(known ?? [], known ? sans.length : 0);
  }

  private fillList() {
    const { game } = this;
    fill(
      this.list,
      {},
      ownNote(game.comment),
      this.moveButtons.flatMap((moveButton, at) => {
        const turn = turnAfter(game.fen, at);
        const needsNumber = turn.white || at === 0 || game.moves[at - 1].comment;
        return [
          html(
            "span",
            { class: "numbered" },
            needsNumber ? html("span", { class: "number" }, turn.number) : null,
            moveButton,
          ),
          " ",
          ownNote(game.moves[at].comment),
        ];
      }),
      html("strong", {}, game.result),
    );
  }

  private controls() {
    const hasKeys = this.game.moves.some((move) => move.key);
    return html(
      "div",
      { class: "controls" },
      hasKeys &&
        button("« Key", () => this.jump(-1), { "aria-label": "Previous key moment", title: "Previous key moment (P)" }),
      button("‹", () => this.step(-1), { "aria-label": "Back", title: "Back (left arrow)", class: "wide" }),
      button("›", () => this.step(1), { "aria-label": "Forward", title: "Forward (right arrow)", class: "wide" }),
      hasKeys &&
        button("Key »", () => this.jump(1), {
          "aria-label": "Next key moment",
          title: "Next key moment (N)",
          class: "primary",
        }),
      button("Flip", () => this.flip(), { title: "Flip the board (F)" }),
    );
  }

  private tools() {
    const { engine } = this.study;
    if (!engine) return null;
    const fault = html("span", { role: "alert", class: "wrong" });
    const save = () =>
      engine.annotated(this.game.index).then(
        (pgn) => download(`${gameTitle(this.game)}.pgn`, pgn),
        (error) => fill(fault, {}, sentence(causeOf(error))),
      );
    return html(
      "div",
      { class: "actions" },
      typingForm(
        () => this.legal,
        (move) => this.play(move),
      ),
      this.playLink,
      this.game.index > 0 && button("Save PGN", save),
      this.game.index > 0 && this.study.editLink && linkButton("Edit", this.study.editLink(this.game.index)),
      fault,
    );
  }

  /** The position after these moves of a branch. */
  private place(sans: string[]): Place {
    const moves = [...sansOf(this.game.moves.slice(0, this.ply)), ...sans];
    const { rating, scale, assumed } = this.game.sides[turnAfter(this.game.fen, moves.length).white ? 0 : 1];
    return { fen: this.game.fen, moves, ...(!assumed && { rating, scale }) };
  }

  /** The review's line that begins so. */
  private lineWith(sans: string[]) {
    if (sans.length === 0 || this.isTrying) return undefined;
    const lines = this.game.moves.at(this.ply)?.lines?.filter((line) => startsWith(sansOf(line.steps), sans));
    return lines?.find((line) => line.steps === this.branch) ?? lines?.[0];
  }

  private flip() {
    this.flipped = !this.flipped;
    keepPlace({ side: this.flipped ? "black" : "white" });
    this.draw();
  }

  private go(ply: number, isTrying = false) {
    this.ply = Math.min(Math.max(ply, 0), this.game.moves.length);
    this.isTrying = isTrying;
    this.enter([], 0);
  }

  private step(by: number) {
    const stays = this.steps > 0 || this.game.index === 0;
    if (stays) this.enter(this.branch, Math.min(Math.max(this.steps + by, 0), this.branch.length));
    else this.go(this.ply + by);
  }

  private jump(direction: number) {
    const keys = this.game.moves.flatMap((move, at) => (move.key && (at - this.ply) * direction > 0 ? [at] : []));
    this.go(keys.at(direction > 0 ? 0 : -1) ?? (direction > 0 ? Infinity : 0));
  }

  private play(move: Step) {
    if (this.steps === 0 && !this.isTrying && this.game.moves.at(this.ply)?.uci === move.uci)
      return this.go(this.ply + 1);
    const moves = [...this.branch.slice(0, this.steps), move];
    const line = startsWith(sansOf(this.branch), sansOf(moves)) ? this.branch : this.lineWith(sansOf(moves))?.steps;
    this.enter(line ?? moves, moves.length);
  }

  private enter(branch: Step[], steps: number) {
    this.branch = branch;
    this.steps = steps;
    const path = this.game.index > 0 ? `game/${this.game.index}/${this.ply}` : undefined;
    keepPlace({ moves: sansOf(branch.slice(0, steps)).join(" "), try: this.isTrying && "again" }, path);
    this.draw();
  }

  private drawBoard() {
    const moves = [...this.game.moves.slice(0, this.ply), ...this.branch.slice(0, this.steps)];
    this.board.show(
      {
        pieces: piecesAfter(this.game.fen, moves),
        flipped: this.flipped,
        last: moves.at(-1)?.uci,
        arrows: this.arrows,
      },
      this.legal,
    );
  }

  private showPanel(content: Child[]) {
    const hadFocus = this.panel.contains(document.activeElement);
    fill(this.panel, {}, content);
    if (hadFocus)
      (this.panel.querySelector<HTMLElement>("button[aria-current]") ?? this.panel).focus({ preventScroll: true });
  }

  private showWin(percent: number) {
    this.gauge.style.setProperty("--white", `${percent}%`);
  }

  /** Without an engine, the moves that the review knows. */
  private knownMoves() {
    const move = this.game.moves.at(this.ply);
    const sans = sansOf(this.branch.slice(0, this.steps));
    const lines = [...(move ? [[move]] : []), ...(move?.lines ?? []).map((line) => line.steps)];
    const next = lines.filter((line) => startsWith(sansOf(line), sans)).flatMap((line) => line[this.steps] ?? []);
    return [...new Map(next.map((step) => [step.uci, step])).values()];
  }

  private retryAction() {
    const move = this.game.moves.at(this.ply);
    if (!move?.note || !move.best || move.best.uci === move.uci) return null;
    if (this.study.engine) return button("Try it again", () => this.go(this.ply, true));
    return (
      this.retries.has(this.ply + 1) &&
      linkButton("Try it again", link(`drill/move/${this.game.index}-${this.ply + 1}`))
    );
  }

  private draw() {
    const { game, ply, flipped, steps } = this;
    const move = game.moves.at(ply);
    const line = this.lineWith(sansOf(this.branch.slice(0, steps)));
    const isFree = (steps > 0 && !line) || game.index === 0;
    this.asking.abort();
    this.asking = new AbortController();
    this.legal = this.study.engine ? [] : this.knownMoves();
    this.arrows = move && steps === 0 && !this.isTrying ? arrowsOf(move) : [];
    this.drawBoard();
    this.sides.forEach((label, at) =>
      fill(label, {}, game.index > 0 && sideLabel(game.sides[Number(flipped === (at === 1))])),
    );
    this.gauge.classList.toggle("flipped", flipped);
    if (!isFree) this.showWin(game.moves[ply - 1]?.win ?? game.win);

    const back = (steps > 0 || this.isTrying) && game.index > 0 && button("Back to the game", () => this.go(ply));
    if (isFree) {
      this.judge(back, this.asking.signal);
    } else if (this.isTrying) {
      const question = `${turnAfter(game.fen, ply).side} played ${move?.san}. Find a better move.`;
      this.showPanel([html("h2", {}, "Try it again"), html("p", {}, question), html("p", { class: "actions" }, back)]);
    } else {
      const story = steps === 0 && (ply === 0 || !move) ? storyPanel(game, (to) => this.go(to)) : [];
      this.showPanel([
        ...story,
        ...momentPanel(game, ply, { line, steps }, (...to) => this.enter(...to), back || this.retryAction()),
      ]);
    }
    this.askChoices(this.asking.signal);
    fill(
      this.graph,
      {},
      winGraph(game, ply, (to) => this.go(to)),
    );
    this.moveButtons.forEach((moveButton, at) => moveButton.setAttribute("aria-current", String(at === ply)));
    // Within the list only: scrollIntoView would move the page on a phone.
    requestAnimationFrame(() =>
      this.list.scrollTo({
        top: (this.moveButtons[Math.min(ply, game.moves.length - 1)]?.offsetTop ?? 0) - this.list.clientHeight / 2,
      }),
    );
  }

  private showFailure(place: HTMLElement, error: unknown, signal: AbortSignal) {
    if (!signal.aborted)
      fill(
        place,
        {},
        html("p", { class: "wrong" }, sentence(causeOf(error))),
        button("Ask again", () => this.draw()),
      ).hidden = false;
  }

  private async askChoices(signal: AbortSignal) {
    const place = this.place(sansOf(this.branch.slice(0, this.steps)));
    const choices = await this.study.engine
      ?.choices(place)
      .catch((error) => this.showFailure(this.people, error, signal));
    if (!choices || signal.aborted) return;
    this.legal = choices.moves;
    this.drawBoard();
    const best = this.steps === 0 ? this.game.moves[this.ply]?.best?.san : undefined;
    fill(
      this.people,
      {},
      peoplePanel(choices, (move) => this.play(move), best),
    ).hidden = choices.moves.length === 0 || this.isTrying;
    const side = turnAfter(choices.fen).side.toLowerCase();
    this.playLink.href = link("play", { fen: choices.fen === START ? "" : choices.fen, side });
    this.playLink.hidden = choices.result !== null;
  }

  private async judge(back: HTMLElement | false, signal: AbortSignal) {
    const { branch, steps, ply } = this;
    const before = branch.slice(0, Math.max(steps - 1, 0));
    const tried = steps > 0 ? branch[steps - 1] : undefined;
    const isRetry = this.isTrying && steps === 1;
    const actions = [isRetry && button("Try another move", () => this.go(ply, true)), back];
    const show = (verdict?: Verdict) =>
      this.showPanel(
        verdictPanel({
          verdict,
          tried,
          isRetry,
          actions,
          fen: this.game.fen,
          ply: ply + before.length,
          enter: (line, shown) => this.enter([...before, ...line], before.length + shown),
        }),
      );
    show();
    try {
      for await (const verdict of this.study.engine?.verdicts(this.place(sansOf(before)), tried?.uci ?? "", signal) ??
        []) {
        show(verdict);
        const score = scoreOf(verdict);
        if (score) this.showWin(winPercent(score));
        const next = verdict.tried ? verdict.tried.refuted[1] : verdict.best_line[0];
        this.arrows = next ? [{ kind: "best", uci: next.uci }] : [];
        this.drawBoard();
      }
    } catch (error) {
      this.showFailure(this.panel, error, signal);
    }
  }
}

export async function gameView(study: Study, game: Game, ply: number) {
  const cards = study.engine ? [] : await study.cards();
  const view = new GameView(
    study,
    game,
    new Set(cards.filter(({ index, kind }) => index === game.index && kind !== "reply").map((card) => card.ply)),
  );
  await view.open(ply);
  return view.element;
}
