import type { Study } from "../../api/source";
import { SITES, sourceOf } from "../../model/intake";
import { isFetching, NOBODY } from "../../model/library";
import { goTo, link, queryValue } from "../address";
import { useLibrary } from "../app/errand";
import { DropZone, useIntake } from "../app/intake";
import { Field, Form, LinkButton, Select, Submit, TextInput, Waiting } from "../controls";
import { PreparationView } from "./preparation-view";
import { RepertoireView } from "./repertoire-view";

function OpponentForm({ me }: { me?: Player }) {
  const library = useLibrary();
  const intake = useIntake(({ player }) => goTo("openings/prepare", { against: player }));
  const known = library.players.filter(({ id, games }) => id !== NOBODY && id !== me?.id && games > 0);
  return (
    <div class="start stack">
      <div>
        <h1>Prepare against an opponent</h1>
        <p class="quiet">
          Blindspot learns what they play, and looks for sound lines in which they are likely to go wrong.{" "}
          {me
            ? `The lines keep to the repertoire of ${me.name}.`
            : "Add your own games, and the lines keep to your repertoire."}
        </p>
      </div>
      <Form
        class="card filters"
        onSubmit={({ name, site }) => intake.add([{ source: sourceOf(name.trim(), site) }], { isOpponent: true })}
      >
        <Field label="Their name">
          <TextInput name="name" required />
        </Field>
        <Field label="On">
          <Select name="site" options={SITES} />
        </Field>
        <Submit>Prepare</Submit>
      </Form>
      {intake.status}
      <DropZone
        text="Or drop PGN files of their games here."
        take={(files) => intake.add(files, { isOpponent: true })}
      />
      {known.length > 0 && (
        <p class="actions">
          Or against:
          {known.map(({ id, name }) => (
            <LinkButton href={link("openings/prepare", { against: id })}>{name}</LinkButton>
          ))}
        </p>
      )}
    </div>
  );
}

export function OpeningsView({ study, player, prepares }: { study: Study; player?: Player; prepares: boolean }) {
  const library = useLibrary();
  const own = player && player.id !== NOBODY ? library.playerWith(player.id) : undefined;
  if (own && !prepares) return <RepertoireView study={study} person={own} />;
  const person = library.playerWith(Number(queryValue("against")));
  if (!person || person.id === NOBODY) return <OpponentForm me={own} />;
  if (isFetching(person)) return <Waiting>Getting the games of {person.name}…</Waiting>;
  return <PreparationView study={study} person={person} me={own?.id === person.id ? undefined : own} />;
}
