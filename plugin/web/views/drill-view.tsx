import { useLayoutEffect } from "preact/hooks";
import type { Study } from "../api/source";
import { type Attempt, Drill, hintsTo, sceneOfAttempt, solutionOf } from "../model/drill";
import { fenAfterAll, numbered, turnAfter } from "../model/position";
import type { Progress } from "../model/progress";
import type { Selection } from "../model/selection";
import { gameTitle } from "../model/words";
import { gameLink, keepPlace, link, queryValue } from "./address";
import { Await, Button, LinkButton, Notice, Waiting } from "./controls";
import { DrillTools } from "./drill-tools";
import { useAnswer, useFocus, useModel } from "./hooks";
import { Line, TypingForm } from "./notation";
import { Stage } from "./stage";

interface CardProps {
  drill: Drill;
  attempt: Attempt;
  progress: Progress;
  rows: GameRow[];
}

function CardPanel({ drill, attempt, progress, rows }: CardProps) {
  const { card, step, hints, stage } = attempt;
  const solution = solutionOf(card);
  const best = solution[2 * step];
  const main = useFocus<HTMLButtonElement>([card, stage.name], stage.name === "finished");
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
        <h2>{turnAfter(card.fen).side} to play</h2>
        {stage.refused && <p class="wrong">✗ Not {stage.refused.san}. Try again.</p>}
        <p class="note">
          {step === 0 ? card.question : `Right so far: ${numbered(card.fen, card.line.slice(0, 2 * step))}. Go on.`}
        </p>
        {hints > 0 && <p class="hint">{hintsTo(best).slice(0, hints).join(" ")}</p>}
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
          <button ref={main} type="button" class="primary" onClick={() => drill.enter({ name: "asking" })}>
            Try again
          </button>
          {giveUp}
        </p>
      </>
    );
  const { move } = stage;
  const isBest = move?.uci === best.uci;
  const game = rows.find(({ index }) => index === card.index);
  return (
    <>
      <h2 class={move && "right"}>
        {!move ? `The move is ${best.san}` : isBest ? `✓ Right: ${move.san}` : `✓ ${move.san} is good too`}
      </h2>
      <p class="note">
        {card.answer} {attempt.hasFailed && "It will come again."}
      </p>
      <Line
        title="Solution"
        fen={card.fen}
        steps={solution}
        shown={stage.steps ?? 2 * step + Number(isBest)}
        go={(steps) => drill.enter({ ...stage, steps })}
      />
      {game && (
        <p class="quiet">
          From <a href={gameLink({ index: game.index, ply: card.ply ?? 1 })}>{gameTitle(game)}</a>
        </p>
      )}
      <p class="actions">
        <button ref={main} type="button" class="primary" onClick={() => drill.next()}>
          Next position
        </button>
        {(["liked", "disliked"] as const).map((taste) => (
          <Button
            aria-pressed={progress.memories.get(card.id)?.taste === taste}
            onClick={() => progress.recordTaste(card, taste)}
          >
            {taste === "liked" ? "Like" : "Dislike"}
          </Button>
        ))}
      </p>
    </>
  );
}

function Session({
  study,
  selection,
  progress,
  rows,
}: {
  study: Study;
  selection: Selection;
  progress: Progress;
  rows: GameRow[];
}) {
  const usesRanker = () => queryValue("order") === "ranker";
  const drill = useModel(() => {
    const made = new Drill(selection.exercises, progress, study.library?.engine);
    made.begin({ usesRanker: usesRanker(), first: queryValue("card") });
    return made;
  });
  const attempt = drill.attempt.value;
  useLayoutEffect(() => keepPlace({ card: attempt?.card.id }), [attempt?.card]);
  useLayoutEffect(() => () => drill.judging.cancel(), []);

  const { cards } = drill;
  const solved = cards.filter(({ id }) => progress.memories.get(id)?.streak).length;
  const failed = cards.filter((card) => progress.wasFailed(card)).length;
  const heading = (
    <div class="heading">
      <div>
        <h1>{selection.path ? `Train: ${selection.title}` : "Train"}</h1>
        <p class="quiet">{`${solved} solved · ${failed} to see again · ${cards.length - solved - failed} new`}</p>
        {progress.fault.value && (
          <strong>Your progress is not being kept ({progress.fault.value}). Export it before you leave.</strong>
        )}
      </div>
    </div>
  );
  const tools = (
    <DrillTools
      selection={selection}
      progress={progress}
      rows={rows}
      restart={() => drill.begin({ usesRanker: usesRanker() })}
    />
  );
  if (!attempt)
    return (
      <div class="narrow stack">
        {heading}
        <section class="card">
          <h2>All done for today</h2>
          <p>Solved positions come back after a day, and then after longer pauses.</p>
          <Button onClick={() => drill.begin({ takesAll: true, usesRanker: usesRanker() })}>
            Go through them all again
          </Button>
        </section>
        {tools}
      </div>
    );
  const answer = (move: Step) => drill.answer(move);
  return (
    <Stage
      scene={sceneOfAttempt(attempt)}
      legal={attempt.stage.name === "asking" ? drill.legal.value : []}
      onMove={answer}
    >
      {heading}
      <section class="card moment-panel" aria-live="polite">
        <CardPanel drill={drill} attempt={attempt} progress={progress} rows={rows} />
      </section>
      <TypingForm legal={drill.legal.value} onMove={answer} />
      {tools}
    </Stage>
  );
}

export function DrillView({ study, selection }: { study: Study; selection: Selection }) {
  const asked = useAnswer(() => Promise.all([study.progress(), study.rows()]));
  if (selection.exercises.length === 0)
    return (
      <Notice title="There is no mistake to train yet" text="Each mistake in a reviewed game becomes a card.">
        <LinkButton primary href={link("games")}>
          See the games
        </LinkButton>
      </Notice>
    );
  return (
    <Await asked={asked}>
      {([progress, rows]) => <Session study={study} selection={selection} progress={progress} rows={rows} />}
    </Await>
  );
}
