// What stands below the tree of a repertoire.

import { colourOf } from "../../model/cards";
import { solutionOf } from "../../model/drill";
import { lineOf, mainLines, type OpeningWalk } from "../../model/openings";
import { numbered, START, turnAfter } from "../../model/position";
import { capitalised, chanceText, counted, dateText, percentText } from "../../model/words";
import { gameLink, link } from "../address";
import { useLibrary } from "../app/errand";
import { Button, Fault, Waiting } from "../controls";
import { type Asked, useAnswer } from "../hooks";
import { ScoreLabel } from "../notation";
import type { Editor } from "./repertoire-files";
import { Finding, WalkLine } from "./walk-stage";

/** A mistake that is rarer needs no example. */
const RARE = 0.03;

export interface PanelProps {
  walk: OpeningWalk;
  side: Colour;
}

export function resultsText({ games, score, expected }: Schemas["OpeningResults"]) {
  if (score === null) return `${counted(games, "game")}.`;
  return `${percentText(score)} in ${counted(games, "game")}, where the ratings expect ${percentText(expected ?? 0)}.`;
}

export function LineFindings({ walk, lines }: { walk: OpeningWalk; lines: OpeningLine[] }) {
  return (
    <ul class="findings">
      {lines.map((line) => (
        <Finding label={line.san} name={line.name} show={() => walk.show(lineOf(line))}>
          <span class={line.weak ? "wrong" : undefined}>{resultsText(line)}</span>
        </Finding>
      ))}
    </ul>
  );
}

export function MainLinesPanel({ walk, survey }: PanelProps & { survey: Schemas["OpeningSurvey"] }) {
  const worst = survey.lines.find((line) => line.worst);
  if (survey.games === 0) return <p class="quiet">There is no game with this colour yet.</p>;
  return (
    <>
      <h3>Your worst opening</h3>
      {worst ? (
        <>
          <LineFindings walk={walk} lines={[worst]} />
          {!worst.weak && <p class="quiet">That may be chance.</p>}
        </>
      ) : (
        <p class="quiet">None with five games or more scores less than expected.</p>
      )}
      <h3>The lines that you play most</h3>
      <LineFindings walk={walk} lines={mainLines(survey.lines, survey.games)} />
    </>
  );
}

export function GapsPanel({ walk, side, check }: PanelProps & { check: Schemas["RepertoireCheck"] }) {
  const [{ shares, gaps }] = check.coverage;
  if (shares[0] === 0) return <p>The repertoire is empty. Play a move on the board and add it, or bring in a study.</p>;
  return (
    <>
      <p>
        With {capitalised(side)}, your repertoire lasts to move 4 in <strong>{percentText(shares[3])}</strong> of your
        games, and to move 8 in <strong>{percentText(shares[7])}</strong>.
      </p>
      <ol class="coverage" aria-label="The share of games in which it still has a move">
        {shares.map((share, at) => (
          <li style={{ "--share": `${100 * share}%` }}>
            {percentText(share)}
            <span class="caption">move {at + 1}</span>
          </li>
        ))}
      </ol>
      <h3>The likeliest replies to which you have no answer</h3>
      <ul class="findings">
        {gaps.map((gap) => (
          <Finding label={gap.san} name={gap.name} show={() => walk.show(lineOf(gap))}>
            {`Expect it in ${chanceText(gap.chance)} of these games. `}
            {gap.games > 0
              ? `You have met it ${gap.games === 1 ? "once" : gap.games === 2 ? "twice" : `${gap.games} times`}.`
              : "You have not met it lately."}
          </Finding>
        ))}
      </ul>
    </>
  );
}

export function errorsAmong(cards: Card[], side: Colour) {
  return cards.filter((card) => card.kind !== "line" && colourOf(card) === side);
}

export function ErrorNote({ card: { kind, answer, before = [], line }, editor }: { card: Card; editor: Editor }) {
  const moves = [...before.map(({ san }) => san), line[0]];
  return (
    <>
      <strong>
        {kind === "unsound" ? "Your repertoire has a mistake here." : "You have gone wrong here more than once."}
      </strong>{" "}
      {answer}{" "}
      {kind === "unsound" && (
        <Button
          class="plain"
          onClick={() =>
            editor.change(
              { change: "choose", moves: moves.join(" ") },
              `Your repertoire has ${numbered(START, moves)}.`,
            )
          }
        >
          Play {line[0]} instead
        </Button>
      )}
    </>
  );
}

export function ErrorsPanel({ walk, side, cards, editor }: PanelProps & { cards: Card[]; editor: Editor }) {
  const errors = errorsAmong(cards, side);
  if (errors.length === 0) return <p>No move of your repertoire is a mistake, and your games repeat no error.</p>;
  return (
    <>
      <ul class="findings">
        {errors.map((card) => {
          const { before = [] } = card;
          return (
            <Finding
              label={numbered(
                START,
                before.map(({ san }) => san),
              )}
              show={() => walk.show([...before, ...solutionOf(card)], before.length)}
            >
              <ErrorNote card={card} editor={editor} />
            </Finding>
          );
        })}
      </ul>
      <a href={link(`drill/opening-errors/${side}`)}>Train {counted(errors.length, "position")}</a>
    </>
  );
}

export function DeviationsPanel({ walk, check }: PanelProps & { check: Schemas["RepertoireCheck"] }) {
  if (check.deviations.length === 0) return <p class="quiet">None of your newest games has this colour.</p>;
  return (
    <ul class="findings">
      {check.deviations.map((game) => {
        const line = lineOf(game, game.played && game.by !== "nobody" ? [game.played] : []);
        const show = () => walk.show(line, game.by === "player" ? game.moves.length : line.length);
        return (
          <Finding
            label={numbered(
              START,
              line.map(({ san }) => san),
            )}
            show={show}
          >
            <span class={game.by === "player" ? "wrong" : undefined}>{game.text}</span>{" "}
            <a href={gameLink(game)}>{`Against ${game.opponent || "?"} ${dateText(game.date)}`}</a>
          </Finding>
        );
      })}
    </ul>
  );
}

function CandidateList({ walk, asked }: { walk: OpeningWalk; asked: Asked<Schemas["Candidates"]> }) {
  const { answer, fault } = asked.question;
  if (fault.value) return <Fault text={fault.value} retry={asked.again} />;
  if (!answer.value) return <Waiting>Trying the sound moves between players of your rating…</Waiting>;
  const steps = walk.steps.value;
  const example = (title: string, moves: Step[]) =>
    moves.length > 0 && <WalkLine walk={walk} title={title} line={[...steps, ...moves]} from={steps.length} />;
  return (
    <>
      <p class="quiet">
        These moves are sound. The figures are for the next three moves, between players of your rating, and the order
        weighs them with the evaluation.
      </p>
      <ul class="findings">
        {answer.value.map((move) => (
          <li>
            <button type="button" class="move" onClick={() => walk.play(move)}>
              {turnAfter(walk.fen.value).number} {move.san}
            </button>{" "}
            <ScoreLabel score={move.eval} />
            <div>
              {move.opponent_errs < RARE ? (
                "Opponents hardly ever make a mistake."
              ) : (
                <>
                  Opponents make a mistake in about <strong>{percentText(move.opponent_errs)}</strong> of games.
                </>
              )}{" "}
              {move.needs_hard_move > 0 ? (
                <>
                  You need a hard only move in <strong>{percentText(move.needs_hard_move)}</strong>.
                </>
              ) : (
                "In the likeliest lines, most peers find what you would need."
              )}
            </div>
            {move.opponent_errs >= RARE && (
              <>
                {example("Their likeliest mistake", move.to_error)}
                <p class="quiet">{move.fault}</p>
              </>
            )}
            {move.needs_hard_move > 0 && example("Your hard move is the last of", move.to_hard_move)}
          </li>
        ))}
      </ul>
    </>
  );
}

function Candidates({ walk, rating, branches }: { walk: OpeningWalk; rating: number; branches: Branches }) {
  const { server } = useLibrary();
  const among = branches.moves.flatMap(({ place, san }) => (place ? san : [])).join(" ");
  const query = { moves: walk.moves.value, among, rating, scale: "lichess" };
  const asked = useAnswer((signal) => server.ask<Schemas["Candidates"]>("candidates", { query, signal }));
  return <CandidateList walk={walk} asked={asked} />;
}

export function LevelPanel({ walk, side, rating, branches }: PanelProps & { rating: number; branches?: Branches }) {
  if (walk.legal.value.length === 0) return <p class="quiet">The game is over here.</p>;
  if (turnAfter(walk.fen.value).white !== (side === "white"))
    return <p class="quiet">Play your opponent's move on the board, to see which of your answers suit your level.</p>;
  return branches ? <Candidates key={walk.moves.value} walk={walk} rating={rating} branches={branches} /> : null;
}
