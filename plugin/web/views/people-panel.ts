import { button, html, table } from "../dom";
import { percentText } from "../words";

const SHOWN = 5;

/** The likeliest moves, with how many play them at each rating. */
export function peoplePanel(choices: Choices, play: (move: Step) => void) {
  const most = (move: Choice) => Math.max(move.p, ...move.by_rating);
  const moves = [...choices.moves].sort((a, b) => most(b) - most(a)).slice(0, SHOWN).sort((a, b) => b.p - a.p);
  const rows = moves.map((move) => html("tr", {},
    html("th", { scope: "row" }, button(move.san, () => play(move), { class: "move" })),
    move.by_rating.map((chance) => html("td", { class: "share", style: `--share: ${100 * chance}%` }, percentText(chance)))));
  return [html("h2", {}, "What people play here"), table(["At a rating of", ...choices.ratings], rows, "people")];
}
