import { useSignal } from "@preact/signals";
import { Diagram } from "../board/diagram";
import { numbered, turnAfter } from "../model/position";
import { sceneOf } from "../model/scene";
import { inDrillOrder } from "../model/selection";
import { counted } from "../model/words";
import { keepPlace, queryValue, queryWords } from "./address";
import { Button, More } from "./controls";
import { useModel, usePortions } from "./hooks";

/** Positions on a printed page. */
const SHEET = 12;
const MOST_ALTERNATIVES = 4;

function Picture({ card }: { card: Card }) {
  return <Diagram scene={sceneOf(card.fen, !turnAfter(card.fen).white)} />;
}

function Solution({ card }: { card: Card }) {
  const others = card.alternatives[0].map((uci) => card.legal[0][uci]);
  const also = others.slice(0, MOST_ALTERNATIVES).join(", ") + (others.length > MOST_ALTERNATIVES ? " and others" : "");
  return (
    <li>
      <strong>{numbered(card.fen, card.line)}</strong> {card.answer} {also && `Also good: ${also}.`}
    </li>
  );
}

export function Sheet({ cards }: { cards: Card[] }) {
  return (
    <div class="sheet">
      {cards.map((card, at) => (
        <figure key={card.id}>
          <Picture card={card} />
          <figcaption>
            {`${at + 1}. ${turnAfter(card.fen).side}  to play`}
            <span class="blank" />
          </figcaption>
        </figure>
      ))}
    </div>
  );
}

export function Solutions({ cards }: { cards: Card[] }) {
  return (
    <section class="solutions">
      <h2>Solutions</h2>
      <ol>
        {cards.map((card) => (
          <Solution card={card} />
        ))}
      </ol>
    </section>
  );
}

export function WorksheetView({ player, cards, causes }: { player: string; cards: Card[]; causes: Cause[] }) {
  // The solution of a blunder's better move would give its refutation away.
  const all = useModel(() => inDrillOrder(cards).filter(({ kind }) => kind !== "reply"));
  const chosen = useSignal(
    queryValue("cards") ? all.filter(({ id }) => queryWords("cards").includes(id)) : all.slice(0, SHEET),
  );
  const isChoosing = useSignal(false);
  const { shown, more } = usePortions(isChoosing.value ? all : [], 2 * SHEET);

  function choose(some: Card[]) {
    chosen.value = some;
    keepPlace({ cards: some.map(({ id }) => id).join(" ") || "none" });
  }
  const toggle = (card: Card) =>
    choose(chosen.value.includes(card) ? chosen.value.filter((one) => one !== card) : [...chosen.value, card]);
  const next = (Math.max(-1, ...chosen.value.map((card) => all.indexOf(card))) + 1) % all.length;
  const about = (card: Card) =>
    card.kind === "practice" ? "A puzzle" : (causes.find(({ id }) => id === card.causes[0])?.name ?? "From a game");
  return (
    <div class="narrow worksheet">
      <div class="screen-only">
        <p class="actions">
          <Button primary onClick={() => window.print()}>
            Print
          </Button>
          {all.length > SHEET && <Button onClick={() => choose(all.slice(next, next + SHEET))}>The next twelve</Button>}
          <span>{`${counted(chosen.value.length, "position")}. ${SHEET} fill a page, and the solutions print on a page of their own.`}</span>
        </p>
        <details class="card tools" onToggle={(event) => (isChoosing.value = event.currentTarget.open)}>
          <summary>Choose the positions</summary>
          <p class="actions">
            <Button onClick={() => choose([])}>Choose none</Button>
          </p>
          <div class="tiles small-tiles">
            {shown.map((card) => (
              <label key={card.id} class="card tile">
                <Picture card={card} />
                <span>
                  <input type="checkbox" checked={chosen.value.includes(card)} onChange={() => toggle(card)} />{" "}
                  {about(card)}
                </span>
              </label>
            ))}
          </div>
          <More show={more} />
        </details>
      </div>
      <h1>{player ? `Worksheet for ${player}` : "Worksheet"}</h1>
      <p>Find the best move in each position.</p>
      <Sheet cards={chosen.value} />
      <Solutions cards={chosen.value} />
    </div>
  );
}
