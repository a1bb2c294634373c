import { keepPlace, link, queryValue } from "../address";
import { button, download, filePicker, fill, html, labelled, linkButton, select } from "../dom";
import { drillPgn, tasteList } from "../study/exports";
import type { Progress } from "../study/progress";
import { inDrillOrder, type Selection } from "../study/selection";
import { causeOf, counted } from "../words";

/** The drill's order, and what goes in and out as files. `restart` begins the drill anew. */
export function drillTools({ exercises, path }: Selection, progress: Progress, rows: GameRow[], restart: () => void) {
  const message = html("p", { role: "status" });
  const orders = [
    ["", "Costly errors that most peers avoid"],
    ["ranker", "The most typical of your misses"],
  ];
  const order = select(orders, queryValue("order"), (value) => {
    keepPlace({ order: value });
    restart();
  });

  async function importFrom([file]: File[]) {
    try {
      const { entries, namesPlayer } = progress.parse(await file.text());
      const own = new Set(exercises.map(({ id }) => id));
      const isForeign = !namesPlayer && !entries.some(([id]) => own.has(id));
      if (
        isForeign &&
        !confirm("None of this file's positions is among these, so it may be another player's. Import it?")
      )
        return;
      progress.add(entries);
      fill(message, {}, `Imported ${counted(entries.length, "position")}.`);
      restart();
    } catch (error) {
      fill(message, {}, `That file was not imported: ${causeOf(error)}.`);
    }
  }

  const saveList = (taste: "liked" | "disliked") =>
    button(`Save ${taste}`, () => {
      if (tasteList(progress, taste)) download(`${taste}.epd`, tasteList(progress, taste));
      else fill(message, {}, `You have not ${taste} any position yet.`);
    });
  return html(
    "details",
    { class: "card tools" },
    html("summary", {}, "Order, worksheet and files"),
    exercises.some(({ rank }) => rank !== null) && labelled("First", order),
    html(
      "p",
      { class: "actions" },
      linkButton("Worksheet", link(`worksheet${path}`)),
      button("Save as PGN", () =>
        download("drill.pgn", drillPgn(inDrillOrder(exercises, order.value === "ranker"), rows)),
      ),
      saveList("liked"),
      saveList("disliked"),
    ),
    html(
      "p",
      { class: "actions" },
      button("Export progress", () => download("drill-progress.json", progress.text())),
      filePicker("Import progress", importFrom),
    ),
    message,
  );
}
