import { ratingText } from "../../model/library";
import { Button, Choice, Field, Form, Select, Submit, TextInput } from "../controls";
import { LooksForm } from "../looks-form";
import { useLibrary } from "./errand";
import { type Act, RatingFields, Section, statedRating } from "./person-view";

/** The depths of the presets. */
const PRESETS: [Schemas["Preset"], string, number][] = [
  ["quick", "Quick", 10],
  ["default", "Usual", 14],
  ["deep", "Deep", 18],
];

function Reviews() {
  const library = useLibrary();
  const { preset, depth, cores, most_cores } = library.state.value.preferences;
  const put = (change: Schemas["SettingsChange"]) => library.attempt(library.putSettings(change));
  const counts = Array.from({ length: Math.max(cores, most_cores) }, (_, at) => [
    String(at + 1),
    `${at + 1} of ${most_cores}`,
  ]);
  return (
    <section class="card stack">
      <h2>Reviews</h2>
      <Choice
        label="How deep to review"
        chosen={preset || (PRESETS.find((one) => one[2] === depth)?.[0] ?? "")}
        options={PRESETS.map(([value, text]) => [value, text])}
        onChange={(chosen) => put({ preset: chosen })}
      />
      <p class="quiet">
        Reviews now search to depth {depth}. Deeper is surer, and takes several times as long. After a change your games
        are reviewed again in the background, and your notes stay.
      </p>
      <div class="filters">
        <Field label="Cores for reviews">
          <Select options={counts} chosen={String(cores)} onChange={(value) => put({ cores: Number(value) })} />
        </Field>
      </div>
    </section>
  );
}

function MyRating({ act }: { act: Act }) {
  const { me, server } = useLibrary();
  const save = (values: Record<string, string>) =>
    act(async () => {
      const stated_rating = statedRating(values);
      const saved = await (me
        ? server.send<Player>("PUT", `players/${me.id}`, { stated_rating })
        : server.send<Player>("POST", "players", { name: values.name, standing: "me", stated_rating }));
      return `Your rating: ${ratingText(saved.rating)}`;
    });
  return (
    <Form class="stack" onSubmit={save}>
      {!me && (
        <Field label="Your name">
          <TextInput name="name" required />
        </Field>
      )}
      <RatingFields player={me} />
      <p class="quiet">
        {me && `Now: ${ratingText(me.rating)}. `}It serves for Play, for analysis, and for your games that have no
        rating. Leave it empty to follow your newest game.
      </p>
      <p class="actions">
        <Submit>Save the rating</Submit>
      </p>
    </Form>
  );
}

function Sites({ act }: { act: Act }) {
  const library = useLibrary();
  const { contact, has_lichess_token, has_proxy } = library.state.value.preferences;
  const put = (change: Schemas["SettingsChange"]) =>
    act(() => library.putSettings(change).then(() => "The settings are saved."));
  // An empty secret leaves the one that is stored.
  const save = ({ contact: typed, lichess_token, proxy }: Record<string, string>) =>
    put({ contact: typed, ...(lichess_token && { lichess_token }), ...(proxy && { proxy }) });
  const secret = (label: string, name: "lichess_token" | "proxy", isStored: boolean, hint: string) => (
    <div class="filters" key={`${name} ${isStored}`}>
      <Field label={label}>
        <TextInput
          name={name}
          type={name === "proxy" ? "text" : "password"}
          placeholder={isStored ? "One is stored" : hint}
        />
      </Field>
      {isStored && (
        <Button aria-label={`Forget the ${label}`} onClick={() => put({ [name]: "" })}>
          Forget it
        </Button>
      )}
    </div>
  );
  return (
    <Form class="stack" onSubmit={save}>
      <p class="quiet">All three are optional. They stay on this computer, and are in no export or backup.</p>
      {secret("Lichess token", "lichess_token", has_lichess_token, "For faster downloads, and your private studies")}
      <Field label="Contact">
        <TextInput
          name="contact"
          defaultValue={contact}
          placeholder="Your e-mail address, which chess.com may ask for"
        />
      </Field>
      {secret("Proxy", "proxy", has_proxy, "http://NAME:PASSWORD@HOST:PORT")}
      <p class="actions">
        <Submit>Save</Submit>
      </p>
    </Form>
  );
}

export function SettingsView() {
  return (
    <div class="stack editing">
      <h1>Settings</h1>
      <LooksForm />
      <Reviews />
      <Section title="My rating">{(act) => <MyRating act={act} />}</Section>
      <Section title="Lichess and chess.com">{(act) => <Sites act={act} />}</Section>
    </div>
  );
}
