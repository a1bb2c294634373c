import type { Study } from "../api/source";
import { Diagram } from "../board/diagram";
import { fenAfterAll, turnAfter } from "../model/position";
import { arrowOf, sceneOf } from "../model/scene";
import { exercisesOn, selectionOf } from "../model/selection";
import { counted, dateText, gameTitle } from "../model/words";
import { gameLink, link } from "./address";
import { LinkButton } from "./controls";
import { useAnswer } from "./hooks";

/** Fewer games since its start say nothing of an item. */
const FEWEST_SINCE = 10;
const TRENDS = { unknown: "", steady: "", improving: "improving", worsening: "getting worse" };

export function pointsText(points: number) {
  return points.toFixed(points < 9.5 ? 1 : 0);
}

/** The attribute that gives an element its colour. */
export function verdictOf(cause: { stands_out: boolean }) {
  return { "data-verdict": cause.stands_out ? "blind spot" : "usual" };
}

export function BlindSpotLabel({ cause }: { cause: { stands_out: boolean } }) {
  return cause.stands_out ? <span class="verdict">▲ Blind spot</span> : null;
}

/** As coarse as the plan's sentences, beside which they stand. */
export function CostBars({ item }: { item: PlanItem }) {
  const { since, cost, peers } = item;
  const bars =
    since && since.games >= FEWEST_SINCE
      ? { Before: cost, Since: since.cost, Peers: peers }
      : { You: cost, Peers: peers };
  return (
    <div class="bars">
      {Object.entries(bars).map(([who, points]) => (
        <>
          <span class="quiet">{who}</span>
          <span
            class={`bar ${who.toLowerCase()}`}
            style={{ width: `${(100 * points) / Math.max(...Object.values(bars), 0.1)}%` }}
          />
          <span>{points.toFixed(points > 0 && points < 4.95 ? 1 : 0)}</span>
        </>
      ))}
    </div>
  );
}

const EXERCISES = { safety: "Is it safe?", pause: "When to think", "play-out": "Play it out" };

/** Where it stands since its start, or else within its games. */
export function changeText({ since, trend }: PlanItem) {
  return since ? { better: "better", worse: "worse", unclear: "" }[since.verdict] : TRENDS[trend];
}

export function TrainingLinks({ study, item, cards }: { study: Study; item: PlanItem; cards: Card[] }) {
  const own = cards.filter(({ causes, kind }) => causes.includes(item.id) && kind !== "practice").length;
  const all = useAnswer(() => study.exercises(), [study.planVersion()]).question.answer.value ?? [];
  const exercise = exercisesOn(item.id, all).find(({ kind }) => kind !== "play-out" || study.library);
  return (
    <p class="actions">
      {own > 0 && <LinkButton href={link(`drill/cause/${item.id}`)}>Train {counted(own, "position")}</LinkButton>}
      {exercise && <LinkButton href={link(`drill/exercises/${item.id}`)}>{EXERCISES[exercise.kind]}</LinkButton>}
      <LinkButton href={link(`drill/practice/${item.id}`)}>Solve puzzles</LinkButton>
      {study.library && <LinkButton href={link("homework", { item: item.id })}>Set as homework</LinkButton>}
    </p>
  );
}

export function BlindSpotCard({
  spot,
  profile,
  cards,
}: {
  spot: Schemas["BlindSpot"];
  profile: Profile;
  cards: Card[];
}) {
  const [kind, which] = spot.cause ? ["cause", spot.cause] : ["category", String(spot.categories[0])];
  return (
    <section class="card finding" data-verdict="blind spot">
      <h2 class="verdict">▲ Blind spot: {spot.name.toLowerCase()}</h2>
      <p>{spot.text}</p>
      <p class="actions">
        {(spot.cause || selectionOf(profile, cards, kind, which).cards.length > 0) && (
          <LinkButton href={link(`drill/${kind}/${which}`)}>Train these</LinkButton>
        )}
        {spot.categories.length > 0 && (
          <LinkButton href={link(`positions/category/${spot.categories[0]}`)}>See the positions</LinkButton>
        )}
      </p>
    </section>
  );
}

export function PlanChanges({ changes = [] }: { changes?: string[] }) {
  if (changes.length === 0) return null;
  return (
    <section class="card">
      <h2>What has changed</h2>
      {changes.map((change) => (
        <p>{change}</p>
      ))}
    </section>
  );
}

function Example({ study, example }: { study: Study; example: PlanItem["examples"][number] }) {
  const review = useAnswer((cancelled) => study.game(example.index, cancelled)).question.answer.value?.review;
  if (!review) return <span class="tile example-to-come" />;
  const before = review.moves.slice(0, example.ply - 1);
  const fen = fenAfterAll(review.fen, before);
  const flipped = review.sides.every(({ judged }) => judged) ? !turnAfter(fen).white : review.sides[1].judged;
  return (
    <a class="tile example" href={gameLink(example)}>
      <Diagram
        scene={{
          ...sceneOf(fen, flipped, before.at(-1)),
          arrows: [arrowOf(fen, review.moves[before.length].uci, "R")],
        }}
      />
      <span>{example.text}</span>
      <span class="quiet">{gameTitle(review)}</span>
    </a>
  );
}

export function PlanView({ study, profile, cards }: { study: Study; profile: Profile; cards: Card[] }) {
  return (
    <div class="stack">
      <div>
        <h1>What {study.player} should train</h1>
        <p class="quiet">
          {profile.plan_summary.introduction}{" "}
          {profile.plan.length > 1 &&
            "First comes what training can win back most: a fault that is yours more than your peers', or one that is large and plain to work on."}
        </p>
      </div>
      {profile.plan.map((item, at) => (
        <section key={item.id} class="card plan-item" {...verdictOf(item)}>
          <div>
            <h2>
              {at + 1}. {item.name}
              <BlindSpotLabel cause={item} />
            </h2>
            <p>{item.text.cost}</p>
            <CostBars item={item} />
            <p class="quiet">
              {item.text.verdict} {item.text.trend}
            </p>
            <p>
              <strong>The habit to practise.</strong> {item.advice}
            </p>
            {item.target && (
              <p>
                <strong>Your target.</strong> {item.target.text}
              </p>
            )}
            {item.since && (
              <p>
                <strong>{item.since.start ? `Since ${dateText(item.since.start)}.` : "From here on."}</strong>{" "}
                {item.since.text}
              </p>
            )}
            <TrainingLinks study={study} item={item} cards={cards} />
          </div>
          <div class="examples">
            {item.examples.slice(0, 2).map((example) => (
              <Example key={`${example.index} ${example.ply}`} study={study} example={example} />
            ))}
          </div>
        </section>
      ))}
      {profile.plan.length === 0 && (
        <p class="actions">
          <LinkButton primary href={link("games")}>
            See the games
          </LinkButton>
          <LinkButton href={link("drill")}>Train your mistakes</LinkButton>
        </p>
      )}
      {profile.blind_spots
        ?.filter(({ cause, categories }) => categories.length > 0 || !profile.plan.some(({ id }) => id === cause))
        .map((spot) => <BlindSpotCard spot={spot} profile={profile} cards={cards} />)}
      <PlanChanges changes={profile.plan_summary.changes?.slice(0, 8)} />
      {profile.strength && (
        <section class="card finding" data-verdict="strength">
          <h2 class="verdict">★ A strength</h2>
          <p>{profile.strength.text}</p>
        </section>
      )}
      <p class="quiet lead">
        {profile.plan_summary.remarks.join(" ")} <a href={link("profile")}>See all the figures.</a>
      </p>
    </div>
  );
}
