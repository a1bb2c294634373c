// All that can be changed about one game.

import { nameOf, NOBODY, SCALES } from "../../model/library";
import { goTo, link } from "../address";
import { Await, Button, Field, Form, LinkButton, Select, Submit, TextInput } from "../controls";
import { useAnswer } from "../hooks";
import { useErrand, useLibrary } from "./errand";

const TEXT_TAGS = { Date: "Date", Event: "Event", Round: "Round", TimeControl: "Time control" };
const RESULTS = [
  ["1-0", "White won"],
  ["0-1", "Black won"],
  ["1/2-1/2", "A draw"],
  ["*", "Not known"],
];
const SIDES = [
  ["white", "White"],
  ["black", "Black"],
  ["both", "Both"],
];

function known(value = "") {
  return /^[?.\-\s]*$/.test(value) ? "" : value;
}

/** A rating's tag may name its scale, as in "1350 (FIDE)". */
function SideFields({ colour, tags }: { colour: string; tags: Record<string, string> }) {
  const written = known(tags[`${colour}Elo`]);
  const [, number = written, scale = ""] = /^(\d+) \((Lichess|chess\.com|FIDE)\)$/.exec(written) ?? [];
  return (
    <div class="filters">
      <Field label={colour}>
        <TextInput name={colour} defaultValue={known(tags[colour])} />
      </Field>
      <Field label={`${colour}'s rating`}>
        <TextInput name={`${colour}Elo`} defaultValue={number} />
      </Field>
      <Field label={`${colour}'s scale`}>
        <Select name={`${colour}Scale`} options={[["", "As the game says"], ...SCALES]} chosen={scale} />
      </Field>
    </div>
  );
}

function GameForm({ record }: { record: GameRecord }) {
  const library = useLibrary();
  const errand = useErrand();
  const { index } = record;

  const save = ({ owner, side, counted, comment, WhiteScale, BlackScale, ...tags }: Record<string, string>) =>
    errand.run("Saving…", async () => {
      if (tags.WhiteElo && WhiteScale) tags.WhiteElo += ` (${WhiteScale})`;
      if (tags.BlackElo && BlackScale) tags.BlackElo += ` (${BlackScale})`;
      const saved = await library.server.send<GameRecord>("PUT", `games/${index}/record`, {
        tags,
        comment,
        ...(record.player !== NOBODY && Boolean(counted) !== record.counted && { counted: Boolean(counted) }),
        ...((Number(owner) !== record.player || side !== record.side) && { player: Number(owner), side }),
      });
      const heir = saved.player !== record.player && library.playerWith(saved.player);
      library.tell([heir ? `The game is moved to ${nameOf(heir)}.` : "The game is saved."]);
      await library.refresh();
      goTo(`game/${saved.index}`, { player: saved.player });
    });

  async function undo() {
    library.tell([await library.undoDeletion(index)]);
    goTo("games", { player: record.player, back: index });
  }
  const remove = () =>
    errand.run("Deleting…", async () => {
      await library.server.ask(`games/${index}`, { method: "DELETE" });
      library.tell(["The game is deleted."], { text: "Undo", run: undo });
      await library.refresh();
      goTo("games", { player: record.player });
    });

  return (
    <Form class="stack editing" onSubmit={save}>
      <div class="title-row">
        <h1>Edit the game</h1>
        <LinkButton href={link(`game/${index}`, { player: record.player })}>Back to its review</LinkButton>
      </div>
      <section class="card stack">
        <h2>Whose it is</h2>
        <div class="filters">
          <Field label="Person">
            <Select
              name="owner"
              options={library.players.map((player) => [String(player.id), nameOf(player)])}
              chosen={String(record.player)}
            />
          </Field>
          <Field label="Their colour">
            <Select name="side" options={SIDES} chosen={record.side} />
          </Field>
        </div>
        {record.player !== NOBODY && (
          <label>
            <input type="checkbox" name="counted" defaultChecked={record.counted} /> It counts for the plan and the
            cards
            {record.casual && <span class="quiet"> (it was unrated, or against a computer)</span>}
          </label>
        )}
      </section>
      <section class="card stack">
        <h2>Details</h2>
        <SideFields colour="White" tags={record.tags} />
        <SideFields colour="Black" tags={record.tags} />
        <div class="filters">
          <Field label="Result">
            <Select name="Result" options={RESULTS} chosen={record.tags.Result} />
          </Field>
          {Object.entries(TEXT_TAGS).map(([tag, label]) => (
            <Field label={label}>
              <TextInput name={tag} defaultValue={known(record.tags[tag])} />
            </Field>
          ))}
        </div>
        <Field label="Your note on the game">
          <textarea name="comment" rows={3} defaultValue={record.comment} />
        </Field>
        <p class="quiet">
          What you correct here stays, even if the game is added again. To mend a few moves or add the last ones, add
          the PGN again with the same names and date.
        </p>
      </section>
      {errand.status}
      <p class="actions">
        <Submit>Save</Submit>
        <Button onClick={remove}>Delete the game</Button>
      </p>
    </Form>
  );
}

export function GameEditView({ index }: { index: number }) {
  const { server, outbox } = useLibrary();
  const asked = useAnswer(() => outbox.settled().then(() => server.ask<GameRecord>(`games/${index}/record`)));
  return <Await asked={asked}>{(record) => <GameForm record={record} />}</Await>;
}
