import { epdOf } from "./cards";
import { numbered } from "./position";
import type { Progress } from "./progress";

/** As EPD, oldest first, for `blindspot rank`. */
export function tasteList(progress: Progress, taste: Memory["taste"]) {
  const lastTime = ({ id }: Card) => progress.entriesOf(id).at(-1)?.at ?? 0;
  return progress
    .withKeptCards([])
    .filter(({ id }) => progress.recallOf(id).taste === taste)
    .sort((a, b) => lastTime(a) - lastTime(b))
    .map((card) => `${epdOf(card)}\n`)
    .join("");
}

/** @param moves In SAN. */
function pgnOf(tags: Record<string, string>, fen: string, moves: string[]) {
  const head = Object.entries(tags)
    .map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`)
    .join("");
  return `${head}\n${numbered(fen, moves).replace("…", "...")} ${tags.Result}\n\n`;
}

export function drillPgn(exercises: Card[], rows: GameRow[]) {
  return exercises
    .map((exercise) => {
      const game = rows.find(({ index }) => index === exercise.index);
      return pgnOf(
        {
          Event: `Drill ${exercise.id}`,
          Site: "?",
          Date: (game?.date || "????.??.??").replaceAll(".00", ".??"),
          Round: "?",
          White: game?.sides[0].name ?? "?",
          Black: game?.sides[1].name ?? "?",
          Result: "*",
          ...(exercise.chess960 && { Variant: "Chess960" }),
          SetUp: "1",
          FEN: exercise.fen,
        },
        exercise.fen,
        exercise.line,
      );
    })
    .join("");
}
