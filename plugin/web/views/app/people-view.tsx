import { nameOf, NOBODY } from "../../model/library";
import { handleText } from "../../model/who";
import { counted } from "../../model/words";
import { link } from "../address";
import { Await, Button, FilePicker, LinkButton } from "../controls";
import { useAnswer } from "../hooks";
import { Comparison, type Student, StudentCard } from "../students-view";
import { restoreBackup } from "./activity";
import { DownloadButton, useErrand, useLibrary } from "./errand";
import { HomeworkSection } from "./homework-view";

/** The server's limit. */
const LARGEST_EXPORT = 300 * 2 ** 20;

/** Tells people of one name apart. */
export function withAliases(player: Player) {
  const aliases = player.aliases.map(handleText).join("; ");
  return aliases === "" || aliases === player.name ? nameOf(player) : `${player.name} (${aliases})`;
}

function EditLink({ player }: { player: Player }) {
  return (
    <LinkButton href={link(`person/${player.id}`)} aria-label={`Edit ${nameOf(player)}`}>
      Edit
    </LinkButton>
  );
}

function DataSection() {
  const library = useLibrary();
  const errand = useErrand();
  const restore = ([file]: File[]) =>
    errand.run("Restoring…", async (signal) => {
      if (file.size > LARGEST_EXPORT) throw new Error("an export may have 300 MB at most");
      const { summary, messages } = await library.server.ask<Imported>("import", {
        method: "POST",
        body: file,
        signal,
      });
      library.tell([`The export is restored. ${summary}`, ...messages]);
      await library.refresh();
    });
  const restoreButton = (text: string, name: string) => (
    <Button onClick={() => errand.run("Restoring…", () => restoreBackup(library, name))}>{text}</Button>
  );
  const { days, copies } = library.state.value.backups;
  const removed = copies.filter(
    ({ person }) => !library.players.some((one) => nameOf(one) === person && one.games > 0),
  );
  return (
    <section class="card stack">
      <h2>Your data</h2>
      <p class="quiet">
        An export holds all people, games, analyses, notes, progress and homework. Restoring adds what is missing here,
        and takes nothing away.
      </p>
      <div class="actions">
        <DownloadButton path="export" file="blindspot-library.json">
          Export everything
        </DownloadButton>
        <FilePicker take={restore}>Restore an export</FilePicker>
      </div>
      {days.length > 0 && (
        <div class="actions">
          <span>Or restore the automatic backup of:</span>
          {days.map((day) => restoreButton(day, day))}
        </div>
      )}
      {removed.length > 0 && (
        <div class="actions">
          {removed.map(({ name, person }) =>
            restoreButton(
              person ? `Bring back ${person}` : `Restore the library that was lost on ${name.slice(0, 10)}`,
              name,
            ),
          )}
        </div>
      )}
      {errand.status}
    </section>
  );
}

function People({ profiles }: { profiles: Map<number, Profile | null> }) {
  const { players, me } = useLibrary();
  const asStudent = (player: Player): Student => ({
    ...player,
    href: link("home", { player: player.id }),
    profile: profiles.get(player.id) ?? null,
    remark:
      player.waiting > 0
        ? "The games are being reviewed."
        : player.aliases
            .map(handleText)
            .filter((text) => text !== player.name)
            .join("; "),
  });
  const card = (player: Player) => (
    <StudentCard key={player.id} student={asStudent(player)}>
      <LinkButton href={link("homework", { student: player.id })}>Set homework</LinkButton>
      <LinkButton href={link("worksheet", { player: player.id })}>Worksheet</LinkButton>
      <EditLink player={player} />
    </StudentCard>
  );
  const students = players.filter(({ id, standing }) => id !== NOBODY && standing === "student");
  const others = players.filter(
    ({ id, opponent, games, deleted }) => opponent || (id === NOBODY && games + deleted > 0),
  );
  return (
    <div class="stack roomy">
      <h1>People</h1>
      {me ? (
        <div>
          <h2>You</h2>
          <div class="tiles students">{card(me)}</div>
        </div>
      ) : (
        students.length > 0 && <p>If one of these people is you, say so under Edit.</p>
      )}
      {students.length > 0 && (
        <div>
          <h2>{counted(students.length, "student")}</h2>
          <div class="tiles students">{students.map(card)}</div>
          <Comparison students={students.map(asStudent)} />
        </div>
      )}
      <HomeworkSection />
      {others.length > 0 && (
        <section class="card stack">
          <h2>Opponents and other games</h2>
          {others.map((player) => (
            <div key={player.id} class="title-row">
              <span>{`${withAliases(player)}: ${counted(player.games, "game")}`}</span>
              <div class="actions">
                {player.opponent && (
                  <LinkButton href={link("openings/prepare", { against: player.id })}>Prepare</LinkButton>
                )}
                <EditLink player={player} />
              </div>
            </div>
          ))}
        </section>
      )}
      <DataSection />
    </div>
  );
}

export function PeopleView() {
  const { players, server } = useLibrary();
  const planned = players.filter(({ id, opponent }) => id !== NOBODY && !opponent);
  const profileOf = async ({ id }: Player) => [id, await server.ask<Profile | null>(`players/${id}/profile`)] as const;
  const asked = useAnswer(
    async () => new Map(await Promise.all(planned.map(profileOf))),
    [planned.map(({ id, plan_basis }) => id + plan_basis).join()],
  );
  return <Await asked={asked}>{(profiles) => <People profiles={profiles} />}</Await>;
}
