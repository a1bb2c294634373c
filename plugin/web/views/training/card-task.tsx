import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Engine } from "../../api/source";
import { Drill, hintsTo, sceneOfAttempt, solutionOf } from "../../model/drill";
import { fenAfterAll, numbered, turnAfter } from "../../model/position";
import type { Session } from "../../model/session";
import { Button, Waiting } from "../controls";
import { useFocus, useModel } from "../hooks";
import { Line, TypingForm } from "../notation";
import { Stage } from "../stage";

export interface TaskProps {
  session: Session;
  engine?: Engine;
  /** Above the task, below it, and once it is over. */
  heading: ComponentChildren;
  tools: ComponentChildren;
  closing: ComponentChildren;
}

function Refusal({ card, step, move }: { card: Card; step: number; move: Step }) {
  if (card.kind !== "line") return <p class="wrong">✗ Not {move.san}. Try again.</p>;
  if (card.alternatives[step].includes(move.uci))
    return <p class="hint">{move.san} is your second choice. Now play your main move.</p>;
  return <p class="wrong">✗ {move.san} is not your move here. Try again.</p>;
}

function CardPanel({ drill, closing }: { drill: Drill; closing: ComponentChildren }) {
  const { card, step, hints, stage } = drill.attempt.value;
  const solution = solutionOf(card);
  const best = solution[2 * step];
  const again = useFocus<HTMLButtonElement>([stage.name]);
  const giveUp = <Button onClick={() => drill.finish()}>Show me</Button>;

  if (stage.name === "judging")
    return (
      <>
        <h2>{stage.move.san}</h2>
        <Waiting>Thinking…</Waiting>
      </>
    );
  if (stage.name === "asking")
    return (
      <>
        <h2>{`${turnAfter(card.fen).side} to play${card.kind === "reply" ? ", as your opponent would" : ""}`}</h2>
        {stage.refused && <Refusal card={card} step={step} move={stage.refused} />}
        <p class="note">
          {step === 0 ? card.question : `Right so far: ${numbered(card.fen, card.line.slice(0, 2 * step))}. Go on.`}
        </p>
        {hints > 0 && <p class="hint">{hintsTo(best, card).slice(0, hints).join(" ")}</p>}
        <p class="actions">
          {hints < hintsTo(best).length && (
            <Button onClick={() => drill.hint()}>{hints === 0 ? "Hint" : "Another hint"}</Button>
          )}
          {giveUp}
        </p>
      </>
    );
  if (stage.name === "refuted")
    return (
      <>
        <h2 class="wrong">✗ Not {stage.line[0].san}</h2>
        <p class="note">{stage.reason}</p>
        {stage.line.length > 1 && (
          <Line
            title="What it allows"
            fen={fenAfterAll(card.fen, solution.slice(0, 2 * step))}
            steps={stage.line}
            shown={stage.steps}
            go={(steps) => drill.enter({ ...stage, steps })}
          />
        )}
        <p class="actions">
          <button ref={again} type="button" class="primary" onClick={() => drill.enter({ name: "asking" })}>
            Try again
          </button>
          {giveUp}
        </p>
      </>
    );
  const { move } = stage;
  const isBest = move?.uci === best.uci;
  return (
    <>
      <h2 class={move && "right"}>
        {!move
          ? `The move is ${best.san}`
          : isBest
            ? card.kind === "line"
              ? "✓ That is your line"
              : `✓ Right: ${card.line[0]}`
            : `✓ ${move.san} is good too`}
      </h2>
      {card.answer && <p class="note">{card.answer}</p>}
      <Line
        title={card.kind === "line" ? "Your line" : "Solution"}
        fen={card.fen}
        steps={solution}
        shown={stage.steps ?? 2 * step + Number(isBest)}
        go={(steps) => drill.enter({ ...stage, steps })}
      />
      {closing}
    </>
  );
}

export function CardTask({ card, session, engine, heading, tools, closing }: TaskProps & { card: Card }) {
  const drill = useModel(() => new Drill(card, session, engine));
  useLayoutEffect(() => () => drill.judging.cancel(), []);
  const attempt = drill.attempt.value;
  const answer = (move: Step) => drill.answer(move);
  return (
    <Stage
      scene={sceneOfAttempt(attempt)}
      legal={attempt.stage.name === "asking" ? drill.legal.value : []}
      onMove={answer}
    >
      {heading}
      <section class="card moment-panel" aria-live="polite">
        <CardPanel drill={drill} closing={closing} />
      </section>
      <TypingForm legal={drill.legal.value} onMove={answer} />
      {tools}
    </Stage>
  );
}
