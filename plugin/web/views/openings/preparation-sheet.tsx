import { Diagram } from "../../board/diagram";
import { lineOf, refutedLine } from "../../model/openings";
import { fenAfterAll, numbered, START } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { capitalised } from "../../model/words";

interface SheetProps {
  name: string;
  /** Theirs. */
  colour: Colour;
  likely: Schemas["LikelyLine"][];
  traps: Trap[];
}

/** One page, to take to the game. */
export function PreparationSheet({ name, colour, likely, traps }: SheetProps) {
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
    </div>
  );
}
