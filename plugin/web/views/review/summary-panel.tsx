import { Badge } from "../../board/badge";
import type { Analysis } from "../../model/analysis";
import { type Mark, MARKS, REVIEW_MARKS } from "../../model/marks";
import { Table } from "../controls";

const PHASES = ["Opening", "Middlegame", "Endgame"];

function Count({ analysis, isWhite, mark }: { analysis: Analysis; isWhite: boolean; mark: Mark }) {
  const count = analysis.mainLine.filter(
    (node) => node.turn.white === isWhite && analysis.markOf(node) === mark,
  ).length;
  if (count === 0) return <td class="quiet">0</td>;
  const label = `${MARKS[mark].name}, ${isWhite ? "White" : "Black"}: ${count}. Go to the next`;
  return (
    <td>
      <button
        type="button"
        class={`move marked ${mark}`}
        aria-label={label}
        onClick={() => analysis.jumpToMark(isWhite, mark)}
      >
        {count}
      </button>
    </td>
  );
}

/** Each side's accuracy, and its count of each mark. */
export function SummaryPanel({ analysis, review }: { analysis: Analysis; review: Review }) {
  const { sides, played_like: like } = review;
  const figures = (name: string, values: (number | null)[], unit: string, kind?: string) =>
    values.some((value) => value !== null) && (
      <tr class={kind}>
        <th scope="row">{name}</th>
        {values.map((value) => (
          <td>{value === null ? "–" : value + unit}</td>
        ))}
      </tr>
    );
  return (
    <Table kind="summary" headings={[<span class="unseen">Figure</span>, "White", "Black"]}>
      {figures(
        "Accuracy",
        sides.map(({ accuracy }) => accuracy),
        "%",
        "main",
      )}
      {PHASES.map((phase, at) =>
        figures(
          phase,
          sides.map(({ phases }) => phases[at]),
          "%",
          "phase",
        ),
      )}
      {figures("Played like", [like.white, like.black], "")}
      {[...REVIEW_MARKS].reverse().map((mark) => (
        <tr>
          <th scope="row">
            <Badge mark={mark} />
            {MARKS[mark].name}
          </th>
          {sides.map(({ marked }, at) =>
            marked ? <Count analysis={analysis} isWhite={at === 0} mark={mark} /> : <td>–</td>,
          )}
        </tr>
      ))}
    </Table>
  );
}
