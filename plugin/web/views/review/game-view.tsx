import { useSignalEffect } from "@preact/signals";
import type { OpenedGame, Study } from "../../api/source";
import { Analysis } from "../../model/analysis";
import { cardJudge, engineJudge } from "../../model/guide";
import { lineOf } from "../../model/openings";
import { dateText, gameTitle } from "../../model/words";
import { keepPlace, link, queryValue, queryWords } from "../address";
import { Await, Button, download, Fault } from "../controls";
import { useAnswer, useModel, useQuestion } from "../hooks";
import { IconButton } from "../icons";
import { AnalysisBoard } from "./analysis-board";

/** Opens an analysis at the place that the address gives, and keeps the address at its place. */
export function usePlaceInAddress(analysis: Analysis, ply: number, pathOf: (at: number) => string) {
  const isUsuallyFlipped = useModel(() => {
    const usual = analysis.flipped.peek();
    analysis.goTo(ply, queryWords("moves"));
    if (queryValue("side")) analysis.flipped.value = queryValue("side") === "black";
    return usual;
  });
  useSignalEffect(() => {
    const left = analysis.lastOfGame.ply;
    const flipped = analysis.flipped.value;
    const side = flipped !== isUsuallyFlipped && (flipped ? "black" : "white");
    keepPlace({ moves: analysis.cursor.value.sans.slice(left).join(" "), side }, pathOf(left));
  });
}

export function SaveButton({ name, pgn }: { name: string; pgn: () => Promise<string> }) {
  const saving = useQuestion<string>();
  return (
    <>
      <IconButton
        icon="save"
        label="Save PGN"
        onClick={() => saving.ask(pgn, (text) => download(`${name}.pgn`, text))}
      />
      <Fault text={saving.fault.value} />
    </>
  );
}

/** Who left the repertoire, where, and what the player meant to play. */
function DeviationNote({
  library,
  analysis,
  game,
}: {
  library: NonNullable<Study["library"]>;
  analysis: Analysis;
  game: number;
}) {
  const deviation = useAnswer(() => library.deviation(game)).question.answer.value;
  if (!deviation) return null;
  const { by, colour, played, ply, text } = deviation;
  const moves = lineOf(deviation, by === "opponent" && played ? [played] : []).map(({ san }) => san);
  return (
    <p class="hint">
      {text}{" "}
      <Button class="plain" onClick={() => analysis.goTo(by === "nobody" ? ply - 1 : ply)}>
        Go there
      </Button>{" "}
      <a href={link("openings", { colour, moves: moves.join(" ") })}>Open the repertoire</a>
    </p>
  );
}

function Game({
  study,
  game: { review, line, keep },
  cards,
  ply,
}: {
  study: Study;
  game: OpenedGame;
  cards: Card[];
  ply: number;
}) {
  const { library } = study;
  const analysis = useModel(() => new Analysis(review.fen, line, review, keep));
  usePlaceInAddress(analysis, ply, (at) => `game/${review.index}/${at}`);
  const facts = [review.result.replaceAll("1/2", "½"), dateText(review.date), review.opening?.name, review.event];
  const known = facts.filter((part) => part && part !== "?" && part !== "*").join(" · ");
  return (
    <AnalysisBoard
      analysis={analysis}
      study={study}
      introduction={library && <DeviationNote library={library} analysis={analysis} game={review.index} />}
      judge={library ? engineJudge(analysis, library.engine) : cardJudge(review.index, cards)}
      heading={
        <>
          <h1>{gameTitle(review)}</h1>
          <p class="quiet" title={known}>
            {known}
          </p>
        </>
      }
      tools={
        library && (
          <>
            <SaveButton name={gameTitle(review)} pgn={() => library.annotated(review.index)} />
            <IconButton icon="edit" label="Edit" href={link(`edit/${review.index}`)} />
          </>
        )
      }
    />
  );
}

export function GameView({ study, index, ply }: { study: Study; index: number; ply: number }) {
  const asked = useAnswer((cancelled) =>
    Promise.all([study.game(index, cancelled), study.library ? [] : study.cards()]),
  );
  return (
    <Await asked={asked} doing="Reviewing the game…" failure="The review cannot be shown">
      {([game, cards]) => <Game study={study} game={game} cards={cards} ply={ply} />}
    </Await>
  );
}
