import { keepPlace, queryValue, queryWords } from "../address";
import { diagram } from "../board/diagram";
import { numbered, piecesOf, turnAfter } from "../board/position";
import { button, fill, html, inPortions } from "../dom";
import { inDrillOrder } from "../study/selection";
import { counted } from "../words";

/** Positions on a printed page. */
const SHEET = 12;
const MOST_ALTERNATIVES = 4;

function picture(exercise: Card) {
  return diagram({ pieces: piecesOf(exercise.fen), flipped: !turnAfter(exercise.fen).white });
}

function solutionItem(exercise: Card) {
  const others = exercise.alternatives[0].map((uci) => exercise.legal[0][uci]);
  const also = others.slice(0, MOST_ALTERNATIVES).join(", ") + (others.length > MOST_ALTERNATIVES ? " and others" : "");
  return html(
    "li",
    {},
    html("strong", {}, numbered(exercise.fen, exercise.line)),
    ` ${exercise.answer}`,
    also && ` Also good: ${also}.`,
  );
}

export function worksheetView(player: string, exercises: Card[], causes: Cause[]) {
  // The solution of a blunder's better move would give its refutation away.
  const all = inDrillOrder(exercises).filter(({ kind }) => kind !== "reply");
  const chosen = new Set(
    queryValue("cards") ? all.filter(({ id }) => queryWords("cards").includes(id)) : all.slice(0, SHEET),
  );
  const [count, tiles, more, sheet, solutions] = [
    html("span"),
    html("div", { class: "tiles small-tiles" }),
    html("p"),
    html("div", { class: "sheet" }),
    html("ol"),
  ];

  function draw() {
    fill(
      count,
      {},
      `${counted(chosen.size, "position")}. ${SHEET} fill a page, and the solutions print on a page of their own.`,
    );
    fill(
      sheet,
      {},
      [...chosen].map((exercise, at) =>
        html(
          "figure",
          {},
          picture(exercise),
          html("figcaption", {}, `${at + 1}. ${turnAfter(exercise.fen).side} to play`),
        ),
      ),
    );
    fill(solutions, {}, [...chosen].map(solutionItem));
  }

  function keep() {
    keepPlace({ cards: [...chosen].map(({ id }) => id).join(" ") || "none" });
    draw();
  }

  function choice(exercise: Card) {
    const onchange = () => {
      if (!chosen.delete(exercise)) chosen.add(exercise);
      keep();
    };
    const about =
      exercise.kind === "practice"
        ? "A puzzle"
        : (causes.find(({ id }) => id === exercise.causes[0])?.name ?? "From a game");
    return html(
      "label",
      { class: "card tile" },
      picture(exercise),
      html("span", {}, html("input", { type: "checkbox", checked: chosen.has(exercise), onchange }), ` ${about}`),
    );
  }

  const listChoices = () => fill(more, {}, inPortions(tiles, all, 2 * SHEET, choice));

  function chooseFrom(first: number) {
    chosen.clear();
    all.slice(first, first + SHEET).forEach((exercise) => chosen.add(exercise));
    keep();
    listChoices();
  }

  const afterChosen = () => Math.max(-1, ...[...chosen].map((exercise) => all.indexOf(exercise))) + 1;
  draw();
  return html(
    "div",
    { class: "narrow worksheet" },
    html(
      "div",
      { class: "screen-only" },
      html(
        "p",
        { class: "actions" },
        button("Print", () => window.print(), { class: "primary" }),
        all.length > SHEET && button("The next twelve", () => chooseFrom(afterChosen() % all.length)),
        count,
      ),
      html(
        "details",
        { class: "card tools", ontoggle: listChoices },
        html("summary", {}, "Choose the positions"),
        html(
          "p",
          { class: "actions" },
          button("Choose none", () => chooseFrom(all.length)),
        ),
        tiles,
        more,
      ),
    ),
    html("h1", {}, player ? `Worksheet for ${player}` : "Worksheet"),
    html("p", {}, "Find the best move in each position."),
    sheet,
    html("section", { class: "solutions" }, html("h2", {}, "Solutions"), solutions),
  );
}
