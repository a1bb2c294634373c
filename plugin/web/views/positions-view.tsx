import type { Study } from "../api/source";
import { Diagram } from "../board/diagram";
import { turnAfter } from "../model/position";
import { sceneOf } from "../model/scene";
import type { Selection } from "../model/selection";
import { capitalised, gameTitle } from "../model/words";
import { gameLink, link } from "./address";
import { LinkButton, More } from "./controls";
import { useAnswer, usePortions } from "./hooks";

/** The most to gain first: what cost much, and what most peers find. */
function byLesson(a: OnlyMove, b: OnlyMove) {
  return (
    Number(b.missed) - Number(a.missed) || b.cost * (1 - b.p_miss) - a.cost * (1 - a.p_miss) || b.p_miss - a.p_miss
  );
}

/** It does not name the move, which is still to be trained. */
function PositionTile({ position, game }: { position: OnlyMove; game?: GameRow }) {
  const turn = turnAfter(position.fen);
  return (
    <a class="card tile" href={gameLink(position)}>
      <Diagram scene={sceneOf(position.fen, !turn.white)} />
      <strong>{`${position.missed ? "✗ Missed" : "✓ Found"} at move ${parseInt(turn.number)}`}</strong>
      <span class="quiet">{Math.min(Math.max(Math.round(100 * (1 - position.p_miss)), 1), 99)}% of peers find it</span>
      <span class="quiet">{game && gameTitle(game)}</span>
    </a>
  );
}

export function PositionsView({
  study,
  selection: { title, positions, path, cards },
}: {
  study: Study;
  selection: Selection;
}) {
  const rows = useAnswer(() => study.rows()).question.answer.value;
  const { shown, more } = usePortions([...positions].sort(byLesson), 24);
  const missed = positions.filter((position) => position.missed).length;
  return (
    <div>
      <h1>{capitalised(title)}</h1>
      <p class="actions">
        You missed {missed} of {positions.length}.
        {missed > 0 && cards.length > 0 && (
          <LinkButton primary href={link(`drill${path || "/missed/all"}`)}>
            Train these
          </LinkButton>
        )}
      </p>
      <div class="tiles">
        {shown.map((position) => (
          <PositionTile position={position} game={rows?.find(({ index }) => index === position.index)} />
        ))}
      </div>
      <More show={more} />
    </div>
  );
}
