import type { Study } from "../api/source";
import { type Aspect, ASPECTS, type Kind, kindsOf, type Outcome, outcomesOf, ratingSeries } from "../model/insights";
import { counted, percentText } from "../model/words";
import { link } from "./address";
import { AccuracyChart, RatingChart } from "./charts";
import { Await, LinkButton, Notice, Table } from "./controls";
import { useAnswer } from "./hooks";

/** More dots would hide each other. */
const CHARTED = 300;

const linkTo = ({ aspect, name }: Kind) => link("games", { kind: `${aspect}:${name}` });
const verdictOf = ({ isBeyondLuck, z }: Kind) => (!isBeyondLuck ? "usual" : z > 0 ? "strength" : "blind spot");

function KindTable({ aspect, kinds }: { aspect: Aspect; kinds: Kind[] }) {
  return (
    <section class="card">
      <Table kind="causes" headings={[ASPECTS[aspect], "Games", "Score", "Expected", "Accuracy"]}>
        {kinds.map((kind) => (
          <tr data-verdict={verdictOf(kind)}>
            <th scope="row">
              <a href={linkTo(kind)}>{kind.name}</a>
              {kind.isBeyondLuck && (
                <span class="verdict">{kind.z > 0 ? "★ Better" : "▼ Worse"} than luck explains</span>
              )}
            </th>
            <td>{kind.games.length}</td>
            <td>{percentText(kind.score)}</td>
            <td>{kind.expected === undefined ? "–" : percentText(kind.expected)}</td>
            <td>{kind.accuracy === undefined ? "–" : `${Math.round(kind.accuracy)}%`}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

function Insights({ player, outcomes }: { player: string; outcomes: Outcome[] }) {
  const kinds = kindsOf(outcomes);
  const found = kinds.filter(({ isBeyondLuck }) => isBeyondLuck).sort((a, b) => Math.abs(b.z) - Math.abs(a.z));
  const reviewed = outcomes
    .flatMap(({ date, accuracy }) => (accuracy === null ? [] : { date, accuracy }))
    .slice(-CHARTED);
  const span = reviewed.length < 20 ? 3 : reviewed.length < 100 ? 10 : 20;
  const canTell = kinds.some(({ z }) => z !== 0);
  return (
    <div class="stack">
      <div>
        <h1>Insights into the games of {player}</h1>
        <p class="quiet">
          {`${counted(outcomes.length, "game")}, each beside the score that the two ratings expect. `}
          {!canTell
            ? "Too few have both ratings to tell a difference from luck."
            : found.length > 0
              ? "Only a marked row is more than chance can explain."
              : "Chance can explain every difference below."}
        </p>
      </div>
      {found.length > 0 && (
        <div class="tiles wide-tiles">
          {found.map((kind) => (
            <section class="card finding" data-verdict={verdictOf(kind)}>
              <h2 class="verdict">{`${ASPECTS[kind.aspect]}: ${kind.name}`}</h2>
              <p>
                {`You score ${percentText(kind.score)}, where the ratings expect ${percentText(kind.expected ?? 0)}. `}
                <a href={linkTo(kind)}>See the {counted(kind.games.length, "game")}</a>
              </p>
            </section>
          ))}
        </div>
      )}
      <div class="tiles wide-tiles charts">
        {ratingSeries(outcomes).map(([pool, games]) => (
          <section class="card">
            <h2>{pool ? `Rating: ${pool.charAt(0).toLowerCase()}${pool.slice(1)}` : "Rating"}</h2>
            <RatingChart games={games.map(({ date, rating }) => ({ date, rating: rating ?? 0 }))} />
          </section>
        ))}
        {reviewed.length > span && (
          <section class="card">
            <h2>Accuracy</h2>
            <figure>
              <AccuracyChart games={reviewed} span={span} />
              <figcaption>{`A dot for each of ${reviewed.length} games. The line is the mean of ${span}.`}</figcaption>
            </figure>
          </section>
        )}
      </div>
      <div class="columns">
        {(Object.keys(ASPECTS) as Aspect[]).map((aspect) => {
          const some = kinds.filter((kind) => kind.aspect === aspect);
          return some.length > 0 && <KindTable aspect={aspect} kinds={some} />;
        })}
      </div>
    </div>
  );
}

export function InsightsView({ study }: { study: Study }) {
  const asked = useAnswer(async () => outcomesOf(await study.rows()), [study.rowsVersion()]);
  return (
    <Await asked={asked}>
      {(outcomes) =>
        outcomes.length > 0 ? (
          <Insights player={study.player} outcomes={outcomes} />
        ) : (
          <Notice title="There are no insights yet" text="They need finished games of one player.">
            <LinkButton href={link("games")}>See the games</LinkButton>
          </Notice>
        )
      }
    </Await>
  );
}
