// What is said of the move that has just been played on the board.

import { Badge } from "../../board/badge";
import type { Analysis, ShownLine } from "../../model/analysis";
import type { EngineView } from "../../model/engine-view";
import { isError, type Mark } from "../../model/marks";
import { durationText, winPercent } from "../../model/score";
import type { MoveNode } from "../../model/tree";
import { chanceText } from "../../model/words";
import { polyline, Rule } from "../charts";
import { Button, Fault, Waiting } from "../controls";
import { Line, ScoreLabel } from "../notation";

const TITLES = { best: "Best line", trap: "The trap", refutation: "What it allows" };
const LOST = 19; // Win%, which is 400 centipawns
const OPINIONS: Partial<Record<Mark, string>> = {
  blunder: "is a blunder",
  mistake: "is a mistake",
  inaccuracy: "is an inaccuracy",
  miss: "misses something",
  hard: "is hard to find",
  only: "is the only move",
  best: "is the best move",
  book: "is a book move",
};

export const titleOf = (node: MoveNode) => `${node.turn.number} ${node.step?.san}`;

export function Heading({ mark, score, children }: { mark?: Mark; score?: Score | null; children: string }) {
  return (
    <h2 class={mark && `marked ${mark}`}>
      {mark && <Badge mark={mark} />}
      <span>{children}</span>
      <ScoreLabel score={score} />
    </h2>
  );
}

/** Its label is as coarse as the note's words, beneath which it stands. */
function MissCurve({ curve, miss, side }: { curve: number[]; miss: number; side: Side }) {
  const x = (rating: number) =>
    42 + 300 * Math.min(Math.max((rating - side.curve_from) / (side.curve_to - side.curve_from), 0), 1);
  const y = (chance: number) => 82 - 64 * chance;
  const share =
    miss >= 0.95
      ? "nearly all"
      : miss < 0.05
        ? "hardly any"
        : `${Math.min(Math.max(Math.round(10 * miss), 1), 9)} in 10`;
  const label = `${share} at ${side.rating}`;
  const own = x(side.rating);
  const ticks = [400, 800, 1200, 1600, 2000, 2400].filter(
    (rating) => rating >= side.curve_from && rating <= side.curve_to,
  );
  return (
    <figure class="curve">
      <figcaption>How many miss it, by rating</figcaption>
      <svg viewBox="0 0 360 102" role="img" aria-label={`Miss chance by rating: ${label}`}>
        <Rule y={y(0)} from={42} to={342} text="none" />
        <Rule y={y(1)} from={42} to={342} text="all" />
        {ticks.map((rating) => (
          <text x={x(rating)} y="98" text-anchor="middle">
            {rating}
          </text>
        ))}
        <path
          class="series"
          d={polyline(curve.map((chance, at) => [42 + (300 * at) / (curve.length - 1), y(chance)]))}
        />
        <circle class="point" cx={own} cy={y(miss)} r="4.5" />
        <text class="strong" x={own + (own > 230 ? -8 : 8)} y={y(miss) - 8} text-anchor={own > 230 ? "end" : "start"}>
          {label}
        </text>
      </svg>
    </figure>
  );
}

/** The lines of a note, to be played through. `before` is the score with the best move. */
function Lines({
  analysis,
  node,
  move,
  before,
}: {
  analysis: Analysis;
  node: MoveNode;
  move: ReviewedMove;
  before?: Score;
}) {
  const from = node.parent ?? node;
  const shown = analysis.shown.value;
  return (
    <>
      {move.shown?.map(({ kind, moves: steps }) => {
        const score = kind === "best" ? before : kind === "refutation" ? (move.eval ?? undefined) : undefined;
        const line: ShownLine = { title: TITLES[kind], from, steps, score, about: node };
        const count = shown?.title === line.title ? analysis.cursor.value.ply - from.ply : 0;
        return (
          <Line title={line.title} fen={from.fen} steps={steps} shown={count} go={(to) => analysis.show(line, to)} />
        );
      })}
    </>
  );
}

/** The note's first word is the heading's too. */
const noteOf = (move: ReviewedMove) => move.note?.replace(/^(Blunder|Mistake|Inaccuracy)\. /, "");

/** The review's words and lines for one of the game's moves. */
export function ReviewNote({ analysis, node }: { analysis: Analysis; node: MoveNode }) {
  const move = analysis.reviewOf(node);
  // A note that was corrected keeps its lines.
  if (!move || (node.hidesNote && !node.comment)) return null;
  return (
    <>
      {move.note && !node.hidesNote && <p class="note">{noteOf(move)}</p>}
      <Lines analysis={analysis} node={node} move={move} before={node.parent && analysis.scoreOf(node.parent)} />
    </>
  );
}

interface NoteProps {
  analysis: Analysis;
  engine?: EngineView;
  retry: (node: MoveNode) => void;
  /** Opens the user's own notes. */
  write: () => void;
}

function OfGameMove({ analysis, retry, write }: NoteProps) {
  const node = analysis.cursor.value;
  const move = analysis.reviewOf(node) as ReviewedMove;
  const [mark, side] = [analysis.markOf(node), analysis.sideOf(node)];
  const chance = move.likeliest?.find(({ uci }) => uci === move.uci)?.p;
  const hasCurve = move.only_move && move.note && !node.hidesNote;
  const facts = [
    mark === "book" &&
      analysis.review?.opening &&
      node.ply >= analysis.review.opening.ply &&
      `${analysis.review.opening.name}.`,
    !move.note && !mark && side?.marked && move.best_san && `The engine's first choice was ${move.best_san}.`,
    !move.note && chance !== undefined && `We expect ${chanceText(chance)} of peers to play ${move.san}.`,
    move.seconds != null &&
      !move.note?.includes(" second") &&
      `It took ${durationText(move.seconds)}${move.usual_seconds == null ? "" : `; the usual is ${durationText(move.usual_seconds)}`}.`,
  ].filter(Boolean);
  return (
    <>
      <Heading
        mark={mark}
        score={analysis.scoreOf(node)}
      >{`${titleOf(node)} ${(mark && OPINIONS[mark]) ?? ""}`}</Heading>
      <ReviewNote analysis={analysis} node={node} />
      {facts.length > 0 && <p class="quiet">{facts.join(" ")}</p>}
      {node.comment && <p class="own-note">{node.comment}</p>}
      {move.note && (
        <p class="actions">
          {isError(mark) && <Button onClick={() => retry(node)}>Try it again</Button>}
          {analysis.isEditable && !node.hidesNote && (
            <Button class="plain" onClick={() => [analysis.takeOverNote(), write()]}>
              Correct the note
            </Button>
          )}
          {analysis.isEditable && (
            <Button class="plain" onClick={() => analysis.hideNote(!node.hidesNote)}>
              {node.hidesNote ? "Show Blindspot's note" : "Hide it"}
            </Button>
          )}
        </p>
      )}
      {hasCurve && move.curve && side && <MissCurve curve={move.curve} miss={move.p_overlook ?? 0} side={side} />}
    </>
  );
}

function Verdict({ analysis, engine, node }: { analysis: Analysis; engine: EngineView; node: MoveNode }) {
  const tried = engine.verdictOn(node);
  if (!tried)
    return (
      <>
        <Heading>{titleOf(node)}</Heading>
        {engine.judging.isOpen.value && <Waiting>Judging the move…</Waiting>}
        <Fault text={engine.judging.fault.value} retry={() => engine.look()} />
      </>
    );
  const mark = engine.markOf(node);
  const forWhite = winPercent(tried.lines[0].eval);
  const isLost = (node.turn.white ? forWhite : 100 - forWhite) < LOST;
  const opinion = mark ? OPINIONS[mark] : isLost ? "changes little in a lost position" : "is a good move";
  return (
    <>
      <Heading mark={mark} score={tried.eval}>{`${titleOf(node)} ${opinion}`}</Heading>
      {tried.note && <p class="note">{noteOf(tried)}</p>}
      <Lines analysis={analysis} node={node} move={tried} before={tried.lines[0].eval} />
    </>
  );
}

function OfOwnMove({ analysis, engine }: NoteProps) {
  const node = analysis.cursor.value;
  const isEditable = analysis.isEditable && node.origin === "own";
  return (
    <>
      {engine ? <Verdict analysis={analysis} engine={engine} node={node} /> : <Heading>{titleOf(node)}</Heading>}
      {node.comment && <p class="own-note">{node.comment}</p>}
      <p class="actions">
        {analysis.review && <Button onClick={() => analysis.leaveLine()}>Back to the game</Button>}
        {isEditable && node.promotable && (
          <Button class="plain" onClick={() => analysis.promote()}>
            Promote
          </Button>
        )}
        {isEditable && (
          <Button class="plain" onClick={() => analysis.remove()}>
            Delete from here
          </Button>
        )}
      </p>
    </>
  );
}

function OfShownLine({ analysis, engine, line }: NoteProps & { line: ShownLine }) {
  const node = analysis.cursor.value;
  const tried = engine?.verdictOn(line.about);
  return (
    <>
      <Heading
        score={engine ? engine.score.value : analysis.scoreOf(node)}
      >{`${line.title}: ${titleOf(node)}`}</Heading>
      <p class="caption">From the note on {titleOf(line.about)}</p>
      {tried && <p class="note">{noteOf(tried)}</p>}
      {tried && <Lines analysis={analysis} node={line.about} move={tried} before={tried.lines[0].eval} />}
      <ReviewNote analysis={analysis} node={line.about} />
      <p class="actions">
        <Button onClick={() => analysis.leaveLine()}>
          {line.about.origin === "game" ? "Back to the game" : "Back to your move"}
        </Button>
        {analysis.isEditable && (
          <Button class="plain" onClick={() => analysis.keepShownLine()}>
            Keep this line
          </Button>
        )}
      </p>
    </>
  );
}

/** `engine` is absent while it is off. */
export function NotePanel(props: NoteProps) {
  const { analysis } = props;
  const [node, line] = [analysis.cursor.value, analysis.shown.value];
  void analysis.version.value;
  if (line && node !== line.about) return <OfShownLine {...props} line={line} />;
  return node.origin === "game" ? <OfGameMove {...props} /> : <OfOwnMove {...props} />;
}
