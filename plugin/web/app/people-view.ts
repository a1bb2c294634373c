import { link } from "../address";
import { button, download, filePicker, html, linkButton } from "../dom";
import { comparison, studentCard } from "../views/students-view";
import { counted } from "../words";
import { restoreBackup, tell, tellFailure } from "./activity";
import { Errand } from "./errand";
import { studyOf } from "./library";
import { ask, askText } from "./server";
import { me, nameOf, NOBODY, ratingText, refreshState, state, watch } from "./state";
import { handleText } from "./who";

/** The server's limit. */
const LARGEST_EXPORT = 300 * 2 ** 20;

export function saveButton(text: string, path: string, file: string) {
  return button(text, () => askText(path).then((content) => download(file, content), tellFailure));
}

/** Tells people of one name apart. */
export function withAliases(player: Player) {
  const aliases = player.aliases.map(handleText).join("; ");
  return aliases === "" || aliases === player.name ? nameOf(player) : `${player.name} (${aliases})`;
}

function editLink(player: Player) {
  const edit = linkButton("Edit", link(`person/${player.id}`));
  edit.ariaLabel = `Edit ${nameOf(player)}`;
  return edit;
}

async function asStudent(player: Player) {
  return {
    name: player.name,
    href: link("home", { player: player.id }),
    profile: await studyOf(player).profile(),
    facts: [ratingText(player), counted(player.games, "game"), player.aliases.map(handleText).join("; ")],
    remark: player.waiting > 0 ? "The games are being reviewed." : undefined,
    actions: [linkButton("Worksheet", link("worksheet", { player: player.id })), editLink(player)],
  };
}

function dataSection() {
  const errand = new Errand();
  const restore = ([file]: File[]) =>
    errand.run("Restoring…", async (signal) => {
      if (file.size > LARGEST_EXPORT) throw new Error("an export may have 300 MB at most");
      const { summary, messages } = await ask<Imported>("import", { method: "POST", body: file, signal });
      tell([`The export is restored. ${summary}`, ...messages]);
      await refreshState();
    });
  const restoreButton = (text: string, name: string) =>
    button(text, () => errand.run("Restoring…", () => restoreBackup(name)));
  const { days, copies } = state.backups;
  const removed = copies.filter(({ person }) => !state.players.some((one) => nameOf(one) === person && one.games > 0));
  return html(
    "section",
    { class: "card stack" },
    html("h2", {}, "Your data"),
    html(
      "p",
      { class: "quiet" },
      "An export holds all people, games, notes and progress. Restoring adds what is missing here, and takes nothing away.",
    ),
    html(
      "div",
      { class: "actions" },
      saveButton("Export everything", "export", "blindspot-library.json"),
      filePicker("Restore an export", restore),
    ),
    days.length > 0 &&
      html(
        "div",
        { class: "actions" },
        html("span", {}, "Or restore the automatic backup of:"),
        days.map((day) => restoreButton(day, day)),
      ),
    removed.length > 0 &&
      html(
        "div",
        { class: "actions" },
        removed.map(({ name, person }) =>
          restoreButton(
            person ? `Bring back ${person}` : `Restore the library that was lost on ${name.slice(0, 10)}`,
            name,
          ),
        ),
      ),
    errand.element,
  );
}

export async function peopleView(showAgain: () => void) {
  watch(
    () => state.players.map(({ id, name, standing, plan_basis, games }) => [id, name, standing, plan_basis, games > 0]),
    showAgain,
  );
  const user = me();
  const students = await Promise.all(
    state.players.filter(({ id, standing }) => id !== NOBODY && standing === "student").map(asStudent),
  );
  const others = state.players.filter(
    ({ id, opponent, games, deleted }) => opponent || (id === NOBODY && games + deleted > 0),
  );
  return html(
    "div",
    { class: "stack roomy" },
    html("div", { class: "title-row" }, html("h1", {}, "People"), linkButton("Add games", link("start"), true)),
    user
      ? html(
          "div",
          {},
          html("h2", {}, "You"),
          html("div", { class: "tiles students" }, studentCard(await asStudent(user))),
        )
      : students.length > 0 && html("p", {}, "If one of these people is you, say so under Edit."),
    students.length > 0 &&
      html(
        "div",
        {},
        html("h2", {}, counted(students.length, "student")),
        html("div", { class: "tiles students" }, students.map(studentCard)),
        comparison(students),
      ),
    others.length > 0 &&
      html(
        "section",
        { class: "card stack" },
        html("h2", {}, "Opponents and other games"),
        others.map((player) =>
          html(
            "div",
            { class: "title-row" },
            html("span", {}, `${withAliases(player)}: ${counted(player.games, "game")}`),
            html(
              "div",
              { class: "actions" },
              player.opponent && linkButton("Prepare", link("openings/prepare", { against: player.id })),
              editLink(player),
            ),
          ),
        ),
      ),
    dataSection(),
  );
}
