// The board of the screens on openings, and the lines that lead onto it.

import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { OpeningWalk, startsWith } from "../../model/openings";
import { fenAfterAll, START } from "../../model/position";
import { type Arrow, sceneOf } from "../../model/scene";
import { keepPlace, queryWords } from "../address";
import { useKeys, useModel } from "../hooks";
import { IconButton } from "../icons";
import { Line, TypingForm } from "../notation";
import { Stage } from "../stage";

export const COLOURS: [Colour, string][] = [
  ["white", "White"],
  ["black", "Black"],
];

/** It begins at the address's moves, and keeps the address at its place. */
export function useWalk() {
  const walk = useModel(() => new OpeningWalk(queryWords("moves")));
  useSignalEffect(() => keepPlace({ moves: walk.moves.value }));
  return walk;
}

interface WalkProps {
  walk: OpeningWalk;
  /** At the bottom of the board. */
  side: Colour;
  arrows: Arrow[];
  /** Where a step forward goes at the end of the line. */
  usual?: Step;
  heading: ComponentChildren;
  /** The children share the height, and each scrolls on its own. */
  isSplit?: boolean;
  children: ComponentChildren;
}

export function WalkStage({ walk, side, arrows, usual, heading, isSplit, children }: WalkProps) {
  const [back, forward] = [() => walk.go(walk.ply.value - 1), () => walk.forward(usual)];
  const onMove = (step: Step) => walk.play(step);
  useKeys({ ArrowLeft: back, ArrowRight: forward, Home: () => walk.go(0), End: () => walk.go(Infinity) });
  return (
    <Stage
      kind={`plain openings${isSplit ? " halved" : ""}`}
      scene={{ ...sceneOf(walk.fen.value, side === "black", walk.steps.value.at(-1)), arrows }}
      legal={walk.legal.value}
      onMove={onMove}
      onWheel={(by) => (by > 0 ? forward() : back())}
    >
      {heading}
      <div class="controls">
        <div class="steps">
          <IconButton icon="first" label="First position" onClick={() => walk.go(0)} />
          <IconButton icon="back" label="Back" onClick={back} />
          <IconButton icon="forward" label="Forward" onClick={forward} />
        </div>
        <TypingForm legal={walk.legal.value} onMove={onMove} />
      </div>
      {children}
    </Stage>
  );
}

interface LineProps {
  walk: OpeningWalk;
  line: Step[];
  /** The plies that are written. */
  from?: number;
  to?: number;
  title?: string;
}

/** Each move puts its position on the board, from where the whole line can be stepped through. */
export function WalkLine({ walk, line, from = 0, to = line.length, title }: LineProps) {
  const isShown = startsWith(line, walk.line.value) && walk.line.value.length === line.length;
  return (
    <Line
      title={title}
      fen={fenAfterAll(START, line.slice(0, from))}
      steps={line.slice(from, to)}
      shown={isShown ? walk.ply.value - from : undefined}
      go={(steps) => walk.show(line, from + steps)}
    />
  );
}

/** A finding that opens on the board. */
export function Finding(props: { label: string; name?: string | null; show: () => void; children: ComponentChildren }) {
  return (
    <li>
      <button type="button" class="move" onClick={props.show}>
        {props.label || "The first position"}
      </button>{" "}
      {props.name && <span class="quiet">{props.name}</span>}
      <div>{props.children}</div>
    </li>
  );
}
