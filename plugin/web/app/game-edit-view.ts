// All that can be changed about one game.

import { link } from "../address";
import { button, form, html, labelled, linkButton, select } from "../dom";
import { tell, tellFailure } from "./activity";
import { Errand } from "./errand";
import { ask, send } from "./server";
import { nameOf, NOBODY, refreshState, SCALES, state } from "./state";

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

function textField(value?: string) {
  return html("input", { type: "text", value: known(value), autocomplete: "off" });
}

/** A rating's tag may name its scale, as in "1350 (FIDE)". */
function sideFields(colour: string, tags: Record<string, string>) {
  const written = known(tags[`${colour}Elo`]);
  const [, number = written, named = ""] = /^(\d+) \((Lichess|chess\.com|FIDE)\)$/.exec(written) ?? [];
  const [name, rating, scale] = [
    textField(tags[colour]),
    textField(number),
    select([["", "As the game says"], ...SCALES], named),
  ];
  return {
    element: html(
      "div",
      { class: "filters" },
      labelled(colour, name),
      labelled(`${colour}'s rating`, rating),
      labelled(`${colour}'s scale`, scale),
    ),
    tags: () => ({
      [colour]: name.value,
      [`${colour}Elo`]: rating.value && scale.value ? `${rating.value} (${scale.value})` : rating.value,
    }),
  };
}

/** Gives the sentence that says so. */
export async function undoDeletion(index: number) {
  await send("PUT", `games/${index}/record`, { deleted: false });
  await refreshState();
  return "The game is back.";
}

export async function gameEditView(index: number) {
  const record = await ask<GameRecord>(`games/${index}/record`);
  const errand = new Errand();
  const sides = ["White", "Black"].map((colour) => sideFields(colour, record.tags));
  const texts = Object.keys(TEXT_TAGS).map(
    (tag) => [tag as keyof typeof TEXT_TAGS, textField(record.tags[tag])] as const,
  );
  const result = select(RESULTS, record.tags.Result);
  const comment = html("textarea", { rows: 3 }, record.comment);
  const owner = select(
    state.players.map((player) => [String(player.id), nameOf(player)]),
    String(record.player),
  );
  const side = select(SIDES, record.side);
  const counted = html("input", { type: "checkbox", checked: record.counted });

  const save = () =>
    errand.run("Saving…", async () => {
      const tags = {
        ...sides[0].tags(),
        ...sides[1].tags(),
        ...Object.fromEntries(texts.map(([tag, field]) => [tag, field.value])),
        Result: result.value,
      };
      const isMoved = Number(owner.value) !== record.player || side.value !== record.side;
      const saved = await send<GameRecord>("PUT", `games/${index}/record`, {
        tags,
        comment: comment.value,
        ...(counted.checked !== record.counted && { counted: counted.checked }),
        ...(isMoved && { player: Number(owner.value), side: side.value }),
      });
      tell([
        saved.player === record.player
          ? "The game is saved."
          : `The game is moved to ${owner.selectedOptions[0].text}.`,
      ]);
      await refreshState();
      location.hash = link(`game/${saved.index}`, { player: saved.player });
    });

  const remove = () =>
    errand.run("Deleting…", async () => {
      await ask(`games/${index}`, { method: "DELETE" });
      const undo = () =>
        undoDeletion(index).then((done) => {
          tell([done]);
          location.hash = link("games", { player: record.player, back: index });
        }, tellFailure);
      tell(["The game is deleted."], button("Undo", undo));
      await refreshState();
      location.hash = link("games", { player: record.player });
    });

  return form(
    save,
    { class: "stack editing" },
    html(
      "div",
      { class: "title-row" },
      html("h1", {}, "Edit the game"),
      linkButton("Back to its review", link(`game/${index}`, { player: record.player })),
    ),
    html(
      "section",
      { class: "card stack" },
      html("h2", {}, "Whose it is"),
      html("div", { class: "filters" }, labelled("Person", owner), labelled("Their colour", side)),
      record.player !== NOBODY &&
        html(
          "label",
          {},
          counted,
          " It counts for the plan and the cards",
          record.casual && html("span", { class: "quiet" }, " (it was unrated, or against a computer)"),
        ),
    ),
    html(
      "section",
      { class: "card stack" },
      html("h2", {}, "Details"),
      sides.map(({ element }) => element),
      html(
        "div",
        { class: "filters" },
        labelled("Result", result),
        texts.map(([tag, field]) => labelled(TEXT_TAGS[tag], field)),
      ),
      labelled("Your note on the game", comment),
      html(
        "p",
        { class: "quiet" },
        "What you correct here stays, even if the game is added again. To mend a few moves or add the last ones, add the PGN again with the same names and date.",
      ),
    ),
    errand.element,
    html(
      "p",
      { class: "actions" },
      html("button", { type: "submit", class: "primary" }, "Save"),
      button("Delete the game", remove),
    ),
  );
}
