import { useLayoutEffect } from "preact/hooks";
import type { Engine } from "../../api/source";
import { PlayOut } from "../../model/play-out";
import { numbered, turnAfter } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { counted } from "../../model/words";
import { Button, Fault, Waiting } from "../controls";
import { useModel } from "../hooks";
import { TypingForm } from "../notation";
import { Stage } from "../stage";
import type { TaskProps } from "./card-task";

/** The opponent is so much stronger than the user, so that it defends well. */
const STRONGER = 200;

export function PlayOutTask(props: TaskProps & { exercise: Exercise; engine: Engine }) {
  const { exercise, session, engine } = props;
  const game = useModel(() => new PlayOut(exercise, engine, (session.options.rating ?? 1500) + STRONGER, session));
  useLayoutEffect(() => () => game.replying.cancel(), []);
  const [moves, ending, turn] = [game.moves.value, game.ending.value, turnAfter(exercise.fen)];
  const move = (step: Step) => game.move(step);
  return (
    <Stage
      scene={sceneOf(game.fen.value, !turn.white, moves.at(-1) ?? exercise.before.at(-1))}
      legal={game.legal.value}
      onMove={move}
    >
      {props.heading}
      <section class="card moment-panel" aria-live="polite">
        {ending ? (
          <h2 class={ending.isKept ? "right" : "wrong"}>{ending.isKept ? "✓ Well done" : "✗ Not this time"}</h2>
        ) : (
          <h2>{`${turn.side} to play and ${game.goal}`}</h2>
        )}
        <p class="note">{ending ? ending.text : exercise.question}</p>
        {moves.length > 0 && (
          <p class="quiet">
            {numbered(
              exercise.fen,
              moves.map(({ san }) => san),
            )}
          </p>
        )}
        {game.replying.isOpen.value && <Waiting>Thinking…</Waiting>}
        <Fault text={game.replying.fault.value} retry={() => game.reply()} />
        {ending && <p class="quiet">{exercise.answer}</p>}
        <p class="actions">
          {ending?.isKept === false && moves.length > 0 && (
            <Button onClick={() => game.takeBack()}>Take it back</Button>
          )}
          {!ending && <Button onClick={() => game.giveUp()}>Give up</Button>}
          {!ending && <span class="quiet">At most {counted(game.movesLeft, "move")} to go</span>}
        </p>
        {ending && props.closing}
      </section>
      <TypingForm legal={game.legal.value} onMove={move} />
      {props.tools}
    </Stage>
  );
}
