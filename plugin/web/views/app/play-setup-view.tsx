import { useSignal } from "@preact/signals";
import { NOBODY } from "../../model/library";
import { START } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { counted, dayText } from "../../model/words";
import { goTo, keepPlace, link, queryValue } from "../address";
import { Await, Choice, Field, Form, LinkButton, Select, Submit } from "../controls";
import { useAnswer } from "../hooks";
import { IconButton } from "../icons";
import { Stage } from "../stage";
import { useErrand, useLibrary } from "./errand";

const USUAL_RATING = 1500;
const [WEAKEST, STRONGEST, STEP] = [600, 2600, 50];
const CLOCKS = ["3+0", "3+2", "5+3", "10+0", "15+10", "30+20"];
const LAST_CLOCK = "last clock";

function Unfinished() {
  const library = useLibrary();
  const asked = useAnswer(() => library.server.ask<Play[]>("plays"));
  const plays = asked.question.answer.value ?? [];
  const remove = (id: number) =>
    confirm("Throw this game away?") &&
    library.attempt(library.server.ask(`plays/${id}`, { method: "DELETE" }).then(asked.again));
  if (plays.length === 0) return null;
  return (
    <section class="card stack">
      <h2>Unfinished games</h2>
      {plays.map(({ id, sides, side, moves, changed }) => {
        const { name, rating } = sides[side === "white" ? 1 : 0];
        return (
          <div key={id} class="unfinished">
            <span>
              {name} {rating}
              <span class="caption">{`${counted(Math.ceil(moves.length / 2), "move")} · ${dayText(changed)}`}</span>
            </span>
            <LinkButton href={link(`play/${id}`)}>Resume</LinkButton>
            <IconButton icon="remove" label="Throw it away" onClick={() => remove(id)} />
          </div>
        );
      })}
    </section>
  );
}

function Setup({ user, first }: { user?: Player; first: Choices }) {
  const library = useLibrary();
  const errand = useErrand();
  const own = Math.min(
    Math.max(Math.round((user?.rating_on_lichess ?? USUAL_RATING) / STEP) * STEP, WEAKEST),
    STRONGEST,
  );
  const chosen = useSignal({
    side: queryValue("side") || "white",
    against: queryValue("against"),
    rating: queryValue("rating") || String(own),
    clock: localStorage.getItem(LAST_CLOCK) ?? "",
  });
  const { side, against, rating, clock } = chosen.value;
  function change(changes: Partial<typeof chosen.value>) {
    chosen.value = { ...chosen.value, ...changes };
    keepPlace({ ...chosen.value, clock: null });
  }

  const begin = () =>
    errand.run("Setting up the board…", async () => {
      localStorage.setItem(LAST_CLOCK, clock);
      const [minutes, increment] = clock.split("+").map(Number);
      const query = {
        fen: first.start,
        moves: first.played.map(({ san }) => san).join(" "),
        side: side === "either" ? ["white", "black"][Math.round(Math.random())] : side,
        player: user?.id,
        against,
        rating,
        base: clock && 60 * minutes,
        increment,
        date: new Date().toLocaleDateString("sv").replaceAll("-", "."),
      };
      goTo(`play/${(await library.server.ask<Play>("plays", { method: "POST", query })).id}`);
    });

  const people = library.players
    .filter(({ id, games }) => id !== NOBODY && games > 0)
    .map(({ id, name }) => [String(id), `${name}, with their own openings`]);
  return (
    <Stage scene={sceneOf(first.fen, side === "black", first.played.at(-1))}>
      <div class="heading">
        <div>
          <h1>{first.fen === START ? "Play a game" : "Play from this position"}</h1>
          <p class="quiet">Your opponent plays as people do, mistakes and all.</p>
        </div>
      </div>
      <Form class="card stack moment-panel" onSubmit={begin}>
        <Choice
          label="You play"
          chosen={side}
          options={[
            ["white", "White"],
            ["black", "Black"],
            ["either", "Either"],
          ]}
          onChange={(value) => change({ side: value })}
        />
        <Choice
          label="Clock"
          chosen={clock}
          options={["", ...CLOCKS].map((value) => [value, value || "None"])}
          onChange={(value) => change({ clock: value })}
        />
        {people.length > 0 && (
          <Field label="Against">
            <Select
              options={[["", "A player of the rating below"], ...people]}
              chosen={against}
              onChange={(value) => change({ against: value })}
            />
          </Field>
        )}
        {!against && (
          <Field label={`Their rating on Lichess: ${rating}`}>
            <input
              type="range"
              min={WEAKEST}
              max={STRONGEST}
              step={STEP}
              value={rating}
              onInput={(event) => change({ rating: event.currentTarget.value })}
            />
          </Field>
        )}
        {errand.status}
        <Submit>Start the game</Submit>
      </Form>
      <Unfinished />
    </Stage>
  );
}

export function PlaySetupView({ player }: { player?: Player }) {
  const { server, me } = useLibrary();
  const asked = useAnswer(() =>
    server.ask<Choices>("moves", { query: { fen: queryValue("fen"), moves: queryValue("moves") } }),
  );
  return (
    <Await asked={asked}>
      {(first) => <Setup user={me ?? (player?.opponent ? undefined : player)} first={first} />}
    </Await>
  );
}
