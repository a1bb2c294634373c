import { link } from "../address";
import { button, download, html, linkButton } from "../dom";
import { studentsView } from "../views/students-view";
import { counted } from "../words";
import { tellFailure } from "./activity";
import { studyOf } from "./library";
import { askText } from "./server";
import { changeState, nameOf, NOBODY, ownPlayers, state, watch } from "./state";

function saveButton(text: string, path: string, file: string) {
  return button(text, () => askText(path).then((content) => download(file, content), tellFailure));
}

function fileButtons(player: Player) {
  const remove = () => confirm(`Remove ${nameOf(player)}: ${counted(player.games, "game")} and their drill progress?`) && changeState("DELETE", `players/${player.id}`).catch(tellFailure);
  return [saveButton("Save games", `players/${player.id}/pgn`, `${nameOf(player)}.pgn`), button("Remove", remove, { "aria-label": `Remove ${nameOf(player)}` })];
}

export async function playersView(showAgain: () => void) {
  const others = state.players.filter(({ id, opponent, games }) => (opponent || id === NOBODY) && games > 0);
  watch(() => state.players.map(({ id, studied, games }) => [id, studied, games > 0]), showAgain);
  const students = await Promise.all(ownPlayers().filter(({ id }) => id !== NOBODY).map(async (player) => ({
    name: player.name, href: link("home", { player: player.id }), profile: await studyOf(player).profile(),
    remark: player.waiting > 0 ? "Their games are being reviewed." : undefined,
    actions: [linkButton("Worksheet", link("worksheet", { player: player.id }), true), ...fileButtons(player)],
  })));
  return html("div", { class: "stack" },
    studentsView(students, linkButton("Add a student", link("start"), true), saveButton("Export everything", "export", "blindspot-library.json")),
    others.length > 0 && html("section", { class: "card stack" }, html("h2", {}, "Also kept"), others.map((player) => html("div", { class: "title-row" },
      html("span", {}, `${nameOf(player)}${player.opponent ? ", an opponent" : ""}: ${counted(player.games, "game")}`), html("div", { class: "actions" }, fileButtons(player))))));
}
