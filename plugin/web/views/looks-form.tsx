import { Diagram } from "../board/diagram";
import { soundOf } from "../board/sounds";
import { sceneOf } from "../model/scene";
import { capitalised } from "../model/words";
import { Choice, Field } from "./controls";
import { useAppearance } from "./hooks";

const SAMPLE = "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2P2N2/PP1P1PPP/RNBQK2R w KQkq - 1 5";
const BOARDS: Looks["board"][] = ["blue", "brown", "green", "grey"];

export function LooksForm() {
  const appearance = useAppearance();
  const looks = appearance.looks.value;
  const last = { san: "Nf6", uci: "g8f6" };
  function setSounds(sounds: boolean) {
    appearance.change({ looks: { sounds } });
    if (sounds) soundOf(last);
  }
  return (
    <section class="card looks">
      <div class="stack">
        <h2>Board and pieces</h2>
        <Choice
          label="Theme"
          chosen={appearance.theme.value}
          options={[
            ["system", "As the system"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
          onChange={(theme) => appearance.change({ theme })}
        />
        <Choice
          label="Board"
          chosen={looks.board}
          options={BOARDS.map((board) => [board, capitalised(board)])}
          onChange={(board) => appearance.change({ looks: { board } })}
        />
        <Choice
          label="Pieces"
          chosen={looks.pieces}
          options={[
            ["classic", "Classic"],
            ["plain", "Plain"],
          ]}
          onChange={(pieces) => appearance.change({ looks: { pieces } })}
        />
        <Field label={`The board's size: ${looks.size}%`}>
          <input
            type="range"
            min="50"
            max="100"
            value={looks.size}
            onInput={(event) => appearance.change({ looks: { size: event.currentTarget.valueAsNumber } })}
          />
        </Field>
        <label class="switch">
          <input
            type="checkbox"
            role="switch"
            checked={looks.sounds}
            onChange={(event) => setSounds(event.currentTarget.checked)}
          />
          Moves make a sound
        </label>
      </div>
      <figure>
        <Diagram scene={sceneOf(SAMPLE, false, last)} />
        <figcaption>The classic pieces are by Cburnett and Rfc1394, under CC BY-SA 3.0.</figcaption>
      </figure>
    </section>
  );
}
