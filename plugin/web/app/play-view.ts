import { keepPlace, link, queryValue, queryWords, untilLeft } from "../address";
import { Board } from "../board/board";
import { sansOf, typingForm } from "../board/notation";
import { numbered, piecesOf, START, turnAfter } from "../board/position";
import { button, fill, form, html, labelled, linkButton, select, waitingNote } from "../dom";
import { pgnOf } from "../study/exports";
import { causeOf, sentence } from "../words";
import { Errand } from "./errand";
import { post } from "./intake";
import { studyOf } from "./library";
import { engine, replyAt } from "./server";
import { NOBODY, playerWith, refreshState, state } from "./state";

/** Milliseconds. A reply that came at once would be easy to overlook. */
const PAUSE = 350;
const USUAL_RATING = 1500;

function setupView(first: Choices, ownRating: number) {
  const board = new Board(() => {});
  const side = select(
    [
      ["white", "White"],
      ["black", "Black"],
    ],
    queryValue("side"),
    draw,
  );
  const people = state.players
    .filter(({ id, games }) => id !== NOBODY && games > 0)
    .map(({ id, name }) => [String(id), `${name}, with their own openings`]);
  const against = select([["", "A player of the rating below"], ...people], queryValue("against"), draw);
  const rating = html("input", {
    type: "range",
    min: 600,
    max: 2600,
    step: 50,
    value: queryValue("rating") || ownRating,
    oninput: draw,
  });
  const ratingField = labelled("", rating);
  function draw() {
    keepPlace({ side: side.value, against: against.value, rating: rating.value });
    board.show({ pieces: piecesOf(first.fen), flipped: side.value === "black" });
    fill(ratingField.children[0], {}, `Rating on Lichess: ${rating.value}`);
    ratingField.hidden = against.value !== "";
  }
  draw();
  const begin = () =>
    (location.hash = link("play/game", {
      fen: queryValue("fen"),
      side: side.value,
      against: against.value,
      rating: rating.value,
    }));
  return html(
    "div",
    { class: "split" },
    html("div", { class: "board-column" }, board.element),
    html(
      "div",
      { class: "stack" },
      html("h1", {}, first.fen === START ? "Play a game" : "Play from this position"),
      form(
        begin,
        { class: "card stack" },
        html(
          "p",
          {},
          "Your opponent plays the moves that people play, with their mistakes. Afterwards the game is reviewed.",
        ),
        labelled("You play", side),
        people.length > 0 && labelled("Against", against),
        ratingField,
        html("p", { class: "actions" }, html("button", { type: "submit", class: "primary" }, "Start the game")),
      ),
      html(
        "p",
        { class: "quiet" },
        "To play out a win that slipped, open it in its review and choose “Play from here”.",
      ),
    ),
  );
}

class PlayedGame {
  private readonly isWhite = queryValue("side") !== "black";
  private readonly rating = Number(queryValue("rating")) || USUAL_RATING;
  private readonly person = queryValue("against") ? playerWith(Number(queryValue("against"))) : undefined;
  private readonly opponent = this.person ? `Model of ${this.person.name}` : `Human model ${this.rating}`;
  private readonly signal = untilLeft();
  private readonly board = new Board((move) => this.go([...sansOf(this.now.played), move.san]));
  private readonly typing = typingForm(
    () => this.legal,
    (move) => this.go([...sansOf(this.now.played), move.san]),
  );
  private readonly panel = html("section", { class: "card moment-panel", "aria-live": "polite" });
  private readonly errand = new Errand();
  private legal: Step[] = [];
  /** Counts requests, so that an answer to an older one is dropped. */
  private turn = 0;
  readonly element: HTMLElement;

  constructor(
    private readonly player: Player | undefined,
    private now: Choices,
  ) {
    this.element = html(
      "div",
      { class: "split" },
      html("div", { class: "board-column" }, this.board.element),
      html(
        "div",
        { class: "stack" },
        html(
          "h1",
          {},
          this.person ? `Against the model of ${this.person.name}` : `Against a player rated ${this.rating}`,
        ),
        this.panel,
        this.errand.element,
        this.typing,
      ),
    );
    this.draw();
    this.go(sansOf(now.played), queryValue("resigned") !== "");
  }

  private get isOurTurn() {
    return turnAfter(this.now.fen).white === this.isWhite;
  }

  private get result() {
    return queryValue("resigned") ? (this.isWhite ? "0-1" : "1-0") : this.now.result;
  }

  private async go(moves: string[], resigns = false) {
    const turn = ++this.turn;
    const isOld = () => turn !== this.turn || this.signal.aborted;
    this.legal = [];
    try {
      const place = { fen: this.now.start, moves, rating: this.rating, scale: "lichess" };
      const now = await engine.choices(place, this.person?.id);
      if (isOld()) return;
      this.now = now;
      keepPlace({ moves: moves.join(" "), resigned: resigns && "yes" });
      this.draw();
      if (this.isOurTurn || this.result) return;
      const [reply] = await Promise.all([
        replyAt(place, this.person?.id),
        new Promise((resolve) => setTimeout(resolve, PAUSE)),
      ]);
      if (!isOld()) this.go([...moves, reply.san]);
    } catch (error) {
      fill(
        this.panel,
        {},
        html("p", { class: "wrong" }, sentence(causeOf(error))),
        button("Try again", () => this.go(moves, resigns)),
      );
    }
  }

  private draw() {
    const { now, result } = this;
    const moves = sansOf(now.played);
    this.legal = this.isOurTurn && !result ? now.moves : [];
    this.board.show({ pieces: piecesOf(now.fen), flipped: !this.isWhite, last: now.played.at(-1)?.uci }, this.legal);
    this.typing.hidden = result !== null;
    const outcome = result === "1/2-1/2" ? "A draw" : (result === "1-0") === this.isWhite ? "You won" : "You lost";
    const beforeOurLast = moves.length - (this.isOurTurn ? 2 : 1);
    fill(
      this.panel,
      {},
      result
        ? html("h2", {}, outcome)
        : this.isOurTurn
          ? html("h2", {}, "Your move")
          : waitingNote("Your opponent is thinking…"),
      now.opening && html("p", { class: "quiet" }, now.opening),
      html(
        "p",
        { class: "actions" },
        beforeOurLast >= 0 && [
          button(result ? "Review the game" : "Stop and review", () => this.review(), { class: result && "primary" }),
          button("Take back", () => this.go(moves.slice(0, beforeOurLast))),
        ],
        result
          ? linkButton(
              "New game",
              link("play", { side: queryValue("side"), rating: this.rating, against: this.person?.id }),
            )
          : button("Resign", () => this.go(moves, true)),
      ),
      html("p", { class: "score-sheet" }, numbered(now.start, moves)),
    );
  }

  /** It goes among the other games, since it is no evidence of how the player does against people. */
  private review() {
    const { start, played } = this.now;
    const names = [this.player?.name || "You", this.opponent];
    const [White, Black] = this.isWhite ? names : names.reverse();
    const tags = {
      Event: "Game against Blindspot",
      Date: new Date().toLocaleDateString("sv").replaceAll("-", "."),
      White,
      Black,
      Result: this.result ?? "*",
      ...(start !== START && { SetUp: "1", FEN: start }),
    };
    this.errand.run("Saving the game…", async () => {
      const { first_game } = await post<Imported>(
        "games",
        { side: this.isWhite ? "white" : "black" },
        pgnOf(tags, start, sansOf(played)),
      );
      await refreshState();
      location.hash = link(`game/${first_game}`);
    });
  }
}

export async function playView(player: Player | undefined, hasBegun: boolean) {
  const now = await engine.choices({ fen: queryValue("fen"), moves: queryWords("moves") });
  if (hasBegun) return new PlayedGame(player, now).element;
  const profile = player && (await studyOf(player).profile());
  return setupView(now, profile?.plan_summary.rating ?? USUAL_RATING);
}
