// All that can be changed about one person.

import { link } from "../address";
import { button, type Child, form, html, labelled, linkButton, select } from "../dom";
import { counted, dateText, gameTitle } from "../words";
import { restoreBackup, tell, tellFailure } from "./activity";
import { Errand } from "./errand";
import { undoDeletion } from "./game-edit-view";
import { post, SITES, sourceOf } from "./intake";
import { saveButton, withAliases } from "./people-view";
import { ask, send } from "./server";
import { changeState, me, nameOf, NOBODY, playerWith, ratingText, refreshState, SCALES, state } from "./state";
import { handleText } from "./who";

const STANDINGS = [
  ["me", "Me"],
  ["student", "A student"],
  ["opponent", "An opponent, whose games are not reviewed"],
];

/** Does something, says that it is done, and shows the person anew. */
type Act = (work: (signal: AbortSignal) => Promise<string>) => void;

function section(title: string, showAgain: () => void, content: (act: Act) => Child[]) {
  const errand = new Errand();
  const act: Act = (work) =>
    errand.run("Saving…", async (signal) => {
      tell([await work(signal)]);
      await refreshState();
      showAgain();
    });
  return html("section", { class: "card stack" }, html("h2", {}, title), content(act), errand.element);
}

function details(player: Player, act: Act) {
  const name = html("input", { type: "text", value: player.name, required: true });
  const standing = select(STANDINGS, player.standing);
  const rating = html("input", { type: "number", min: 100, max: 4000, value: player.stated_rating?.value });
  const scale = select(SCALES, player.stated_rating?.scale ?? "FIDE");
  const casual = html("input", { type: "checkbox", checked: player.counts_casual });
  const save = () =>
    act(async () => {
      const former = standing.value === "me" && player.standing !== "me" && me();
      const stated_rating = rating.value ? { value: Number(rating.value), scale: scale.value } : null;
      await send("PUT", `players/${player.id}`, {
        name: name.value,
        standing: standing.value,
        stated_rating,
        counts_casual: casual.checked,
      });
      return former ? `You are now ${name.value}, and ${former.name} is a student.` : `${name.value} is saved.`;
    });
  return [
    form(
      save,
      { class: "stack" },
      html("div", { class: "filters" }, labelled("Name", name), labelled("This is", standing)),
      html("div", { class: "filters" }, labelled("Rating", rating), labelled("Its scale", scale)),
      html(
        "p",
        { class: "quiet" },
        `Now: ${ratingText(player)}. Leave it empty to follow the newest game. A game that has a rating is judged at that one, which you can correct under the game's Edit.`,
      ),
      html("label", {}, casual, " Unrated games, and those against computers, count for the plan"),
      html("p", { class: "actions" }, html("button", { type: "submit", class: "primary" }, "Save")),
    ),
  ];
}

function aliasList(player: Player, act: Act) {
  const part = (alias: Alias) =>
    act(
      async () =>
        `${handleText(alias)} is now a person of their own, with ${counted((await post<Player>(`aliases/${alias.id}/part`)).games, "game")}.`,
    );
  const forget = (alias: Alias) =>
    act(async () => {
      await ask(`aliases/${alias.id}`, { method: "DELETE" });
      return `${handleText(alias)} is forgotten.`;
    });
  const name = html("input", { type: "text", required: true, autocomplete: "off", autocapitalize: "off" });
  const site = select([...SITES.map(([value, text]) => [value, `On ${text}`]), ["", "In files"]], "lichess");
  const add = () =>
    act(async (signal) => {
      // No user name has a space or a comma.
      if (site.value && !/[ ,]/.test(name.value.trim()))
        return (
          await post<Imported>(
            "sources",
            { source: sourceOf(name.value.trim(), site.value), people: player.id },
            undefined,
            signal,
          )
        ).summary;
      await send("PUT", `players/${player.id}`, { aliases: [{ site: "", name: name.value }] });
      return `Games under “${name.value}” now go to ${player.name}. Add any file again that had some.`;
    });
  const isFollowed = ({ site: on, key }: Alias) => player.accounts.some(({ source }) => source === `${on}:${key}`);
  const follow = (alias: Alias) =>
    act(
      async (signal) =>
        (
          await post<Imported>(
            "sources",
            { source: `${alias.site}:${alias.name}`, people: player.id },
            undefined,
            signal,
          )
        ).summary,
    );
  return [
    ...player.aliases.map((alias) =>
      html(
        "div",
        { class: "title-row" },
        html(
          "span",
          {},
          handleText(alias),
          html(
            "span",
            { class: "quiet" },
            ` ${counted(alias.games, "game")}${isFollowed(alias) ? "; new ones are fetched" : ""}`,
          ),
        ),
        html(
          "div",
          { class: "actions" },
          alias.site !== "" && !isFollowed(alias) && button("Fetch its games", () => follow(alias)),
          alias.games === 0 &&
            button("Forget it", () => forget(alias), { "aria-label": `Forget ${handleText(alias)}` }),
          alias.games > 0 &&
            player.aliases.length > 1 &&
            button("This is somebody else", () => part(alias), {
              "aria-label": `${handleText(alias)} is somebody else`,
            }),
        ),
      ),
    ),
    form(
      add,
      { class: "filters" },
      labelled("Another name", name),
      labelled("It is", site),
      html("button", { type: "submit" }, "Add"),
    ),
  ];
}

function joining(player: Player, others: Player[], act: Act) {
  const other = select([["", "Choose…"], ...others.map((one) => [String(one.id), withAliases(one)])], "");
  other.required = true;
  const join = () =>
    confirm(`Is ${other.selectedOptions[0].text} the same person as ${player.name}?`) &&
    act(async () => {
      const { name } = playerWith(Number(other.value)) as Player;
      return `${name} is joined to ${player.name}, who now has ${counted((await post<Player>(`players/${player.id}/join`, { other: other.value })).games, "game")}.`;
    });
  return [
    html(
      "p",
      { class: "quiet" },
      "Their names, games and progress come here, for one plan and one drill. You can part them again by name, and then both keep the progress.",
    ),
    form(join, { class: "filters" }, labelled("The same person", other), html("button", { type: "submit" }, "Join")),
  ];
}

function deletedGames(rows: GameRow[], act: Act) {
  return [
    html("p", { class: "quiet" }, "They are kept for 30 days."),
    ...rows.map((row) =>
      html(
        "div",
        { class: "title-row" },
        html("span", {}, `${gameTitle(row)} ${dateText(row.date)}`),
        button("Bring it back", () => act(() => undoDeletion(row.index))),
      ),
    ),
  ];
}

export async function personView(id: number, showAgain: () => void) {
  const player = playerWith(id);
  if (!player) throw new Error("there is no such person any more");
  const others = state.players.filter((other) => other.id !== NOBODY && other.id !== id);
  const deleted = await ask<GameRow[]>(`players/${id}/games`, { query: { deleted: "true" } });
  const errand = new Errand();
  const remove = () =>
    confirm(`Remove ${nameOf(player)}: ${counted(player.games, "game")} and their drill progress?`) &&
    errand.run("Removing…", async () => {
      await changeState("DELETE", `players/${id}`);
      const copy = state.backups.copies[0].name;
      tell(
        [`Removed: ${nameOf(player)}.`],
        button("Undo", () => restoreBackup(copy).catch(tellFailure)),
      );
      location.hash = link("students");
    });
  return html(
    "div",
    { class: "stack editing" },
    html("div", { class: "title-row" }, html("h1", {}, nameOf(player)), linkButton("All people", link("students"))),
    id !== NOBODY && [
      section("Who they are", showAgain, (act) => details(player, act)),
      section("Names and accounts", showAgain, (act) => aliasList(player, act)),
      others.length > 0 && section("Join with another person", showAgain, (act) => joining(player, others, act)),
    ],
    deleted.length > 0 && section("Deleted games", showAgain, (act) => deletedGames(deleted, act)),
    html(
      "p",
      { class: "actions" },
      player.games > 0 && linkButton("See the games", link("games", { player: id })),
      saveButton("Save games", `players/${id}/pgn`, `${nameOf(player)}.pgn`),
      button(`Remove ${nameOf(player)}`, remove),
    ),
    errand.element,
  );
}
