import type { Analysis } from "../../model/analysis";
import type { Guide, Moment } from "../../model/guide";
import { isError, MARKS } from "../../model/marks";
import { winPercent } from "../../model/score";
import type { MoveNode } from "../../model/tree";
import { link } from "../address";
import { Button, Fault, LinkButton, Waiting } from "../controls";
import { useFocus } from "../hooks";
import { Heading, ReviewNote, titleOf } from "./note-panel";

/** With the best move. It says nothing near the borders, where the note might use another word. */
function standingText(analysis: Analysis, node: MoveNode) {
  const score = analysis.scoreOf(node.parent ?? node);
  if (!score) return "";
  const own = node.turn.white ? winPercent(score) : 100 - winPercent(score);
  if (Math.abs(own - 50) < 6) return "The game is about level.";
  return own > 68 ? `${node.turn.side} can be on top.` : own < 32 ? `${node.turn.side} is under pressure.` : "";
}

function questionText(analysis: Analysis, { node, kind }: Moment) {
  const isUser = analysis.sideOf(node)?.judged && !analysis.sideOf(node.parent ?? node)?.judged;
  const mover = isUser ? "You" : node.turn.side;
  if (kind === "error" || !node.parent) return `${mover} played ${node.step?.san}. Find a better move.`;
  const error = MARKS[analysis.markOf(node.parent) ?? "mistake"].name.toLowerCase();
  return `${titleOf(node.parent)} was a ${error}. ${mover} played ${node.step?.san}, and let it go. How could it be punished?`;
}

function Asking({ analysis, guide, moment }: { analysis: Analysis; guide: Guide; moment: Moment }) {
  const [stage, tried] = [guide.stage.value, guide.tried.value];
  const again = useFocus<HTMLButtonElement>([stage]);
  const tell = <Button onClick={() => guide.tell()}>Show me</Button>;
  if (stage === "judging")
    return (
      <>
        <Heading>{tried?.move.san ?? ""}</Heading>
        {guide.judging.isOpen.value && <Waiting>Judging the move…</Waiting>}
        <Fault text={guide.judging.fault.value} retry={() => guide.askAgain()} />
      </>
    );
  if (stage === "wrong")
    return (
      <>
        <h2 class="wrong">✗ Not {tried?.move.san}</h2>
        <p class="note">{tried?.reason}</p>
        <p class="actions">
          <button ref={again} type="button" class="primary" onClick={() => guide.askAgain()}>
            Try another move
          </button>
          {!guide.hasHint.value && <Button onClick={() => [guide.hint(), guide.askAgain()]}>Hint</Button>}
          {tell}
        </p>
      </>
    );
  return (
    <>
      <h2>{moment.kind === "gift" ? "A gift" : `${moment.node.turn.side} to play`}</h2>
      <p class="note">
        {standingText(analysis, moment.node)} {questionText(analysis, moment)}
      </p>
      <p class="actions">
        {!guide.hasHint.value && <Button onClick={() => guide.hint()}>Hint</Button>}
        {tell}
      </p>
    </>
  );
}

function Telling({ analysis, guide, moment: { node, kind } }: { analysis: Analysis; guide: Guide; moment: Moment }) {
  const found = guide.stage.value === "solved" && guide.tried.value?.move.san;
  const mark = analysis.markOf(node);
  const subject = kind === "punished" && node.parent ? node.parent : node;
  return (
    <>
      {found ? (
        <h2 class="right">
          ✓ {found} is {found === analysis.reviewOf(node)?.best_san ? "the best move" : "a good move"}
        </h2>
      ) : (
        <Heading mark={mark} score={analysis.scoreOf(node)}>
          {`${titleOf(node)}: ${isError(mark) ? "what you played" : kind === "find" ? "well found" : "well punished"}`}
        </Heading>
      )}
      {(found || subject !== node) && (
        <p class="caption">
          {found ? "In the game" : "Their blunder"}: {titleOf(subject)}
        </p>
      )}
      <ReviewNote analysis={analysis} node={subject} />
    </>
  );
}

export function GuidePanel({
  analysis,
  guide,
  isWhole,
  close,
}: {
  analysis: Analysis;
  guide: Guide;
  isWhole: boolean;
  close: () => void;
}) {
  const moment = guide.moment.value;
  const isLast = guide.at.value === guide.moments.length - 1;
  const next = useFocus<HTMLButtonElement>([guide.at.value, guide.keepsSecret.value], true);
  return (
    <section class="card moment-panel guide" aria-live="polite">
      <div class="title-row">
        <span class="caption">
          {!isWhole
            ? "Try it again"
            : moment
              ? `Moment ${guide.at.value + 1} of ${guide.moments.length}`
              : "The guided review"}
        </span>
        <Button class="plain" onClick={close}>
          {isWhole ? "Leave it" : "Back to the game"}
        </Button>
        {moment && !guide.keepsSecret.value && isWhole && (
          <button ref={next} type="button" class="primary" onClick={() => guide.open(guide.at.value + 1)}>
            {isLast ? "Sum it up" : "Next moment"}
          </button>
        )}
      </div>
      {moment && guide.keepsSecret.value && <Asking analysis={analysis} guide={guide} moment={moment} />}
      {moment && !guide.keepsSecret.value && <Telling analysis={analysis} guide={guide} moment={moment} />}

      {!moment && (
        <>
          <h2>The story of the game</h2>
          <p class="note">{analysis.review?.story.text}</p>
          <p>
            {guide.questions.length > 0
              ? `You solved ${guide.solved.size} of ${guide.questions.length} at the first try.`
              : "There was no error to ask about."}
          </p>
          <p class="actions">
            <button ref={next} type="button" class="primary" onClick={close}>
              Done
            </button>
            <LinkButton href={link("drill")}>Train your mistakes</LinkButton>
          </p>
        </>
      )}
    </section>
  );
}
