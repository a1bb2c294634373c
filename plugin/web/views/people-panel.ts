import { button, html, table } from "../dom";
import { percentText } from "../words";

const SHOWN = 5;

/** The model cannot be right if it has the weakest players find the best move clearly more often than the strongest. */
function runsTheWrongWay({ by_rating: chances }: Choice) {
  const [weakest = 0, strongest = 0] = [chances[0], chances.at(-1)];
  return weakest > 1.25 * strongest + 0.02;
}

/** The likeliest moves, with how many play them at each rating. `best` is the engine's move, if that is known. */
export function peoplePanel(choices: Choices, play: (move: Step) => void, best?: string) {
  const byRating = !choices.moves.some((move) => move.san === best && runsTheWrongWay(move));
  const shares = (move: Choice) => (byRating ? move.by_rating : [move.p]);
  const most = (move: Choice) => Math.max(move.p, ...shares(move));
  const moves = [...choices.moves]
    .sort((a, b) => most(b) - most(a))
    .slice(0, SHOWN)
    .sort((a, b) => b.p - a.p);
  const rows = moves.map((move) =>
    html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        button(move.san, () => play(move), { class: "move" }),
      ),
      shares(move).map((chance) =>
        html("td", { class: "share", style: `--share: ${100 * chance}%` }, percentText(chance)),
      ),
    ),
  );
  return [
    html("h2", {}, "What people play here"),
    table(byRating ? ["At a rating of", ...choices.ratings] : ["Move", "At this rating"], rows, "people"),
  ];
}
