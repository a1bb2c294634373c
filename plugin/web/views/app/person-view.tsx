// All that can be changed about one person.

import type { ComponentChildren } from "preact";
import { post, SITES, sourceOf } from "../../model/intake";
import { nameOf, NOBODY, ratingText, SCALES } from "../../model/library";
import { handleText } from "../../model/who";
import { counted, dateText, gameTitle } from "../../model/words";
import { goTo, link } from "../address";
import { Button, Field, Form, LinkButton, Notice, Select, Submit, TextInput } from "../controls";
import { useAnswer } from "../hooks";
import { restoreBackup } from "./activity";
import { DownloadButton, useErrand, useLibrary } from "./errand";
import { withAliases } from "./people-view";

const STANDINGS = [
  ["me", "Me"],
  ["student", "A student"],
  ["opponent", "An opponent, whose games are not reviewed"],
];

/** Does something, and says the sentence that it gives. */
export type Act = (work: (cancelled: AbortSignal) => Promise<string>) => void;

export function Section({ title, children }: { title: string; children: (act: Act) => ComponentChildren }) {
  const library = useLibrary();
  const errand = useErrand();
  const act: Act = (work) =>
    errand.run("Saving…", async (cancelled) => {
      const done = await work(cancelled);
      await library.refresh();
      library.tell([done]);
    });
  return (
    <section class="card stack">
      <h2>{title}</h2>
      {children(act)}
      {errand.status}
    </section>
  );
}

export function RatingFields({ player }: { player?: Player }) {
  return (
    <div class="filters">
      <Field label="Rating">
        <input
          type="number"
          name="rating"
          min="100"
          max="4000"
          defaultValue={String(player?.stated_rating?.value ?? "")}
        />
      </Field>
      <Field label="Its scale">
        <Select name="scale" options={SCALES} chosen={player?.stated_rating?.scale ?? player?.rating.scale} />
      </Field>
    </div>
  );
}

export function statedRating({ rating, scale }: Record<string, string>) {
  return rating ? { value: Number(rating), scale } : null;
}

function Details({ player, act }: { player: Player; act: Act }) {
  const { me, server } = useLibrary();
  const save = (values: Record<string, string>) =>
    act(async () => {
      const { name, standing, casual } = values;
      const former = standing === "me" && player.standing !== "me" && me;
      await server.send("PUT", `players/${player.id}`, {
        name,
        standing,
        stated_rating: statedRating(values),
        counts_casual: Boolean(casual),
      });
      return former ? `You are now ${name}, and ${former.name} is a student.` : `${name} is saved.`;
    });
  return (
    <Form class="stack" onSubmit={save}>
      <div class="filters">
        <Field label="Name">
          <TextInput name="name" defaultValue={player.name} required />
        </Field>
        <Field label="This is">
          <Select name="standing" options={STANDINGS} chosen={player.standing} />
        </Field>
      </div>
      <RatingFields player={player} />
      <p class="quiet">
        Now: {ratingText(player.rating)}. Leave it empty to follow the newest game. A game that has a rating is judged
        at that one, which you can correct under the game's Edit.
      </p>
      <label>
        <input type="checkbox" name="casual" defaultChecked={player.counts_casual} /> Unrated games, and those against
        computers, count for the plan
      </label>
      <p class="actions">
        <Submit>Save</Submit>
      </p>
    </Form>
  );
}

function Aliases({ player, act }: { player: Player; act: Act }) {
  const { server } = useLibrary();
  const follow = (source: string) =>
    act(
      async (cancelled) =>
        (await post<Imported>(server, "sources", { source, people: player.id }, undefined, cancelled)).summary,
    );
  const part = (alias: Alias) =>
    act(
      async () =>
        `${handleText(alias)} is now a person of their own, with ${counted((await post<Player>(server, `aliases/${alias.id}/part`, {})).games, "game")}.`,
    );
  const forget = (alias: Alias) =>
    act(async () => {
      await server.ask(`aliases/${alias.id}`, { method: "DELETE" });
      return `${handleText(alias)} is forgotten.`;
    });
  function add({ name, site }: Record<string, string>) {
    // No user name has a space or a comma.
    if (site && !/[ ,]/.test(name.trim())) return follow(sourceOf(name.trim(), site));
    act(async () => {
      await server.send("PUT", `players/${player.id}`, { aliases: [{ site: "", name }] });
      return `Games under “${name}” now go to ${player.name}. Add any file again that had some.`;
    });
  }
  const isFollowed = ({ site, key }: Alias) => player.accounts.some(({ source }) => source === `${site}:${key}`);
  return (
    <>
      {player.aliases.map((alias) => (
        <div key={alias.id} class="title-row">
          <span>
            {handleText(alias)}{" "}
            <span class="quiet">
              {counted(alias.games, "game") + (isFollowed(alias) ? "; new ones are fetched" : "")}
            </span>
          </span>
          <div class="actions">
            {alias.site !== "" && !isFollowed(alias) && (
              <Button onClick={() => follow(`${alias.site}:${alias.name}`)}>Fetch its games</Button>
            )}
            {alias.games === 0 && (
              <Button aria-label={`Forget ${handleText(alias)}`} onClick={() => forget(alias)}>
                Forget it
              </Button>
            )}
            {alias.games > 0 && player.aliases.length > 1 && (
              <Button aria-label={`${handleText(alias)} is somebody else`} onClick={() => part(alias)}>
                This is somebody else
              </Button>
            )}
          </div>
        </div>
      ))}
      <Form key={`${player.aliases.length} names`} class="filters" onSubmit={add}>
        <Field label="Another name">
          <TextInput name="name" required />
        </Field>
        <Field label="It is">
          <Select name="site" options={[...SITES.map(([value, text]) => [value, `On ${text}`]), ["", "In files"]]} />
        </Field>
        <button type="submit">Add</button>
      </Form>
    </>
  );
}

function Joining({ player, others, act }: { player: Player; others: Player[]; act: Act }) {
  const { server } = useLibrary();
  function join(values: Record<string, string>) {
    const other = others.find(({ id }) => id === Number(values.other));
    if (!other || !confirm(`Is ${withAliases(other)} the same person as ${player.name}?`)) return;
    act(async () => {
      const { games } = await post<Player>(server, `players/${player.id}/join`, { other: other.id });
      return `${other.name} is joined to ${player.name}, who now has ${counted(games, "game")}.`;
    });
  }
  return (
    <>
      <p class="quiet">
        Their names, games and progress come here, for one plan and one drill. You can part them again by name, and then
        both keep the progress.
      </p>
      <Form class="filters" onSubmit={join}>
        <Field label="The same person">
          <Select
            name="other"
            required
            options={[["", "Choose…"], ...others.map((one) => [String(one.id), withAliases(one)])]}
          />
        </Field>
        <button type="submit">Join</button>
      </Form>
    </>
  );
}

export function PersonView({ id }: { id: number }) {
  const library = useLibrary();
  const player = library.playerWith(id);
  const errand = useErrand();
  const deleted = useAnswer(
    () => library.server.ask<GameRow[]>(`players/${id}/games`, { query: { deleted: "true" } }),
    [player?.deleted],
  ).question.answer.value;
  if (!player)
    return (
      <Notice title="That did not work" text="There is no such person any more.">
        <LinkButton href={link("students")}>All people</LinkButton>
      </Notice>
    );
  const others = library.players.filter((other) => other.id !== NOBODY && other.id !== id);
  const remove = () =>
    confirm(`Remove ${nameOf(player)}: ${counted(player.games, "game")} and their drill progress?`) &&
    errand.run("Removing…", async () => {
      await library.change("DELETE", `players/${id}`);
      const copy = library.state.value.backups.copies[0].name;
      library.tell([`Removed: ${nameOf(player)}.`], { text: "Undo", run: () => restoreBackup(library, copy) });
      goTo("students");
    });
  return (
    <div class="stack editing">
      <div class="title-row">
        <h1>{nameOf(player)}</h1>
        <LinkButton href={link("students")}>All people</LinkButton>
      </div>
      {id !== NOBODY && (
        <>
          <Section title="Who they are">{(act) => <Details player={player} act={act} />}</Section>
          <Section title="Names and accounts">{(act) => <Aliases player={player} act={act} />}</Section>
          {others.length > 0 && (
            <Section title="Join with another person">
              {(act) => <Joining player={player} others={others} act={act} />}
            </Section>
          )}
        </>
      )}
      {deleted && deleted.length > 0 && (
        <Section title="Deleted games">
          {(act) => (
            <>
              <p class="quiet">They are kept for 30 days.</p>
              {deleted.map((row) => (
                <div key={row.index} class="title-row">
                  <span>{`${gameTitle(row)} ${dateText(row.date)}`}</span>
                  <Button onClick={() => act(() => library.undoDeletion(row.index))}>Bring it back</Button>
                </div>
              ))}
            </>
          )}
        </Section>
      )}
      <p class="actions">
        {player.games > 0 && <LinkButton href={link("games", { player: id })}>See the games</LinkButton>}
        <DownloadButton path={`players/${id}/pgn`} file={`${nameOf(player)}.pgn`}>
          Save games
        </DownloadButton>
        <Button onClick={remove}>Remove {nameOf(player)}</Button>
      </p>
      {errand.status}
    </div>
  );
}
