import { useSignal } from "@preact/signals";
import { Chessboard, type InputEvent } from "cm-chessboard/src/Chessboard.js";
import { useLayoutEffect, useRef } from "preact/hooks";
import { castlingRook, landingSquare, PIECE_NAMES, placementOf } from "../model/position";
import { drawnArrow, type Scene } from "../model/scene";
import { capitalised } from "../model/words";
import { OverPieces, pieceText, positionText, squaresInView, UnderPieces } from "./diagram";
import { PiecePicture } from "./piece-sets";

const ARROW_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const FIRST_CELL = 52; // the king's pawn
const ANIMATION = 160; // milliseconds

export interface BoardProps {
  scene: Scene;
  legal?: Step[];
  onMove?: (move: Step) => void;
  /** By a drag with the right button. It is as in PGN: Rd5, Ge2e4. */
  onDraw?: (drawing: string) => void;
  /** Takes the place of moving. */
  onTouch?: (square: string) => void;
}

/** It stands on the pawn's file. `place` is that of its square, in view. */
function Promotion({ moves, place, choose }: { moves: Step[]; place: number; choose: (move?: Step) => void }) {
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // After the pointer's own events, which would take the focus back.
    setTimeout(() => group.current?.querySelector("button")?.focus({ preventScroll: true }));
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      choose();
    };
    document.addEventListener("keydown", onKey, true);
    return () => document.removeEventListener("keydown", onKey, true);
  }, []);
  return (
    <div
      ref={group}
      class={place < 8 ? "promotion" : "promotion from-below"}
      style={{ "--file": place % 8 }}
      role="group"
      aria-label="Promote to"
      onPointerDown={(event) => event.target === group.current && choose()}
    >
      {[..."qnrb"]
        .flatMap((role) => moves.filter(({ uci }) => uci[4] === role))
        .map((move) => (
          <button type="button" aria-label={capitalised(PIECE_NAMES[move.uci[4]])} onClick={() => choose(move)}>
            <PiecePicture piece={move.uci[3] === "8" ? move.uci[4].toUpperCase() : move.uci[4]} />
          </button>
        ))}
    </div>
  );
}

/** For the keyboard and for screen readers. The pointer goes through it, unless it is `solid`. */
function Cells({ scene, solid, touch }: { scene: Scene; solid: boolean; touch: (square: string) => void }) {
  const focused = useSignal(FIRST_CELL);
  function onKeyDown(event: KeyboardEvent) {
    if (!(event.key in ARROW_KEYS)) return;
    event.preventDefault();
    const cells = (event.currentTarget as HTMLElement).children;
    const next = [...cells].indexOf(event.target as Element) + ARROW_KEYS[event.key];
    if (next in cells) (cells[(focused.value = next)] as HTMLElement).focus();
  }
  return (
    <div class={solid ? "cells solid" : "cells"} role="group" aria-label="Board" onKeyDown={onKeyDown}>
      {squaresInView(scene.flipped).map((square, place) => {
        const piece = scene.pieces.get(square);
        const label = piece ? `${square}, ${pieceText(piece)}` : square;
        return (
          <button
            type="button"
            aria-label={label}
            tabIndex={place === focused.value ? 0 : -1}
            onClick={() => touch(square)}
          />
        );
      })}
    </div>
  );
}

/** Pieces are dragged, clicked, or moved by keyboard. It knows no rules: it is told the legal moves. */
export function Board({ scene, legal = [], onMove, onDraw, onTouch }: BoardProps) {
  const surface = useRef<HTMLDivElement>(null);
  const library = useRef<Chessboard>();
  const selected = useSignal("");
  const promotions = useSignal<Step[]>([]);
  const drawing = useSignal("");
  /** Until then a change of position is shown at once: it was made by hand, or the last is still on its way. */
  const stillUntil = useRef(0);
  const { pieces, flipped } = scene;
  const placement = placementOf(pieces);
  const movesFrom = (square: string) => legal.filter(({ uci }) => uci.slice(0, 2) === square);

  function select(square: string) {
    selected.value = movesFrom(square).length > 0 ? square : "";
    return selected.value !== "";
  }

  function play(chosen?: Step) {
    promotions.value = [];
    selected.value = "";
    if (!chosen) return;
    stillUntil.current = performance.now() + ANIMATION;
    onMove?.(chosen);
  }

  /** False if there is no such move. The king castles by going to its square, or to its rook. */
  function move(from: string, to: string) {
    const castles = ({ uci }: Step) =>
      from !== to && [landingSquare(pieces, uci), castlingRook(pieces, uci)].includes(to);
    const exact = movesFrom(from).filter(({ uci }) => uci.slice(2, 4) === to);
    const moves = exact.length > 0 ? exact : movesFrom(from).filter(castles);
    if (moves.length > 1) promotions.value = moves;
    if (moves.length === 1) play(moves[0]);
    return moves.length > 0;
  }

  // The library never moves a piece itself: the view shows the new position, with castling and all.
  const onInput = useRef<(event: InputEvent) => boolean>(() => false);
  onInput.current = ({ type, squareFrom, squareTo }) => {
    if (type === "moveInputStarted") return select(squareFrom);
    if (type === "validateMoveInput") queueMicrotask(() => move(squareFrom, squareTo));
    if (type === "validateMoveInput" || type === "moveInputCanceled") select("");
    return false;
  };

  useLayoutEffect(() => {
    const board = new Chessboard(surface.current as HTMLElement, {
      position: placement,
      orientation: flipped ? "b" : "w",
      style: { showCoordinates: false, animationDuration: ANIMATION, pieces: { tileSize: 100 } },
    });
    board.enableMoveInput((event) => onInput.current(event));
    library.current = board;
    stillUntil.current = performance.now() + ANIMATION;
    return () => board.destroy();
  }, [flipped]);

  useLayoutEffect(() => {
    const isStill = performance.now() < stillUntil.current || matchMedia("(prefers-reduced-motion)").matches;
    stillUntil.current = performance.now() + ANIMATION;
    library.current?.setPosition(placement, !isStill);
    library.current?.view.svg.setAttribute("aria-label", positionText(pieces));
  }, [placement, flipped]);

  useLayoutEffect(() => {
    promotions.value = [];
    // A piece that is in the hand when the opponent moves stays there.
    if (!select(selected.value)) library.current?.cancelMoveInput();
  }, [placement, legal.length === 0]);

  function squareAt({ clientX, clientY }: MouseEvent) {
    const box = (surface.current as HTMLElement).getBoundingClientRect();
    const part = (offset: number) => Math.min(Math.max(Math.floor((8 * offset) / box.width), 0), 7);
    return squaresInView(flipped)[8 * part(clientY - box.top) + part(clientX - box.left)];
  }

  /** The keys choose the colour, as on Lichess. */
  function beginDrawing(event: PointerEvent) {
    if (event.button !== 2 || !onDraw) return;
    const start = "GRBY"[Number(event.shiftKey || event.ctrlKey) + 2 * Number(event.altKey)] + squareAt(event);
    const follow = (next: PointerEvent) =>
      (drawing.value = start.endsWith(squareAt(next)) ? start : start + squareAt(next));
    const end = (last: PointerEvent) => {
      document.removeEventListener("pointermove", follow);
      onDraw(follow(last));
      drawing.value = "";
    };
    document.addEventListener("pointermove", follow);
    document.addEventListener("pointerup", end, { once: true });
    follow(event);
  }

  const arrows = [...(drawing.value ? [drawnArrow(drawing.value)] : []), ...(scene.arrows ?? [])];
  const shown = { ...scene, arrows, selected: selected.value || scene.selected };
  const targets = new Set(movesFrom(selected.value).flatMap(({ san, uci }) => (san ? landingSquare(pieces, uci) : [])));
  const touch = (square: string) => move(selected.value, square) || select(square === selected.value ? "" : square);
  return (
    <div class={legal.length > 0 ? "board-frame movable" : "board-frame"} onPointerDown={beginDrawing}>
      <svg class="layer" viewBox="0 0 800 800" aria-hidden="true">
        <UnderPieces scene={shown} />
      </svg>
      <div ref={surface} class="surface" />
      <svg class="layer" viewBox="0 0 800 800" aria-hidden="true">
        <OverPieces scene={shown} targets={[...targets]} />
      </svg>
      <Cells scene={scene} solid={Boolean(onTouch)} touch={onTouch ?? touch} />
      {promotions.value.length > 0 && (
        <Promotion
          moves={promotions.value}
          place={squaresInView(flipped).indexOf(promotions.value[0].uci.slice(2, 4))}
          choose={play}
        />
      )}
    </div>
  );
}
