// What people would play in the position on the board, and what the user has played there.

import { useSignal } from "@preact/signals";
import type { Study } from "../../api/source";
import type { Analysis } from "../../model/analysis";
import type { EngineView } from "../../model/engine-view";
import { resultFor } from "../../model/games";
import { counted, dateText, chanceText } from "../../model/words";
import { gameLink } from "../address";
import { Button, Fault, Table } from "../controls";
import { useAnswer } from "../hooks";

const SHOWN = 5;

/** The model cannot be right if it has the weakest players find the best move clearly more often than the strongest. */
function runsTheWrongWay({ by_rating: chances }: Schemas["Choice"]) {
  const [weakest = 0, strongest = 0] = [chances[0], chances.at(-1)];
  return weakest > 1.25 * strongest + 0.02;
}

function Share({ chance }: { chance: number }) {
  return (
    <td class="share" style={{ "--share": `${100 * chance}%` }}>
      {chanceText(chance)}
    </td>
  );
}

export function Results({ won, drawn, lost }: { won: number; drawn: number; lost: number }) {
  return (
    <span
      class="results"
      role="img"
      aria-label={`${won} won, ${drawn} drawn, ${lost} lost`}
      title={`${won} won, ${drawn} drawn, ${lost} lost`}
    >
      {Object.entries({ won, drawn, lost }).map(
        ([kind, games]) =>
          games > 0 && (
            <span class={kind} style={{ flexGrow: games }}>
              {games}
            </span>
          ),
      )}
    </span>
  );
}

interface PeopleProps {
  analysis: Analysis;
  engine: EngineView;
  library: NonNullable<Study["library"]>;
  /** Whose games are searched; empty for nobody's. */
  player: string;
}

function Prediction({ analysis, engine, library }: PeopleProps) {
  const place = engine.placeOf(analysis.cursor.value);
  const { question, again } = useAnswer(
    (cancelled) => library.engine.choices(place, cancelled),
    [analysis.cursor.value],
  );
  const wantsRatings = useSignal(false);
  const choices = question.answer.value;
  if (!choices || question.fault.value) return <Fault text={question.fault.value} retry={again} />;
  const isOld = question.isOpen.value;
  const isOwn = !isOld && !engine.showsThreat.value;
  const best = isOwn && engine.live.value?.lines[0].moves[0].san;
  const hasRatings = !choices.moves.some((move) => move.san === best && runsTheWrongWay(move));
  const byRating = hasRatings && wantsRatings.value;
  const moves = choices.moves
    .map((move) => ({ ...move, p: (isOwn ? engine.chanceOf(move.san) : undefined) ?? move.p }))
    .sort((a, b) => b.p - a.p)
    .slice(0, SHOWN);
  return (
    <div class={isOld ? "old" : undefined} inert={isOld}>
      {!analysis.review && choices.opening && <p class="caption">{choices.opening}</p>}
      <div class="title-row">
        <h3>What peers would play: a prediction</h3>
        {hasRatings && (
          <Button class="plain" onClick={() => (wantsRatings.value = !byRating)}>
            {byRating ? "This rating" : "By rating"}
          </Button>
        )}
      </div>
      <Table
        kind="people"
        headings={
          byRating ? ["Move", ...choices.ratings] : ["Move", place.rating ? `Rated ${place.rating}` : "A club player"]
        }
      >
        {moves.map((move) => (
          <tr>
            <th scope="row">
              <button type="button" class="move" onClick={() => analysis.play(move)}>
                {move.san}
              </button>
            </th>
            {(byRating ? move.by_rating : [move.p]).map((chance) => (
              <Share chance={chance} />
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}

function OwnGames({ analysis, library, player }: PeopleProps) {
  const sides = analysis.review?.sides;
  const isWhite = sides && sides[0].judged !== sides[1].judged ? sides[0].judged : !analysis.flipped.value;
  const { fen } = analysis.cursor.value;
  const { question, again } = useAnswer(
    (cancelled) => library.played(fen, isWhite ? "white" : "black", cancelled),
    [fen, isWhite],
  );
  const moves = question.answer.value;
  if (!moves || question.fault.value) return <Fault text={question.fault.value} retry={again} />;
  return (
    <div class={question.isOpen.value ? "old" : undefined} inert={question.isOpen.value}>
      <h3>
        In the games of {player} as {isWhite ? "White" : "Black"}
      </h3>
      {moves.length === 0 && <p class="quiet">None has this position in its first 25 moves.</p>}
      {moves.map((move) => (
        <div class="played-move" key={fen + move.san}>
          <button type="button" class="move" onClick={() => analysis.play(move)}>
            {move.san}
          </button>
          <Results {...move} />
          <details>
            <summary>{counted(move.games, "game")}</summary>
            {move.newest.map((game) => (
              <a href={gameLink(game)}>
                {resultFor(isWhite, game.result)} against {game.opponent}{" "}
                <span class="quiet">{dateText(game.date)}</span>
              </a>
            ))}
          </details>
        </div>
      ))}
    </div>
  );
}

export function PeoplePanel(props: PeopleProps) {
  if (props.analysis.legal.value.length === 0) return <p class="quiet">The game is over here.</p>;
  return (
    <div class="stack">
      <Prediction {...props} />
      {props.player && <OwnGames {...props} />}
    </div>
  );
}
