import type { Study } from "../../api/source";
import { Agenda, countOf, type Material } from "../../model/agenda";
import { withLines } from "../../model/cards";
import { today } from "../../model/days";
import { entryOf } from "../../model/games";
import { isFetching, nameOf, NOBODY, ratingText } from "../../model/library";
import type { Progress } from "../../model/progress";
import { materialOf } from "../../model/selection";
import { answersByDay } from "../../model/training-record";
import { counted, sentence } from "../../model/words";
import { link } from "../address";
import { AccuracyChart } from "../charts";
import { Await, Button, Fault, LinkButton } from "../controls";
import { ShortGameTable } from "../games-view";
import { useAnswer } from "../hooks";
import { BlindSpotLabel, changeText, CostBars, PlanChanges, verdictOf } from "../plan-view";
import { linesIfAny } from "../study-view";
import { Calendar } from "../training/calendar";
import { useLibrary } from "./errand";

const RECENT = 6;
const CHARTED = 100;
const OLDER = 200;

function whyNoPlan(player: Player, profile: Profile | null, state: State) {
  if (player.id === NOBODY)
    return "A plan needs ten games of one person. Add them by a user name, or add a file and tick their name.";
  if (player.opponent) return "An opponent's games are not reviewed, so they have no plan.";
  if (player.waiting > 0 && (state.fault || state.settings.paused))
    return "Your plan comes when ten games are reviewed, and the reviews are waiting.";
  if (player.waiting > 0) return "Your plan comes when ten games are reviewed. Meanwhile, look at the newest.";
  if (player.failed + player.uncounted >= player.games) return "None of these games can count for a plan.";
  return profile?.plan_summary.introduction ?? "Your plan is being made.";
}

function PlanSection({ player, profile }: { player: Player; profile: Profile | null }) {
  const state = useLibrary().state.value;
  if (!profile?.plan.length)
    return (
      <section class="card">
        <h2>What to train</h2>
        <p>{whyNoPlan(player, profile, state)}</p>
      </section>
    );
  return (
    <section>
      <div class="title-row">
        <h2>What to train</h2>
        <a href={link("plan")}>The whole plan</a>
      </div>
      <div class="thirds">
        {profile.plan.map((item, at) => (
          <article key={item.id} class="card plan-tile" {...verdictOf(item)}>
            <h3>
              <a href={link("plan")}>{`${at + 1}. ${item.name}`}</a>
            </h3>
            <p class="quiet">
              <BlindSpotLabel cause={item} />
              Points lost in 100 games
            </p>
            <CostBars item={item} />
            {changeText(item) && (
              <p>
                <strong>This is {changeText(item)}.</strong>
              </p>
            )}
            <p class="advice">{item.advice}</p>
            {item.target && (
              <p>
                <strong>Target.</strong> {item.target.text}
              </p>
            )}
          </article>
        ))}
      </div>
    </section>
  );
}

function TodaySection({ material, progress }: { material: Material; progress: Progress }) {
  const agenda = new Agenda(material, progress);
  const slots = agenda.isFinished ? [] : agenda.session();
  const [repeats, fresh] = [countOf(slots, "repeat") + countOf(slots, "again"), countOf(slots, "new")];
  const parts = [repeats > 0 && counted(repeats, "repeat"), fresh > 0 && counted(fresh, "new position")].filter(
    Boolean,
  );
  const isBegun = answersByDay(progress.log).has(today());
  return (
    <section class="card title-row today">
      <div>
        <h2>{slots.length > 0 ? "Today's session" : "Today's session is done"}</h2>
        <p class="quiet">
          {slots.length === 0
            ? "Come back tomorrow."
            : `${parts.length > 0 ? `${parts.join(" and ")}, then practice` : "Practice at your level"}. ${isBegun ? "" : "About ten minutes."}`}
        </p>
        <LinkButton primary={slots.length > 0} href={link("drill")}>
          {slots.length === 0 ? "See the summary" : isBegun ? "Go on" : "Start"}
        </LinkButton>
      </div>
      <Calendar log={progress.log} weeks={15} />
    </section>
  );
}

function TrendSection({ rows }: { rows: GameRow[] }) {
  const games = rows
    .slice(0, CHARTED)
    .map(entryOf)
    .flatMap(({ date, accuracy }) => (accuracy === null ? [] : [{ date, accuracy }]))
    .reverse();
  const span = games.length < 20 ? 3 : 10;
  return (
    <section class="card">
      <div class="title-row">
        <h2>Accuracy</h2>
        <a href={link("insights")}>Insights</a>
      </div>
      {games.length <= span ? (
        <p class="quiet">The trend shows from four reviewed games on.</p>
      ) : (
        <figure>
          <AccuracyChart games={games} span={span} />
          <figcaption>{`A dot for each of the last ${games.length} games. The line is the mean of ${span}.`}</figcaption>
        </figure>
      )}
    </section>
  );
}

function FetchNote({ account: { source, asked, fetched_at, added, failed, message } }: { account: Account }) {
  if (asked || fetched_at === 0) return null;
  if (failed) return <Fault text={`${source}: ${sentence(message)} It will be tried again by itself.`} />;
  const time = new Date(1000 * fetched_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <p class="quiet">{`${source}: ${added === 0 ? "no new games" : counted(added, "new game")} on ${time}. ${message && sentence(message)}`}</p>
  );
}

/** What the user might want to change. */
function Remarks({ player }: { player: Player }) {
  if (player.id === NOBODY) return null;
  return (
    <>
      {player.rating.assumed && (
        <p class="quiet">
          {ratingText(player.rating)}. <a href={link(`person/${player.id}`)}>Give the rating</a>
        </p>
      )}
      {player.uncounted > 0 && (
        <p class="quiet">
          Left out of the plan, as unrated, against a computer, or by your choice: {counted(player.uncounted, "game")}.{" "}
          <a href={link("games")}>See the games</a>
        </p>
      )}
      {player.failed > 0 && (
        <p class="wrong">
          {counted(player.failed, "game")} could not be reviewed, and will be tried again.{" "}
          <a href={link("games")}>See why</a>
        </p>
      )}
    </>
  );
}

export function HomeView({ study, player }: { study: Study; player: Player }) {
  const library = useLibrary();
  const plan = useAnswer(() => Promise.all([study.profile(), study.cards(), study.progress()]), [study.planVersion()]);
  const rows = useAnswer(() => study.rows(), [study.rowsVersion()]).question.answer.value;
  const lines = useAnswer(() => linesIfAny(study), [study.planVersion()]).question.answer.value ?? [];
  const get = (older: number) => library.attempt(library.change("POST", `players/${player.id}/fetch`, { older }));
  const hasRating = !player.rating.assumed && player.id !== NOBODY;
  return (
    <Await asked={plan}>
      {([profile, cards, progress]) => (
        <div class="stack roomy">
          <div class="welcome">
            <div class="title-row">
              <div>
                <h1>{nameOf(player)}</h1>
                <span class="quiet">
                  {counted(player.games, "game") + (hasRating ? ` · ${ratingText(player.rating)}` : "")}
                </span>
              </div>
              {player.accounts.length > 0 && (
                <div class="actions">
                  <Button disabled={isFetching(player)} onClick={() => get(0)}>
                    Get new games
                  </Button>
                  <Button disabled={isFetching(player)} onClick={() => get(OLDER)}>
                    Get older games
                  </Button>
                </div>
              )}
            </div>
            {player.accounts.map((account) => (
              <FetchNote account={account} />
            ))}
            <Remarks player={player} />
          </div>
          <TodaySection
            material={materialOf(undefined, profile, progress.withKeptCards(withLines(cards, lines)), [])}
            progress={progress}
          />
          <PlanSection player={player} profile={profile} />
          <PlanChanges changes={profile?.plan_summary.changes?.slice(0, 1)} />
          {rows && (
            <div class="split">
              <section class="card">
                <div class="title-row">
                  <h2>Recent games</h2>
                  <a href={link("games")}>All games</a>
                </div>
                <ShortGameTable rows={rows.slice(0, RECENT)} />
              </section>
              <TrendSection rows={rows} />
            </div>
          )}
        </div>
      )}
    </Await>
  );
}
