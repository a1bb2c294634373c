import { useSignal } from "@preact/signals";
import { fenAfterAll, turnAfter } from "../../model/position";
import { arrowOf, sceneOf } from "../../model/scene";
import { Button } from "../controls";
import { useKeys } from "../hooks";
import { Line } from "../notation";
import { Stage } from "../stage";
import type { TaskProps } from "./card-task";

const ANSWERS = {
  safety: { yes: "It is safe", no: "It is not safe" },
  pause: { yes: "Stop and think", no: "Move at once" },
};

/** One that is answered by yes or no. */
export function QuestionTask({ exercise, session, heading, tools, closing }: TaskProps & { exercise: Exercise }) {
  const { fen, played, before, kind, right } = exercise;
  const given = useSignal("");
  const steps = useSignal(0);
  const texts = ANSWERS[kind === "safety" ? kind : "pause"];
  function answer(choice: "yes" | "no") {
    if (given.value) return;
    given.value = choice;
    steps.value = kind === "safety" ? Math.min(played.length, 2) : 0;
    if (choice === right) session.solve();
    else session.fail();
  }
  useKeys({ y: () => answer("yes"), n: () => answer("no") });
  const shown = played.slice(0, steps.value);
  const scene = sceneOf(fenAfterAll(fen, shown), !turnAfter(fen).white, shown.at(-1) ?? before.at(-1));
  const arrows = kind === "safety" && !given.value ? [arrowOf(fen, played[0].uci, "tempting")] : [];
  return (
    <Stage scene={{ ...scene, arrows }}>
      {heading}
      <section class="card moment-panel" aria-live="polite">
        {given.value ? (
          <>
            <h2 class={given.value === right ? "right" : "wrong"}>
              {`${given.value === right ? "✓ Right" : "✗ No"}: ${texts[right === "yes" ? right : "no"].toLowerCase()}`}
            </h2>
            <p class="note">{exercise.answer}</p>
            <Line title="Your move" fen={fen} steps={played} shown={steps.value} go={(to) => (steps.value = to)} />
            {closing}
          </>
        ) : (
          <>
            <h2>{turnAfter(fen).side} to play</h2>
            <p class="note">{exercise.question}</p>
            <p class="actions">
              <Button title="Y" onClick={() => answer("yes")}>
                {texts.yes}
              </Button>
              <Button title="N" onClick={() => answer("no")}>
                {texts.no}
              </Button>
            </p>
          </>
        )}
      </section>
      {tools}
    </Stage>
  );
}
