import { keepPlace, link, onKeys, queryValue, queryWords, untilLeft } from "../address";
import { Board } from "../board/board";
import { lineElement, sansOf, startsWith, typingForm } from "../board/notation";
import { piecesOf, START, turnAfter } from "../board/position";
import { button, type Child, fill, form, html, labelled, linkButton, select, table, waitingNote } from "../dom";
import { failureView } from "../frame";
import { counted, percentText, sentence } from "../words";
import { tellFailure } from "./activity";
import { Errand } from "./errand";
import { addGames, dropZone, type Input, SITES, sourceOf } from "./intake";
import { ask, engine } from "./server";
import { changeState, isFetching, NOBODY, playerWith, state, watch } from "./state";

function movesOf({ san }: OpeningPath) {
  return san.split(" ").filter((word) => word && !/^\d/.test(word));
}

/** One person's tree. With traps in it, they are an opponent. */
class Tree {
  private moves = queryWords("moves");
  private legal: Step[] = [];
  private readonly signal = untilLeft();
  private readonly board = new Board((move) => this.go([...this.moves, move.san]));
  private readonly colour = select(
    [
      ["white", "White"],
      ["black", "Black"],
    ],
    "white",
    () => this.go([]),
  );
  private readonly panel = html("section", { class: "card moment-panel", "aria-live": "polite" });
  private readonly findings = html("div", { class: "stack" });
  readonly element: HTMLElement;

  constructor(
    private readonly person: Player,
    private readonly openings: Openings,
  ) {
    this.colour.value = queryValue("colour") || (openings.lines.at(0)?.colour ?? "white");
    const back = () => this.go(this.moves.slice(0, -1));
    onKeys({ ArrowLeft: back, Home: () => this.go([]) });
    this.element = html(
      "div",
      { class: "split" },
      html(
        "div",
        { class: "board-column" },
        this.board.element,
        html(
          "div",
          { class: "controls" },
          button("First position", () => this.go([])),
          button("‹", back, { "aria-label": "Back", class: "wide" }),
          labelled(openings.traps ? "They have" : "You have", this.colour),
        ),
      ),
      html(
        "div",
        { class: "stack" },
        this.panel,
        this.findings,
        typingForm(
          () => this.legal,
          (move) => this.go([...this.moves, move.san]),
        ),
      ),
    );
  }

  async go(moves: string[]) {
    this.moves = moves;
    const now = await engine.choices({ fen: "", moves }).catch(tellFailure);
    if (!now || moves !== this.moves || this.signal.aborted) return;
    keepPlace({ moves: moves.join(" "), colour: this.colour.value });
    const { errors, traps } = this.openings;
    const mistake = [...(traps ?? []), ...errors].find(
      (one) => this.isInTree(one) && movesOf(one).length === moves.length,
    );
    const flipped = (this.colour.value === "black") !== Boolean(traps);
    this.legal = now.moves;
    this.board.show(
      {
        pieces: piecesOf(now.fen),
        flipped,
        last: now.played.at(-1)?.uci,
        arrows: mistake ? [{ kind: "tempting", uci: mistake.mistake }] : [],
      },
      now.moves,
    );
    const side = flipped ? "black" : "white";
    fill(
      this.panel,
      {},
      html("h2", {}, now.opening || (moves.length === 0 ? "The first position" : "Out of the book")),
      lineElement({ title: "", steps: now.played }, START, 0, moves.length, (steps) =>
        this.go(sansOf(now.played).slice(0, steps)),
      ),
      mistake && html("p", { class: "hint" }, mistake.text),
      this.branches(now),
      html(
        "p",
        { class: "actions" },
        linkButton("Analyse", link("position", { moves: moves.join(" "), side })),
        linkButton(
          traps ? "Play it against their model" : "Play from here",
          link("play/game", { moves: moves.join(" "), side, against: traps && this.person.id }),
        ),
      ),
    );
    fill(
      this.findings,
      {},
      this.list(
        "Lines to play against them",
        traps ?? [],
        (trap) => `${percentText(trap.reach)} get here, and then ${percentText(trap.p_mistake)} go wrong. ${trap.text}`,
      ),
      this.list("Repeated errors", errors, (error) => `In ${counted(error.games, "game")}: ${error.text}`),
      this.list(
        "Lines that score badly",
        this.openings.lines.filter(({ weak }) => weak),
        (line) =>
          `${percentText(line.score ?? 0)} in ${counted(line.games, "game")}, where the ratings expect ${percentText(line.expected ?? 0)}.`,
      ),
    );
  }

  /** Whether it has the chosen colour and goes through the position on the board. */
  private isInTree(path: OpeningPath) {
    return path.colour === this.colour.value && startsWith(movesOf(path), this.moves);
  }

  private branches(now: Choices): Child {
    const ply = this.moves.length;
    const byMove = new Map<string, OpeningLine>();
    // A line comes before those that hang from it.
    for (const line of this.openings.lines.filter((one) => this.isInTree(one))) {
      const san = movesOf(line).at(ply);
      if (san && !byMove.has(san)) byMove.set(san, line);
    }
    if (byMove.size === 0)
      return html(
        "p",
        { class: "quiet" },
        ply === 0 ? "There are too few games with this colour." : "No move was played here often enough to list.",
      );
    const share = (score: number | null) => html("td", {}, score === null ? "–" : percentText(score));
    return table(
      ["Move", "Games", "Score", "Expected"],
      [...byMove].map(([san, line]) =>
        html(
          "tr",
          {},
          html(
            "th",
            { scope: "row" },
            button(`${turnAfter(now.fen).number} ${san}`, () => this.go([...this.moves, san]), { class: "move" }),
            line.leaves_book === ply + 1 && html("span", { class: "quiet" }, " leaves the book"),
            line.weak && html("span", { class: "wrong" }, " scores badly"),
          ),
          html("td", {}, line.games),
          share(line.score),
          share(line.expected),
        ),
      ),
      "branches",
    );
  }

  private list<Path extends OpeningPath>(title: string, paths: Path[], textOf: (path: Path) => string) {
    const shown = paths.filter((path) => this.isInTree(path));
    return (
      shown.length > 0 &&
      html(
        "section",
        { class: "card" },
        html("h2", {}, title),
        html(
          "ul",
          { class: "findings" },
          shown.map((path) =>
            html(
              "li",
              {},
              button(path.san || "The first position", () => this.go(movesOf(path)), { class: "move" }),
              html("div", {}, textOf(path)),
            ),
          ),
        ),
      )
    );
  }
}

function opponentForm() {
  const errand = new Errand();
  const name = html("input", { type: "text", required: true, autocomplete: "off", autocapitalize: "off" });
  const site = select(SITES, "lichess");
  const add = (inputs: Input[]) =>
    addGames(
      errand,
      inputs,
      { isOpponent: true },
      ({ player }) => (location.hash = link("openings/prepare", { against: player })),
    );
  const known = state.players.filter(({ id, games }) => id !== NOBODY && games > 0);
  return html(
    "div",
    { class: "start stack" },
    form(
      () => add([{ source: sourceOf(name.value.trim(), site.value) }]),
      { class: "card stack" },
      html(
        "p",
        {},
        "Blindspot learns what your opponent plays, and looks for sound lines in which they are likely to go wrong.",
      ),
      html(
        "div",
        { class: "actions" },
        labelled("Their name", name),
        labelled("On", site),
        html("button", { type: "submit", class: "primary" }, "Prepare"),
      ),
    ),
    errand.element,
    dropZone("Or drop PGN files of their games here.", add),
    known.length > 0 &&
      html(
        "p",
        { class: "actions" },
        "Or against:",
        known.map(({ id, name: text }) => linkButton(text, link("openings/prepare", { against: id }))),
      ),
  );
}

/** The frame is shown at once, since the first look at somebody's openings takes a while. */
function treeOf(person: Player, route: "openings" | "preparation", showAgain: () => void) {
  const waiting = waitingNote(
    isFetching(person) ? "Getting the games…" : "Studying the openings. The first time, this can take a minute…",
  );
  const place = html(
    "div",
    {},
    html(
      "div",
      { class: "title-row" },
      waiting,
      !isFetching(person) && linkButton("Cancel", link(route === "openings" ? "home" : "openings/prepare")),
    ),
  );
  const signal = untilLeft();
  if (isFetching(person)) {
    watch(() => isFetching(playerWith(person.id)), showAgain);
    return place;
  }
  ask<Openings>(`players/${person.id}/${route}`, { signal })
    .then(async (openings) => {
      const tree = new Tree(person, openings);
      await tree.go(queryWords("moves"));
      fill(place, {}, tree.element);
    })
    .catch((error) => fill(place, {}, failureView(error, showAgain)));
  return place;
}

/** Says which games stand behind a preparation, and loudly if some are missing. */
function gamesNote(person: Player, showAgain: () => void) {
  if (isFetching(person)) return null;
  const broken = person.accounts.find(({ failed, message }) => failed || message.includes("cancelled"));
  const again = () => changeState("POST", `players/${person.id}/fetch`).then(showAgain, tellFailure);
  const games = counted(person.games, "game");
  return html(
    "div",
    { class: "title-row" },
    broken
      ? html(
          "p",
          { class: "wrong", role: "alert" },
          `This rests on only ${games}, since not all could be fetched. ${sentence(broken.message)}`,
        )
      : html("p", { class: "quiet" }, `They have ${games} here.`),
    person.accounts.length > 0 &&
      button(broken ? "Fetch the rest" : "Get their new games", again, { class: broken && "primary" }),
  );
}

export function openingsView(player: Player | undefined, prepares: boolean, showAgain: () => void) {
  const opponent = prepares && queryValue("against") ? playerWith(Number(queryValue("against"))) : undefined;
  const own = player?.id === NOBODY ? undefined : player;
  const isOwn = own && !prepares;
  const title = isOwn ? `Openings of ${own.name}` : `Prepare against ${opponent?.name ?? "an opponent"}`;
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      { class: "title-row" },
      html("h1", {}, title),
      html(
        "div",
        { class: "actions" },
        own && prepares && linkButton("Your openings", link("openings")),
        (isOwn || opponent) &&
          linkButton(isOwn ? "Prepare against someone" : "Another opponent", link("openings/prepare")),
      ),
    ),
    opponent && gamesNote(opponent, showAgain),
    isOwn ? treeOf(own, "openings", showAgain) : opponent ? treeOf(opponent, "preparation", showAgain) : opponentForm(),
  );
}
