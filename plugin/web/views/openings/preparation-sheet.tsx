import { Diagram } from "../../board/diagram";
import { lineOf, refutedLine } from "../../model/openings";
import { fenAfterAll, numbered, START } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { capitalised, counted } from "../../model/words";
import { resultsText } from "./repertoire-panels";

interface SheetProps {
  name: string;
  /** Theirs. */
  colour: Colour;
  likely: Schemas["LikelyLine"][];
  traps: Trap[];
  errors: Schemas["RepeatedError"][];
  weak: OpeningLine[];
}

/** One page, to take to the game. */
export function PreparationSheet({ name, colour, likely, traps, errors, weak }: SheetProps) {
  const room = traps.length > 3 ? 1 : 4;
  return (
    <div class="print-only preparation-sheet">
      <h1>{`Against ${name}, who has ${capitalised(colour)}`}</h1>
      {likely.length > 0 && <h2>What will probably be on the board</h2>}
      {likely.map((line) => (
        <p>
          <strong>{line.san}.</strong> {line.text}
        </p>
      ))}
      {traps.length > 0 && <h2>Lines to play against them</h2>}
      {traps.map((trap) => {
        const steps = lineOf(trap);
        const fen = fenAfterAll(START, steps);
        const refutation = refutedLine(trap).slice(steps.length);
        return (
          <div class="prepared">
            <Diagram scene={sceneOf(fen, colour === "white", steps.at(-1))} />
            <div>
              <strong>{trap.san}</strong>
              <p>{trap.chances}</p>
              <p>
                <strong>
                  {numbered(
                    fen,
                    refutation.map(({ san }) => san),
                  )}
                  .
                </strong>{" "}
                {trap.fault}
              </p>
              <p>{trap.if_right.text}</p>
            </div>
          </div>
        );
      })}
      {errors.length + weak.length > 0 && <h2>Their weaknesses, in any opening</h2>}
      {weak.slice(0, room).map((line) => (
        <p>
          <strong>{line.san}.</strong> {resultsText(line)}
        </p>
      ))}
      {errors.slice(0, room).map((error) => (
        <p>
          <strong>{error.san}.</strong> In {counted(error.games, "game")}: {error.text}
        </p>
      ))}
    </div>
  );
}
