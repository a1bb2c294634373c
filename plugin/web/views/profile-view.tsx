import { capitalised, dateText } from "../model/words";
import { link } from "./address";
import { RatioBar, TrendChart } from "./charts";
import { LinkButton, Table } from "./controls";
import { BlindSpotCard, BlindSpotLabel, pointsText, verdictOf } from "./plan-view";

const GROUP_ORDER = ["motif", "kind of move", "piece", "phase", "clock", "opening"];
const VERDICT_LABELS = { usual: "", "blind spot": "▲ Blind spot", strength: "★ Strength" };

interface NamedTally extends Tally {
  name: string;
  path: string;
  verdict?: Category["verdict"];
}

function TallyTable({ heading, tallies }: { heading: string; tallies: NamedTally[] }) {
  return (
    <Table kind="tallies" headings={[heading, "Missed", "Expected", "Fewer ← → more"]}>
      {tallies.map(({ name, path, verdict = "usual", ...tally }) => (
        <tr data-verdict={verdict}>
          <th scope="row">
            <a href={link(path)}>{capitalised(name)}</a>
            {verdict !== "usual" && <span class="verdict">{VERDICT_LABELS[verdict]}</span>}
          </th>
          <td>
            <a href={link(path)}>{`${tally.missed} of ${tally.met}`}</a>
          </td>
          <td>{tally.expected.toFixed(tally.expected < 10 ? 1 : 0)}</td>
          <td>
            <RatioBar tally={tally} />
            <span class="interval">{`${tally.ratio.toFixed(2)}× (${tally.low.toFixed(2)} to ${tally.high.toFixed(2)})`}</span>
          </td>
        </tr>
      ))}
    </Table>
  );
}

function Figure({ value, label, path }: { value: string | number; label: string; path: string }) {
  return (
    <a class="card figure" href={link(path)}>
      <strong>{value}</strong>
      <span class="quiet">{label}</span>
    </a>
  );
}

function CauseTable({ causes, habits }: { causes: Cause[]; habits: boolean }) {
  return (
    <section class="card">
      <Table kind="causes" headings={[habits ? "Habit" : "Cause", "Times", "You", "Peers"]}>
        {causes
          .filter(({ habit, games }) => habit === habits && games > 0)
          .sort((a, b) => b.cost - a.cost)
          .map((cause) => (
            <tr {...verdictOf(cause)}>
              <th scope="row">
                <a href={link(`drill/cause/${cause.id}`)}>{cause.name}</a>
                <BlindSpotLabel cause={cause} />
              </th>
              <td>{cause.times}</td>
              <td>{pointsText(cause.cost)}</td>
              <td>{pointsText(cause.peers)}</td>
            </tr>
          ))}
      </Table>
    </section>
  );
}

export function ProfileView({ player, profile, cards }: { player: string; profile: Profile; cards: Card[] }) {
  const categories = profile.categories
    .map((category, at) => ({ ...category, at, path: `positions/category/${at}` }))
    .sort((a, b) => b.ratio - a.ratio);
  const periods = profile.trend.map((period, at) => ({
    ...period,
    name: `${dateText(period.from)} to ${dateText(period.to)}, accuracy ${Math.round(period.accuracy)}%`,
    path: `positions/period/${at}`,
  }));
  const scoring = profile.finished > 0 ? `, scoring ${Math.round((100 * profile.points) / profile.finished)}%` : "";
  return (
    <div>
      <h1>Where the points of {player} go</h1>
      <p class="quiet lead">
        Points lost in 100 games, beside what players of your rating lose at the same speed. Each error has one cause;
        the habits count some of them again.
      </p>
      <div class="columns">
        <CauseTable causes={profile.causes} habits={false} />
        <CauseTable causes={profile.causes} habits />
      </div>
      <h2>Positions with only one good move</h2>
      <p class="lead">{profile.summary.join(" ")}</p>
      <div class="figures">
        <Figure value={profile.games} label={`games${scoring}`} path="games" />
        <Figure value={`${Math.round(profile.accuracy)}%`} label="mean accuracy" path="games" />
        <Figure
          value={`${profile.overall.missed} of ${profile.overall.met}`}
          label="only moves missed"
          path="positions"
        />
        <Figure
          value={cards.filter(({ kind }) => kind !== "practice").length}
          label="positions to train"
          path="drill"
        />
      </div>
      <div class="tiles wide-tiles">
        {profile.blind_spots?.map((spot) => <BlindSpotCard spot={spot} profile={profile} cards={cards} />)}
        {categories
          .filter(({ verdict }) => verdict === "strength")
          .map(({ verdict, sentence, path }) => (
            <section class="card finding" data-verdict={verdict}>
              <h2 class="verdict">{VERDICT_LABELS[verdict]}</h2>
              <p>{sentence}</p>
              <p class="actions">
                <LinkButton href={link(path)}>See the positions</LinkButton>
              </p>
            </section>
          ))}
      </div>
      {categories.length > 0 && (
        <>
          <h2>Every kind of only move</h2>
          <p class="quiet lead">
            Your misses against those expected of your level in the very same positions, with 95% intervals. Among so
            many rows, a few intervals miss 1 by luck. Only a marked row is more than chance can explain.
          </p>
          <div class="columns">
            {GROUP_ORDER.filter((group) => categories.some((category) => category.group === group)).map((group) => (
              <section class="card">
                <TallyTable
                  heading={capitalised(group)}
                  tallies={categories.filter((category) => category.group === group)}
                />
              </section>
            ))}
          </div>
        </>
      )}
      {periods.length > 0 && (
        <>
          <h2>Over time</h2>
          <p class="quiet lead">Your misses against those expected of the rating that you had then. Lower is better.</p>
          <div class="card split">
            <TrendChart periods={profile.trend} />
            <TallyTable heading="Period" tallies={periods} />
          </div>
        </>
      )}
    </div>
  );
}
