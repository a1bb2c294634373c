import type { Signal } from "@preact/signals";
import { drillPgn, tasteList } from "../../model/exports";
import type { Progress } from "../../model/progress";
import { inDrillOrder, type Selection } from "../../model/selection";
import { causeOf, counted } from "../../model/words";
import { keepPlace, link, queryValue } from "../address";
import { Button, download, Field, FilePicker, LinkButton, Select } from "../controls";

const ORDERS = [
  ["", "Costly errors that most peers avoid"],
  ["ranker", "The most typical of your misses"],
];

interface ToolsProps {
  selection: Selection;
  progress: Progress;
  rows: GameRow[];
  /** Begins the drill anew. */
  restart: () => void;
  /** It outlives that. */
  message: Signal<string>;
}

/** The drill's order, and what goes in and out as files. */
export function DrillTools({ selection: { cards: exercises, path }, progress, rows, restart, message }: ToolsProps) {
  async function importFrom([file]: File[]) {
    try {
      const read = progress.parse(await file.text());
      const ids = new Set([...Object.keys(read.positions), ...read.log.map(({ card }) => card).filter(Boolean)]);
      const isForeign = !read.player && !exercises.some(({ id }) => ids.has(id));
      if (
        isForeign &&
        !confirm("None of this file's positions is among these, so it may be another player's. Import it?")
      )
        return;
      const before = progress.text();
      await progress.import(read);
      message.value =
        progress.text() === before ? "That file has nothing new." : `Imported ${counted(ids.size, "position")}.`;
      restart();
    } catch (error) {
      message.value = `That file was not imported: ${causeOf(error)}.`;
    }
  }

  function saveList(taste: "liked" | "disliked") {
    if (tasteList(progress, taste)) download(`${taste}.epd`, tasteList(progress, taste));
    else message.value = `You have not ${taste} any position yet.`;
  }

  return (
    <details class="card tools" open={message.value !== "" || undefined}>
      <summary>Order, worksheet and files</summary>
      {exercises.some(({ rank }) => rank !== null) && (
        <Field label="New cards first">
          <Select
            options={ORDERS}
            chosen={queryValue("order")}
            onChange={(order) => [keepPlace({ order }), restart()]}
          />
        </Field>
      )}
      <p class="actions">
        <LinkButton href={link(`worksheet${path}`)}>Worksheet</LinkButton>
        <Button
          onClick={() =>
            download("drill.pgn", drillPgn(inDrillOrder(exercises, queryValue("order") === "ranker"), rows))
          }
        >
          Save as PGN
        </Button>
        <Button onClick={() => saveList("liked")}>Save liked</Button>
        <Button onClick={() => saveList("disliked")}>Save disliked</Button>
        <Button onClick={() => download("drill-progress.json", progress.text())}>Export progress</Button>
        <FilePicker take={importFrom}>Import progress</FilePicker>
      </p>
      <p role="status">{message.value}</p>
    </details>
  );
}
