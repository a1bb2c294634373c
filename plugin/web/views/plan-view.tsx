import type { Study } from "../api/source";
import { Diagram } from "../board/diagram";
import { fenAfterAll, turnAfter } from "../model/position";
import { arrowOf, sceneOf } from "../model/scene";
import { counted, gameTitle } from "../model/words";
import { gameLink, link } from "./address";
import { LinkButton } from "./controls";
import { useAnswer } from "./hooks";

export const TRENDS = { unknown: "", steady: "", improving: "improving", worsening: "getting worse" };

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
  return (
    <div class="bars">
      {Object.entries({ You: item.cost, Peers: item.peers }).map(([who, points]) => (
        <>
          <span class="quiet">{who}</span>
          <span
            class={`bar ${who.toLowerCase()}`}
            style={{ width: `${(100 * points) / Math.max(item.cost, item.peers, 0.1)}%` }}
          />
          <span>{points < 0.5 ? "<1" : points.toFixed(0)}</span>
        </>
      ))}
    </div>
  );
}

export function TrainingLinks({ item, cards }: { item: PlanItem; cards: Card[] }) {
  const own = cards.filter(({ causes }) => causes.includes(item.id));
  const puzzles = own.filter(({ kind }) => kind === "practice").length;
  return (
    <p class="actions">
      {own.length > puzzles && (
        <LinkButton primary href={link(`drill/cause/${item.id}`)}>
          Train {counted(own.length - puzzles, "position")}
        </LinkButton>
      )}
      {puzzles > 0 && (
        <LinkButton href={link(`drill/practice/${item.id}`)}>Solve {counted(puzzles, "puzzle")}</LinkButton>
      )}
    </p>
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
          arrows: [arrowOf(fen, review.moves[before.length].uci, "played")],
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
        <p class="quiet">{profile.plan_summary.introduction}</p>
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
            <TrainingLinks item={item} cards={cards} />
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
