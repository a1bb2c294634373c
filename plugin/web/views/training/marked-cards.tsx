import { Diagram } from "../../board/diagram";
import type { Marked } from "../../model/homework";
import { numbered, turnAfter } from "../../model/position";
import { sceneOf } from "../../model/scene";
import { durationText } from "../../model/score";

const RESULTS = { right: "✓ Right at once", found: "Found in the end", missed: "✗ Not found", open: "Not yet tried" };

export function MarkedCards({ marked }: { marked: Marked[] }) {
  return (
    <div class="tiles small-tiles">
      {marked.map(({ card, result, tried, hadHint, move, seconds }, at) => (
        <div key={card.id} class="card tile">
          <Diagram scene={sceneOf(card.fen, !turnAfter(card.fen).white)} />
          <strong class={result === "right" ? "right" : result === "missed" ? "wrong" : undefined}>
            {`No. ${at + 1}: ${hadHint ? "Found with a hint" : RESULTS[result]}`}
          </strong>
          <span>{numbered(card.fen, card.line)}</span>
          {move && <span>Played {move}, which is good too</span>}
          {tried.length > 0 && <span class="wrong">Tried {tried.join(", or ")}</span>}
          {result !== "open" && <span class="quiet">{durationText(seconds)}</span>}
        </div>
      ))}
    </div>
  );
}
