// The moves of one position: how they have scored, and what the engine makes of them.

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { resultFor } from "../../model/games";
import type { OpeningWalk } from "../../model/openings";
import { turnAfter } from "../../model/position";
import { chanceText, counted, dateText, percentText } from "../../model/words";
import { gameLink } from "../address";
import { useLibrary } from "../app/errand";
import { Button, Table } from "../controls";
import { useAnswer } from "../hooks";
import { ScoreLabel } from "../notation";
import { Results } from "../review/people-panel";

const SHOWN = 5;

/** `now` is absent until they are those of the position on the board. */
export function useBranches(walk: OpeningWalk, person: number, side: Colour, version = "") {
  const { server } = useLibrary();
  const moves = walk.moves.value;
  const place = `${side} ${moves}`;
  const asked = useAnswer(
    async (signal) => ({
      place,
      branches: await server.ask<Branches>(`players/${person}/branches`, { query: { side, moves }, signal }),
    }),
    [place, version],
  );
  const answer = asked.question.answer.value;
  return { asked, last: answer?.branches, now: answer?.place === place ? answer.branches : undefined };
}

/** What `name` adds to that of the position before. */
function newPartOf(name: string | null, before: string | null) {
  if (!name || name === before) return "";
  return name.replace(`${before}, `, "").replace(`${before?.split(":")[0]}: `, "");
}

interface TableProps {
  walk: OpeningWalk;
  branches: Branches;
  /** Of the person whose games they are. */
  side: Colour;
  /** Whether their repertoire is shown, with the replies that they will meet. */
  isOwn: boolean;
}

export function BranchTable({ walk, branches, side, isOwn }: TableProps) {
  const { server } = useLibrary();
  const [opened, showsAll] = [useSignal(""), useSignal(false)];
  const turn = turnAfter(walk.fen.value);
  const meets = isOwn && turn.white !== (side === "white");
  const rank = ({ place, chance, games }: Branch) => (meets ? (chance ?? 0) : isOwn && place ? 1e9 - place : games);
  const all = branches.moves.filter(({ games }) => isOwn || games > 0).sort((a, b) => rank(b) - rank(a));
  const shown = all.filter(({ place }, at) => showsAll.value || at < SHOWN || (isOwn && !meets && place));
  const query = { moves: walk.moves.value, among: shown.map(({ san }) => san).join(" ") };
  const scores = useAnswer((signal) => server.ask<Schemas["Scores"]>("scores", { query, signal }), [query.among])
    .question.answer.value;
  if (all.length === 0) return <p class="quiet">No game went on from here.</p>;
  return (
    <>
      <Table
        kind="branches"
        headings={["Move", meets ? "Met in" : "", "Games", "Won, drawn, lost", "Score", "For White"].filter(Boolean)}
      >
        {shown.map((move) => (
          <Fragment key={move.uci}>
            <tr>
              <th scope="row">
                <button type="button" class="move" onClick={() => walk.play(move)}>
                  {turn.number} {move.san}
                </button>{" "}
                {isOwn && !meets && move.place && (
                  <strong class="right">{move.place > 1 ? "✓ also" : "✓ my move"}</strong>
                )}
                {meets && (move.goes_on ? <span class="right">✓</span> : <span class="wrong">no answer</span>)}
                <span class="caption">{newPartOf(move.name, branches.name)}</span>
              </th>
              {meets && <td>{chanceText(move.chance ?? 0)}</td>}
              <td>
                {move.games > 0 && (
                  <Button
                    class="plain"
                    aria-label={`${counted(move.games, "game")} with ${move.san}`}
                    aria-expanded={opened.value === move.uci}
                    onClick={() => (opened.value = opened.value === move.uci ? "" : move.uci)}
                  >
                    {move.games}
                  </Button>
                )}
              </td>
              <td>{move.score !== null && <Results {...move} />}</td>
              <td class={move.weak ? "wrong" : undefined}>
                {move.score !== null && (
                  <>
                    {move.weak ? (
                      <strong title="It scores badly">▼ {percentText(move.score)}</strong>
                    ) : (
                      percentText(move.score)
                    )}
                    <span class="caption">{percentText(move.expected ?? 0)} expected</span>
                  </>
                )}
              </td>
              <td>
                <ScoreLabel score={scores?.[move.san]} />
              </td>
            </tr>
            {opened.value === move.uci && (
              <tr class="games-of-move">
                <td colSpan={meets ? 6 : 5}>
                  {move.newest.map((game) => (
                    <a href={gameLink(game)}>
                      {resultFor(side === "white", game.result)} against {game.opponent}{" "}
                      <span class="quiet">{dateText(game.date)}</span>
                    </a>
                  ))}
                  {move.newest.length < move.games && <span class="quiet">These are the newest.</span>}
                </td>
              </tr>
            )}
          </Fragment>
        ))}
      </Table>
      {shown.length < all.length && (
        <Button class="plain" onClick={() => (showsAll.value = true)}>
          {counted(all.length - shown.length, "rarer move")}
        </Button>
      )}
    </>
  );
}
