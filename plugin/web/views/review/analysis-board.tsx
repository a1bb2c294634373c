// The one board for a game's review and for analysis.

import { useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place, Study } from "../../api/source";
import type { Analysis } from "../../model/analysis";
import { EngineView, errorArrows } from "../../model/engine-view";
import { Guide, type Judge, type Moment, momentAt, momentsOf } from "../../model/guide";
import { landingSquare, piecesOf, START, turnAfter } from "../../model/position";
import { arrowOf, drawnArrow, type Scene, sceneOf } from "../../model/scene";
import type { MoveNode } from "../../model/tree";
import { link } from "../address";
import { Button } from "../controls";
import { useAppearance, useKeys, useModel } from "../hooks";
import { IconButton } from "../icons";
import { TypingForm } from "../notation";
import { PlayerBar, Stage } from "../stage";
import { EnginePanel, Gauge } from "./engine-panel";
import { Graphs } from "./graphs";
import { GuidePanel } from "./guide-panel";
import { KeyList } from "./key-list";
import { MoveList } from "./move-list";
import { NotePanel } from "./note-panel";
import { OwnNotesPanel } from "./own-notes-panel";
import { PeoplePanel } from "./people-panel";
import { SummaryPanel } from "./summary-panel";

/** Milliseconds for which a position must stay on the board before the engine is asked, for keys that are held. */
const SETTLING = 40;
const OPENING = 150;

type Tab = "Summary" | "Peers" | "My notes";

function sceneAt(analysis: Analysis, engine: EngineView | undefined): Scene {
  const node = analysis.cursor.value;
  const mark = analysis.badgeOf(node) ?? (analysis.shown.value ? undefined : engine?.markOf(node));
  const square = node.parent && node.step && landingSquare(piecesOf(node.parent.fen), node.step.uci);
  const judged = analysis.markOf(node) ? analysis.reviewOf(node) : engine?.verdictOn(node);
  return {
    ...sceneOf(node.fen, analysis.flipped.value, node.step),
    badge: mark && square && node.step?.san !== "--" ? { mark, square } : undefined,
    arrows: [
      ...node.drawings.map(drawnArrow),
      ...(engine?.showsThreat.value ? [] : errorArrows(node, judged)),
      ...(engine?.arrows.value ?? []),
    ],
  };
}

function secretScene(analysis: Analysis, guide: Guide): Scene {
  const node = analysis.cursor.value;
  const asked = guide.moment.value?.node;
  const isAsking = guide.stage.value === "asking";
  return {
    ...sceneOf(node.fen, analysis.flipped.value, node.step),
    arrows: isAsking && asked?.step ? [arrowOf(node.fen, asked.step.uci, "played")] : [],
    selected: isAsking && guide.hasHint.value ? analysis.reviewOf(asked)?.best?.slice(0, 2) : undefined,
  };
}

function playerBars(analysis: Analysis, sides: Side[]) {
  const toMove = turnAfter(analysis.cursor.value.fen).white;
  return sides.map(({ name, rating, assumed, judged, accuracy }, at) => (
    <PlayerBar
      isWhite={at === 0}
      name={name}
      remark={[assumed ? judged && `${rating} is assumed` : rating, accuracy !== null && `accuracy ${accuracy}%`]
        .filter(Boolean)
        .join(" · ")}
      fen={analysis.cursor.value.fen}
      clock={analysis.clockOf(at === 0)}
      isRunning={toMove === (at === 0)}
    />
  ));
}

function Controls({
  analysis,
  isLocked,
  onMove,
  legal,
}: {
  analysis: Analysis;
  isLocked: boolean;
  onMove: (move: Step) => void;
  legal: Step[];
}) {
  const hasKeys = analysis.review?.moves.some(({ key }) => key);
  return (
    <div class="controls">
      <div class="steps">
        <IconButton
          icon="first"
          label="First position"
          shortcut="Home"
          disabled={isLocked}
          onClick={() => analysis.goTo(0)}
        />
        <IconButton
          icon="back"
          label="Back"
          shortcut="left arrow"
          disabled={isLocked}
          onClick={() => analysis.back()}
        />
        <IconButton
          icon="forward"
          label="Forward"
          shortcut="right arrow"
          disabled={isLocked}
          onClick={() => analysis.forward()}
        />
        <IconButton
          icon="last"
          label="Last position"
          shortcut="End"
          disabled={isLocked}
          onClick={() => analysis.goTo(Infinity)}
        />
      </div>
      <TypingForm legal={legal} onMove={onMove} />
      {hasKeys && (
        <Button
          aria-label="Next key moment"
          title="Next key moment (N; P goes back)"
          disabled={isLocked}
          onClick={() => analysis.jumpToKey(1)}
        >
          Key move ›
        </Button>
      )}
    </div>
  );
}

interface AnalysisBoardProps {
  analysis: Analysis;
  study: Study;
  heading: ComponentChildren;
  /** Buttons beside the heading. */
  tools?: ComponentChildren;
  /** What stands beside the first position of an analysis. */
  introduction?: ComponentChildren;
  judge?: Judge;
  rating?: Partial<Place>;
}

export function AnalysisBoard({ analysis, study, heading, tools, introduction, judge, rating }: AnalysisBoardProps) {
  const { review } = analysis;
  const { library } = study;
  const appearance = useAppearance();
  const engine = useModel(() => library && new EngineView(analysis, library.engine, rating));
  const guided = useSignal<{ guide: Guide; isWhole: boolean } | undefined>(undefined);
  const tabs = [review && "Summary", library && "Peers", analysis.isEditable && "My notes"].filter(Boolean) as Tab[];
  const tab = useSignal(tabs[0]);
  const commentField = useRef<HTMLTextAreaElement>(null);
  const talk = useRef<HTMLDivElement>(null);
  const keyList = useRef<HTMLDialogElement>(null);
  const node = analysis.cursor.value;
  void analysis.version.value;

  const guide = guided.value?.guide;
  const isSecret = guide?.keepsSecret.value ?? false;
  const isEngineOn = appearance.looks.value.lines && !isSecret;
  const liveEngine = isEngineOn ? engine : undefined;
  useLayoutEffect(() => {
    const timer = setTimeout(() => liveEngine?.look(), SETTLING);
    return () => [clearTimeout(timer), engine?.stop()];
  }, [node, isEngineOn, analysis.shown.value]);
  useLayoutEffect(() => () => guide?.judging.cancel(), [guide]);
  useLayoutEffect(() => {
    const catchUp = () => guide || analysis.catchUp();
    window.addEventListener("focus", catchUp);
    return () => window.removeEventListener("focus", catchUp);
  }, [guide]);
  useSignalEffect(() => {
    // A new note is read from its top, unless the user is at work further down.
    const hasNote = analysis.reviewOf(analysis.cursor.value)?.note;
    if (hasNote || tab.peek() === "Summary")
      [talk.current, talk.current?.parentElement].forEach((pane) => pane?.scrollTo(0, 0));
  });

  function begin(moments: Moment[], isWhole: boolean) {
    if (judge) guided.value = { guide: new Guide(analysis, moments, judge), isWhole };
  }
  function closeGuide() {
    analysis.goTo(guide?.moment.value?.node.ply ?? 0);
    guided.value = undefined;
  }
  function open(name: Tab) {
    tab.value = name;
    // Once it has its content, which may have to be asked for.
    setTimeout(
      () => talk.current?.querySelector(".tabs")?.scrollIntoView({ block: "nearest", behavior: "smooth" }),
      OPENING,
    );
  }
  function write() {
    open("My notes");
    setTimeout(() => commentField.current?.focus());
  }
  const retry = (asked: MoveNode) => begin([momentAt(analysis, asked)], false);
  const flip = () => (analysis.flipped.value = !analysis.flipped.value);
  const onMove = (move: Step) => (guide && isSecret ? guide.answer(move) : analysis.play(move));
  const legal = isSecret && guide?.stage.value !== "asking" ? [] : analysis.legal.value;
  const canEdit = analysis.isEditable && !isSecret;
  useKeys({
    "?": () => keyList.current?.showModal(),
    f: flip,
    Escape: guide ? closeGuide : () => analysis.leaveLine(),
  });
  useKeys(
    isSecret
      ? {}
      : {
          ArrowLeft: () => analysis.back(),
          ArrowRight: () => analysis.forward(),
          ArrowUp: () => analysis.switchBranch(-1),
          ArrowDown: () => analysis.switchBranch(1),
          Home: () => analysis.goTo(0),
          End: () => analysis.goTo(Infinity),
          p: review && (() => analysis.jumpToKey(-1)),
          n: review && (() => analysis.jumpToKey(1)),
          g: review && (() => begin(momentsOf(analysis), true)),
          l: engine && (() => appearance.change({ looks: { lines: !isEngineOn } })),
          x: liveEngine && (() => liveEngine.toggleThreat()),
          c: canEdit && write,
          Delete: canEdit && (() => analysis.remove()),
          "ctrl+z": canEdit && (() => analysis.undo()),
        },
  );

  const sides = review?.sides;
  const hasOwnSide = sides && sides[0].judged !== sides[1].judged;
  const playsWhite = hasOwnSide ? sides[0].judged : turnAfter(node.fen).white;
  const playLink = link("play", { fen: node.fen === START ? "" : node.fen, side: playsWhite ? "white" : "black" });
  const score = isSecret ? undefined : liveEngine ? liveEngine.score.value : analysis.scoreOf(node);
  return (
    <Stage
      kind="analysing"
      scene={guide && isSecret ? secretScene(analysis, guide) : sceneAt(analysis, liveEngine)}
      legal={legal}
      onMove={onMove}
      onPress={() => guide?.stage.value === "wrong" && guide.askAgain()}
      onDraw={isSecret ? undefined : (drawing) => analysis.draw(drawing)}
      onWheel={isSecret ? undefined : (by) => (by > 0 ? analysis.forward() : analysis.back())}
      players={sides && playerBars(analysis, sides)}
      gauge={<Gauge score={score} flipped={analysis.flipped.value} />}
    >
      <div class="panels">
        <div class="heading">
          <div>{heading}</div>
          {analysis.isEditable && (
            <IconButton
              icon="undo"
              label="Undo"
              shortcut="Ctrl+Z"
              disabled={!canEdit || !analysis.canUndo.value}
              onClick={() => analysis.undo()}
            />
          )}
          <IconButton icon="flip" label="Flip" shortcut="F" onClick={flip} />
          {library && analysis.legal.value.length > 0 && (
            <IconButton icon="play" label="Play from here" href={playLink} />
          )}
          {tools}
        </div>
        {engine && !isSecret && <EnginePanel analysis={analysis} engine={engine} />}
        <div ref={talk} class="talk">
          {guided.value ? (
            <GuidePanel analysis={analysis} {...guided.value} close={closeGuide} />
          ) : (
            <section class="card moment-panel" aria-live="polite">
              {node.parent ? (
                <NotePanel analysis={analysis} engine={liveEngine} retry={retry} write={write} />
              ) : review ? (
                <>
                  <Button
                    class="primary wide"
                    title="Guided review (G)"
                    onClick={() => begin(momentsOf(analysis), true)}
                  >
                    Start the guided review
                  </Button>
                  <h2>The story of the game</h2>
                  <p class="note">{review.story.text}</p>
                  {introduction}
                </>
              ) : (
                introduction
              )}
            </section>
          )}
          {!isSecret && (
            <section class="card tabs">
              <div class="tab-list" role="group" aria-label="Panels">
                {tabs.map((name) => (
                  <button type="button" aria-pressed={name === tab.value} onClick={() => open(name)}>
                    {name}
                  </button>
                ))}
              </div>
              {tab.value === "Summary" && review && <SummaryPanel analysis={analysis} review={review} />}
              {tab.value === "Peers" && engine && library && (
                <PeoplePanel analysis={analysis} engine={engine} library={library} player={study.player} />
              )}
              {tab.value === "My notes" && <OwnNotesPanel analysis={analysis} field={commentField} />}
            </section>
          )}
        </div>
        {review && !isSecret && <Graphs analysis={analysis} review={review} />}
      </div>
      <KeyList dialog={keyList} />
      <MoveList
        analysis={analysis}
        write={canEdit ? write : undefined}
        upTo={isSecret ? (guide?.moment.value?.node.ply ?? 1) - 1 : undefined}
      />
      <Controls analysis={analysis} isLocked={isSecret} onMove={onMove} legal={legal} />
    </Stage>
  );
}
