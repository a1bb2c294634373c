import type { Ref } from "preact";
import { type Analysis, POSITION_SIGNS } from "../../model/analysis";
import { MARKS, OWN_MARKS } from "../../model/marks";
import { Button } from "../controls";
import { titleOf } from "./note-panel";

export function OwnNotesPanel({ analysis, field }: { analysis: Analysis; field: Ref<HTMLTextAreaElement> }) {
  const node = analysis.cursor.value;
  void analysis.version.value;
  const sign = (value: string, printed: string, name: string) => (
    <button
      type="button"
      title={name}
      aria-label={name}
      aria-pressed={node.signs.includes(value)}
      onClick={() => analysis.toggleSign(value)}
    >
      {printed}
    </button>
  );
  const label = node.parent ? `Your comment on ${titleOf(node)}` : "Your comment before the first move";
  return (
    <div class="own-notes">
      <textarea
        ref={field}
        rows={3}
        aria-label={label}
        placeholder={label}
        value={node.comment}
        onInput={(event) => analysis.comment(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
      {node.parent && (
        <div class="signs" role="group" aria-label="Signs">
          {OWN_MARKS.map((mark) => sign(MARKS[mark].sign, MARKS[mark].sign, MARKS[mark].name))}
          {[...POSITION_SIGNS].map(([value, [printed, name]]) => sign(value, printed, name))}
        </div>
      )}
      <p class="quiet">
        Drag with the right button to draw, with Shift or Alt for other colours. All is saved as you go.{" "}
        {node.drawings.length > 0 && (
          <Button class="plain" onClick={() => analysis.clearDrawings()}>
            Clear the drawings
          </Button>
        )}
      </p>
    </div>
  );
}
