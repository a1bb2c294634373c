import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Server, Study } from "../../api/source";
import { Diagram } from "../../board/diagram";
import { cardOfPuzzle, momentOf, onItsOwn } from "../../model/cards";
import { daysAfter, today } from "../../model/days";
import { grouped } from "../../model/grouped";
import { post } from "../../model/intake";
import { NOBODY } from "../../model/library";
import { numbered, turnAfter } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { inDrillOrder } from "../../model/selection";
import { puzzleRatingOf } from "../../model/training-record";
import { counted, sentence } from "../../model/words";
import { goTo, queryValue } from "../address";
import { Await, Button, Fault, Field, FilePicker, Form, More, Select, Submit } from "../controls";
import { useAnswer, usePortions, useQuestion } from "../hooks";
import { useErrand, useLibrary } from "./errand";
import { PasteBox } from "./intake";

/** An item of the plan starts with so many of the student's own positions, and is filled up with puzzles. */
const OWN = 6;
const USUAL_SIZE = 9;
/** With more first moves that are as good, there is nothing to find. */
const MOST_ALTERNATIVES = 4;

function ownCardsOn(item: string, cards: Card[]) {
  return inDrillOrder(cards.filter(({ causes, kind }) => kind !== "practice" && (!item || causes.includes(item))));
}

/** The better move, rather than the refutation of a move that the student no longer remembers. */
function oneOfEachMoment(cards: Card[]) {
  return [...grouped(cards, momentOf).values()].map((both) => both.find(({ kind }) => kind !== "reply") ?? both[0]);
}

/** With every move that is as good, since the student's file has no engine. */
async function checkedCard(server: Server, puzzle: RatedPuzzle, signal: AbortSignal) {
  const card = cardOfPuzzle(puzzle);
  const query = { fen: puzzle.fen, moves: card?.line.join(" ") };
  return card && { ...card, alternatives: await server.ask<string[][]>("good-moves", { query, signal }) };
}

/** For a student who did not play the game. */
function forAnother(card: Card): Card {
  if (card.kind === "practice") return card;
  return { ...card, kind: "practice", question: "Find the best line.", answer: "" };
}

function Tile({ card, isChosen, toggle }: { card: Card; isChosen: boolean; toggle: () => void }) {
  return (
    <label class="card tile">
      <Diagram scene={sceneOf(card.fen, !turnAfter(card.fen).white)} />
      <span>
        <input type="checkbox" checked={isChosen} onChange={toggle} /> {numbered(card.fen, card.line)}
      </span>
      <span class="quiet">
        {card.kind !== "practice"
          ? "From their games"
          : card.rating
            ? `A puzzle, rated ${card.rating}`
            : "Your position"}
      </span>
    </label>
  );
}

interface SettingProps {
  player: Player;
  profile: Profile | null;
  cards: Card[];
  puzzleRating: number;
}

function Setting({ player, profile, cards, puzzleRating }: SettingProps) {
  const library = useLibrary();
  const [reading, saving] = [useErrand(), useErrand()];
  const topic = useSignal(queryValue("item") || (profile?.plan[0]?.id ?? ""));
  const chosen = useSignal<Card[]>([]);
  const suggested = useSignal<Card[]>([]);
  const suggesting = useQuestion<Card[]>();
  const remarks = useSignal<string[]>([]);
  const isChosen = (card: Card) => chosen.value.some(({ id }) => id === card.id);
  const toggle = (card: Card) =>
    (chosen.value = isChosen(card) ? chosen.value.filter(({ id }) => id !== card.id) : [...chosen.value, card]);
  const offered = [...ownCardsOn(topic.value, cards), ...(suggesting.answer.value ?? [])].filter(
    (card) => !isChosen(card),
  );
  const { shown, more } = usePortions(offered, 12);
  const causes = (profile?.causes ?? []).filter(({ id }) => cards.some((card) => card.causes.includes(id)));
  const planned = (id: string) => Number(profile?.plan.some((item) => item.id === id));
  const topics = causes
    .sort((a, b) => planned(b.id) - planned(a.id))
    .map(({ id, name }) => [id, planned(id) ? `${name} (in the plan)` : name]);
  const others = library.players.filter(
    ({ id, standing }) => id !== NOBODY && id !== player.id && standing === "student",
  );

  function chooseTopic(id: string) {
    topic.value = id;
    const themes = profile?.causes.find((cause) => cause.id === id)?.themes?.join(" ");
    const query = { rating: puzzleRating, themes, count: 2 * USUAL_SIZE };
    suggesting.ask(
      (signal) => library.server.ask(`players/${player.id}/practice`, { query, signal }),
      (found) => {
        // What the coach has picked by hand stays.
        const picked = chosen.value.filter((card) => !suggested.value.includes(card));
        const fitting = [...oneOfEachMoment(ownCardsOn(id, cards)).slice(0, OWN), ...found].slice(0, USUAL_SIZE);
        suggested.value = fitting.filter((card) => !picked.some((other) => other.id === card.id));
        chosen.value = [...suggested.value, ...picked];
      },
    );
  }
  useLayoutEffect(() => chooseTopic(topic.value), []);

  const addOwn = (input: File | string) =>
    reading.run("Checking them…", async (cancelled) => {
      const read = await post<Schemas["RatedPuzzles"]>(library.server, "puzzles", {}, input, cancelled);
      const said = [...read.messages];
      for (const puzzle of read.puzzles) {
        const line = numbered(
          puzzle.fen,
          puzzle.solution.map(({ san }) => san),
        );
        const card = puzzle.status !== "unsound" && (await checkedCard(library.server, puzzle, cancelled));
        if (card && card.alternatives[0].length > MOST_ALTERNATIVES) {
          said.push(`${line} is not added, since ${card.alternatives[0].length} other moves are as good`);
          continue;
        }
        if (card && !isChosen(card)) toggle(card);
        const asGood = card ? card.alternatives[0].map((uci) => card.legal[0][uci]).join(", ") : "";
        said.push(
          card
            ? `added ${line}${asGood && `; ${asGood} will count too`}`
            : `${line} is not added, since ${puzzle.alternative ?? "another move"} is clearly better`,
        );
      }
      remarks.value = said.length > 0 ? said : ["no position was found in that"];
    });

  const give = ({ words, due, ...ticks }: Record<string, string>) =>
    saving.run("Saving…", async () => {
      if (chosen.value.length === 0) throw new Error("choose at least one position");
      let first: Assignment | undefined;
      for (const { id } of [player, ...others.filter((other) => ticks[other.id])]) {
        const own = chosen.value.map(onItsOwn);
        const homework: Homework = {
          key: crypto.randomUUID(),
          words: words.trim(),
          given: today(),
          due,
          cards: id === player.id ? own : own.map(forAnother),
        };
        const made = await library.server.send<Assignment>("POST", `players/${id}/homework`, homework);
        first ??= made;
      }
      goTo(`homework/${first?.id}`);
    });

  return (
    <div class="stack">
      <h1>Homework for {player.name}</h1>
      <div class="split">
        <Form class="card stack" onSubmit={give}>
          {topics.length > 0 && (
            <Field label="About">
              <Select options={[...topics, ["", "Anything"]]} chosen={topic.value} onChange={chooseTopic} />
            </Field>
          )}
          <Field label="Your words to them">
            <textarea name="words" rows={3} />
          </Field>
          <Field label="To be done by">
            <input type="date" name="due" defaultValue={daysAfter(today(), 7)} max="9999-12-31" />
          </Field>
          {others.length > 0 && (
            <p class="actions">
              Also for:
              {others.map(({ id, name }) => (
                <label>
                  <input type="checkbox" name={String(id)} /> {name}
                </label>
              ))}
            </p>
          )}
          <Fault text={suggesting.fault.value} retry={() => chooseTopic(topic.value)} />
          {saving.status}
          <Submit>{`Set ${counted(chosen.value.length, "position")}`}</Submit>
        </Form>
        <Form class="card stack" onSubmit={({ text }) => addOwn(text)}>
          <h2>Positions of your own</h2>
          <p class="quiet">
            Give a FEN, perhaps with its solution behind it, or PGN. Without a solution, the engine finds it.
          </p>
          <PasteBox label="FEN, EPD or PGN" />
          <p class="actions">
            <button type="submit">Add</button>
            <FilePicker take={([file]) => addOwn(file)}>Add a file</FilePicker>
          </p>
          {reading.status}
          <p role="status">{remarks.value.map(sentence).join(" ")}</p>
        </Form>
      </div>
      <div class="title-row">
        <h2>Chosen</h2>
        <Button disabled={suggesting.isOpen.value} onClick={() => (chosen.value = [])}>
          Choose none
        </Button>
      </div>
      <div class="tiles small-tiles">
        {chosen.value.map((card) => (
          <Tile key={card.id} card={card} isChosen toggle={() => toggle(card)} />
        ))}
      </div>
      {shown.length > 0 && <h2>More to choose from</h2>}
      <div class="tiles small-tiles">
        {shown.map((card) => (
          <Tile key={card.id} card={card} isChosen={false} toggle={() => toggle(card)} />
        ))}
      </div>
      <p class="actions">
        <More show={more} />
      </p>
    </div>
  );
}

export function SetHomeworkView({ study, player }: { study: Study; player: Player }) {
  const asked = useAnswer(() => Promise.all([study.profile(), study.cards(), study.progress()]));
  return (
    <Await asked={asked}>
      {([profile, cards, { log }]) => (
        <Setting
          puzzleRating={puzzleRatingOf(log, study.rating(), today())}
          player={player}
          profile={profile}
          cards={cards}
        />
      )}
    </Await>
  );
}
