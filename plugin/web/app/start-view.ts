import { link, untilLeft } from "../address";
import { button, form, html, labelled, select } from "../dom";
import { dropZone, Errand, importGames, pasteBox, SITES, sourceOf } from "./intake";
import { ask, engine } from "./server";
import { ownPlayers } from "./state";

const FEN = /^([1-8pnbrqk]+\/){7}[1-8pnbrqk]+(\s.*)?$/i;
const ENCODINGS = [["", "Unicode or Western"], ["windows-1250", "Central European"], ["windows-1251", "Cyrillic"], ["windows-1253", "Greek"], ["windows-1254", "Turkish"]];

export function startView() {
  const errand = new Errand();
  const signal = untilLeft();
  const box = pasteBox("Your user name, or a link, PGN or FEN", "Your user name, or a link, PGN or FEN");
  const site = select(SITES, "lichess");
  const owner = html("input", { type: "text", placeholder: "Whoever played most of them", autocomplete: "off" });
  const encoding = select(ENCODINGS, "");

  /** Opens the newest game, while the others are reviewed behind it. */
  async function open({ player, first_game, games }: Imported) {
    const index = games === 1 ? first_game : (await ask<GameRow[]>(`players/${player}/games`))[0].index;
    if (!signal.aborted) location.hash = link(`game/${index}`, { player });
  }

  const addPgn = (pgn: File | string) => errand.run("Reading the games…", async () => open(await importGames("games", { player: owner.value, encoding: pgn instanceof File && encoding.value }, pgn)));

  function submit() {
    const text = box.value.trim();
    if (FEN.test(text)) errand.run("Setting up the position…", async () => (location.hash = link("position", { fen: (await engine.choices({ fen: text, moves: [] })).start })));
    else if (/\s/.test(text)) addPgn(text);
    else errand.run("Getting the newest games…", async () => open(await importGames("sources", { source: sourceOf(text, site.value) })));
  }

  return html("div", { class: "start stack" },
    html("div", {}, html("h1", {}, ownPlayers().length > 0 ? "Add games" : "Find your blind spots"),
      html("p", { class: "quiet" }, "See why your moves fail, whether a person would have found better, and what to train.")),
    form(submit, { class: "card stack" }, box,
      html("div", { class: "actions" }, labelled("A name is on", site), html("button", { type: "submit", class: "primary" }, "Start learning")), errand.element),
    dropZone("Or drop a PGN file here. It may be compressed.", addPgn,
      button("Try a sample", () => errand.run("Reading the game…", async () => open(await importGames("sample"))))),
    html("details", { class: "quiet" }, html("summary", {}, "Options for PGN"), html("div", { class: "filters" }, labelled("Whose games they are", owner), labelled("The file's letters", encoding))),
    html("p", { class: "quiet" }, "No account and no quota. Nothing leaves this computer but the request for your games. You can also ",
      html("a", { href: link("position") }, "open an empty analysis board"), "."));
}
