// The screens that have a board: it takes the window's height, and the rest stands beside it.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board, type BoardProps } from "../board/board";
import { soundOf } from "../board/sounds";
import { PiecePicture } from "../board/piece-sets";
import { placementOf, surplusOf } from "../model/position";
import { clockText } from "../model/score";
import { useAppearance } from "./hooks";

const SMALLEST = 50; // percent
/** Pixels of the wheel for one move. */
const NOTCH = 40;

interface StageProps extends BoardProps {
  /** Of White and of Black; each stands on its side of the board. */
  players?: ComponentChildren[];
  gauge?: ComponentChildren;
  onWheel?: (steps: number) => void;
  /** With any button, before whatever else it does. */
  onPress?: () => void;
  kind?: string;
  children: ComponentChildren;
}

export function Stage({ players, gauge, onWheel, onPress, kind = "plain", children, ...board }: StageProps) {
  const appearance = useAppearance();
  const { looks } = appearance;
  const { scene } = board;
  const dragged = useSignal<number | undefined>(undefined);
  const wheeled = useRef(0);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (!isFirst.current && scene.last && looks.value.sounds) soundOf(scene.last);
    isFirst.current = false;
  }, [placementOf(scene.pieces)]);

  function beginResizing(event: PointerEvent) {
    const handle = event.currentTarget as HTMLElement;
    const pixelsPerPercent = (handle.parentElement as HTMLElement).clientHeight / looks.value.size;
    const first = looks.value.size;
    handle.setPointerCapture(event.pointerId);
    handle.onpointermove = ({ clientX, clientY }) => {
      const pixels = (clientX - event.clientX + clientY - event.clientY) / 2;
      dragged.value = Math.min(Math.max(Math.round(first + pixels / pixelsPerPercent), SMALLEST), 100);
    };
    handle.onpointerup = () => {
      handle.onpointermove = null;
      appearance.change({ looks: { size: dragged.value ?? first } });
      dragged.value = undefined;
    };
  }

  function turnWheel(event: WheelEvent) {
    if (!onWheel || event.ctrlKey) return;
    event.preventDefault();
    wheeled.current += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : Math.sign(event.deltaY) * NOTCH;
    if (Math.abs(wheeled.current) < NOTCH) return;
    onWheel(Math.sign(wheeled.current));
    wheeled.current = 0;
  }

  const classes = ["stage", kind, players && "with-players", gauge && "with-gauge"].filter(Boolean).join(" ");
  return (
    <div class={classes} style={{ "--size": (dragged.value ?? looks.value.size) / 100 }}>
      <div class="board-column">
        {players?.[scene.flipped ? 0 : 1]}
        <div class="gauged" onWheel={turnWheel} onPointerDown={onPress}>
          {gauge}
          <Board {...board} />
          <div class="resizer" title="Drag to resize the board" onPointerDown={beginResizing} />
        </div>
        {players?.[scene.flipped ? 1 : 0]}
      </div>
      <div class="side">{children}</div>
    </div>
  );
}

interface PlayerBarProps {
  isWhite: boolean;
  name: string;
  remark?: ComponentChildren;
  clock?: number;
  isRunning?: boolean;
  /** For the material that they are ahead. */
  fen?: string;
}

function Surplus({ fen, isWhite }: { fen: string; isWhite: boolean }) {
  const { taken, points } = surplusOf(fen, isWhite);
  return (
    <span class="surplus">
      {taken.map((piece) => (
        <PiecePicture piece={piece} />
      ))}
      {points > 0 && `+${points}`}
    </span>
  );
}

export function PlayerBar({ isWhite, name, remark, clock, isRunning, fen }: PlayerBarProps) {
  return (
    <p class="player">
      <span
        class={isWhite ? "colour of-white" : "colour of-black"}
        role="img"
        aria-label={isWhite ? "White" : "Black"}
      />
      <strong>{name}</strong>
      <span class="quiet">{remark}</span>
      {fen && <Surplus fen={fen} isWhite={isWhite} />}
      {clock !== undefined && (
        <span class={`clock${isRunning ? " running" : ""}${clock < 20 ? " short" : ""}`} role="timer">
          {clockText(clock)}
        </span>
      )}
    </p>
  );
}
