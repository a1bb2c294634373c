import { link, untilLeft } from "../address";
import { button, form, html, labelled, select } from "../dom";
import { Errand } from "./errand";
import { addGames, dropZone, type Input, pasteBox, post, SITES, sourceOf } from "./intake";
import { engine } from "./server";
import { ownPlayers, playerWith, refreshState } from "./state";

/** A faulty one too, so that the user is told what is wrong with it. */
const FEN = /^(\w+\/){4,}\w+(\s.*)?$/;
const SOURCE = /^((lichess|chess\.?com):.*|\S+)$/i;
const ENCODINGS = [
  ["", "Unicode or Western"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
];

export function startView() {
  const errand = new Errand();
  const left = untilLeft();
  const box = pasteBox("Your user name, or a link, PGN or FEN", "Your user name, or a link, PGN or FEN");
  const site = select(SITES, "lichess");
  const encoding = select(ENCODINGS, "");

  /** Opens the newest game, while the others are reviewed behind it. */
  function open({ newest: { player, game } }: Imported) {
    if (!left.aborted)
      location.hash = playerWith(player)?.opponent
        ? link("openings/prepare", { against: player })
        : link(`game/${game}`, { player });
  }

  const add = (inputs: Input[]) => addGames(errand, inputs, { encoding: encoding.value }, open);

  function submit() {
    const text = box.value.trim();
    if (FEN.test(text))
      errand.run(
        "Setting up the position…",
        async () => (location.hash = link("position", { fen: (await engine.choices({ fen: text, moves: [] })).start })),
      );
    else add([SOURCE.test(text) ? { source: sourceOf(text, site.value) } : { text }]);
  }

  async function addSample() {
    const sample = await post<Imported>("sample");
    await refreshState();
    open(sample);
  }

  return html(
    "div",
    { class: "start stack" },
    html(
      "div",
      {},
      html("h1", {}, ownPlayers().length > 0 ? "Add games" : "Find your blind spots"),
      html(
        "p",
        { class: "quiet" },
        "See why your moves fail, whether a person would have found better, and what to train.",
      ),
    ),
    form(
      submit,
      { class: "card stack" },
      box,
      html(
        "div",
        { class: "actions" },
        labelled("A name is on", site),
        html("button", { type: "submit", class: "primary" }, "Start learning"),
      ),
    ),
    errand.element,
    dropZone(
      "Or drop PGN files here. They may be compressed, or in a zip archive.",
      add,
      button("Try a sample", () => errand.run("Reading the game…", addSample)),
    ),
    html(
      "details",
      { class: "quiet" },
      html("summary", {}, "If names come out garbled"),
      html("div", { class: "filters" }, labelled("The file's letters", encoding)),
    ),
    html(
      "p",
      { class: "quiet" },
      "No account and no quota. Nothing leaves this computer but the request for your games. You can also ",
      html("a", { href: link("position") }, "open an empty analysis board"),
      ", or ",
      html("a", { href: link("students") }, "restore an export"),
      ".",
    ),
  );
}
