import { keepPlace, link, queryValue } from "../address";
import { diagram } from "../board/diagram";
import { sansOf } from "../board/notation";
import { numbered, piecesOf, turnAfter } from "../board/position";
import { fill, form, html } from "../dom";
import { capitalised, counted, sentence } from "../words";
import { Errand } from "./errand";
import { dropZone, pasteBox, post } from "./intake";

/** Characters. A longer text is not kept in the address. */
const LONGEST_KEPT = 2000;

type Rated = Schemas["RatedPuzzles"];

/** What a file gave, for when the user comes back from the analysis board. */
let last: Rated | undefined;

function soundness({ status }: RatedPuzzle) {
  if (status === "sound") return html("p", { class: "right" }, "✓ Sound");
  return html(
    "p",
    { class: "wrong" },
    status === "not unique" ? "✗ It has a second solution" : "✗ The solution is not the best",
  );
}

function puzzleCard(puzzle: RatedPuzzle) {
  const turn = turnAfter(puzzle.fen);
  const themes = puzzle.themes.map((theme) =>
    html("li", {}, capitalised(theme.replace(/[A-Z]|\d+/g, " $&").toLowerCase())),
  );
  return html(
    "section",
    { class: "card tile" },
    diagram({ pieces: piecesOf(puzzle.fen), flipped: !turn.white }),
    html("h2", {}, `Rated ${puzzle.rating}`),
    html("p", { class: "quiet" }, `Likely ${puzzle.low} to ${puzzle.high} · ${turn.side} to play`),
    soundness(puzzle),
    html("ul", { class: "chips", "aria-label": "Themes" }, themes),
    html(
      "details",
      {},
      html("summary", {}, "Solution"),
      html(
        "p",
        {},
        numbered(puzzle.fen, sansOf(puzzle.solution)),
        puzzle.stops_short && ". The line stops before its point.",
      ),
      puzzle.alternative &&
        html("p", {}, `${puzzle.status === "unsound" ? "Better is" : "Also good is"} ${puzzle.alternative}.`),
    ),
    html("a", { href: link("position", { fen: puzzle.fen }) }, "Open on the board"),
  );
}

export function puzzlesView() {
  const errand = new Errand();
  const box = pasteBox(
    "A position as FEN, or puzzles as EPD, PGN or Lichess CSV",
    "A position as FEN, or puzzles as EPD, PGN or Lichess CSV",
  );
  const leadsIn = html("input", { type: "checkbox", checked: queryValue("first") === "opponent" });
  const results = html("div");
  const draw = ({ puzzles, messages }: Rated) =>
    fill(
      results,
      {},
      html(
        "p",
        { role: "status" },
        puzzles.length > 0
          ? `${counted(puzzles.length, "puzzle")} rated, on Lichess's puzzle scale.`
          : "No puzzle was found in that.",
      ),
      messages.map((message) => html("p", { class: "wrong" }, sentence(message))),
      html("div", { class: "tiles puzzles" }, puzzles.map(puzzleCard)),
    );
  function rate(body: File | string) {
    const first = leadsIn.checked && "opponent";
    keepPlace({ text: typeof body === "string" && body.length <= LONGEST_KEPT && body, first });
    errand.run("Checking and rating…", async (signal) =>
      draw((last = await post<Rated>("puzzles", { first_move: first }, body, signal))),
    );
  }
  box.value = queryValue("text");
  if (box.value) rate(box.value);
  else if (last) draw(last);
  return html(
    "div",
    { class: "stack" },
    html(
      "div",
      {},
      html("h1", {}, "Rate a puzzle"),
      html(
        "p",
        { class: "quiet" },
        "How hard it is for people, what it is about, and whether it has just one solution.",
      ),
    ),
    html(
      "div",
      { class: "split" },
      form(
        () => rate(box.value),
        { class: "card stack" },
        box,
        html(
          "div",
          { class: "actions" },
          html("button", { type: "submit", class: "primary" }, "Rate"),
          html("label", {}, leadsIn, " Each line begins with the opponent's move"),
        ),
        errand.element,
      ),
      dropZone("Or drop a file of up to 100 puzzles here.", ([file]) => rate(file)),
    ),
    results,
  );
}
