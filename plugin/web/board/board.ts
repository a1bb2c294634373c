import { Chessboard, type InputEvent } from "cm-chessboard/src/Chessboard.js";
import { button, byId, fill, html, svg } from "../dom";
import { capitalised } from "../words";
import {
  marksOverPieces,
  marksUnderPieces,
  PIECE_NAMES,
  pieceShape,
  pieceText,
  positionText,
  type Scene,
  squaresInView,
} from "./diagram";
import { castlingRook, isWhite, landingSquare, placementOf } from "./position";

const ARROW_KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };
const FIRST_CELL = 52; // the king's pawn

/** The library draws whatever has the ids wp, bk and so on, so it draws our own pieces. */
function addSprites() {
  if (document.getElementById("wp")) return;
  const shapes = [..."PNBRQKpnbrqk"].map((piece) =>
    svg("g", { id: (isWhite(piece) ? "w" : "b") + piece.toLowerCase() }, pieceShape(piece)),
  );
  byId("cm-chessboard-sprite").append(svg("defs", {}, shapes));
}

/** A board on which pieces are dragged, clicked, or moved by keyboard. It knows no rules: it is told the legal moves. */
export class Board {
  private readonly surface = html("div", { class: "surface" });
  private readonly cells = squaresInView(false).map((_, place) => this.cell(place));
  private readonly promotion = html("div", {
    class: "actions promotion",
    role: "group",
    "aria-label": "Promote to",
    hidden: true,
  });
  readonly element = html(
    "div",
    { class: "board-frame" },
    this.surface,
    html("div", { class: "cells", role: "group", "aria-label": "Board" }, this.cells),
    this.promotion,
  );

  private library?: Chessboard;
  private scene: Scene = { pieces: new Map(), flipped: false };
  private legal: Step[] = [];
  private selected = "";
  private wasMovedByHand = false;

  constructor(private readonly onMove: (move: Step) => void) {
    addSprites();
  }

  show(scene: Scene, legal: Step[] = []) {
    const placement = placementOf(scene.pieces);
    if (!this.library || scene.flipped !== this.scene.flipped) {
      this.setUp(placement, scene.flipped);
    } else if (placement !== placementOf(this.scene.pieces)) {
      this.library.cancelMoveInput();
      this.library.setPosition(placement, !this.wasMovedByHand && !matchMedia("(prefers-reduced-motion)").matches);
      this.selected = "";
      this.promotion.hidden = true;
    }
    this.wasMovedByHand = false;
    this.scene = scene;
    this.legal = legal;
    squaresInView(scene.flipped).forEach((square, place) => {
      const piece = scene.pieces.get(square);
      this.cells[place].ariaLabel = piece ? `${square}, ${pieceText(piece)}` : square;
    });
    this.element.classList.toggle("movable", legal.length > 0);
    this.drawMarks();
  }

  private setUp(position: string, flipped: boolean) {
    this.library?.destroy();
    this.library = new Chessboard(this.surface, {
      position,
      orientation: flipped ? "b" : "w",
      style: { showCoordinates: false, animationDuration: 160, pieces: { tileSize: 100 } },
    });
    this.library.enableMoveInput((event) => this.onInput(event));
  }

  private drawMarks() {
    if (!this.library) return;
    const targets = new Set(this.movesFrom(this.selected).map(({ uci }) => landingSquare(this.scene.pieces, uci)));
    const scene = { ...this.scene, selected: this.selected || this.scene.selected, targets: [...targets] };
    const { view } = this.library;
    view.svg.setAttribute("aria-label", positionText(scene.pieces));
    fill(view.markersLayer, {}, svg("svg", { viewBox: "0 0 800 800" }, marksUnderPieces(scene)));
    fill(view.markersTopLayer, {}, svg("svg", { viewBox: "0 0 800 800" }, marksOverPieces(scene)));
  }

  private movesFrom(square: string) {
    return this.legal.filter(({ uci }) => uci.slice(0, 2) === square);
  }

  private select(square: string) {
    this.selected = this.movesFrom(square).length > 0 ? square : "";
    if (this.selected) this.promotion.hidden = true;
    this.drawMarks();
    return this.selected !== "";
  }

  /** The library never moves a piece itself: the view shows the new position, with castling and all. */
  private onInput({ type, squareFrom, squareTo }: InputEvent) {
    if (type === "moveInputStarted") return this.select(squareFrom);
    if (type === "validateMoveInput") queueMicrotask(() => this.move(squareFrom, squareTo));
    if (type === "validateMoveInput" || type === "moveInputCanceled") this.select("");
    return false;
  }

  /** False if there is no such move. The king castles by going to its square, or to its rook. */
  private move(from: string, to: string) {
    const exact = this.movesFrom(from).filter(({ uci }) => uci.slice(2, 4) === to);
    const moves =
      exact.length > 0
        ? exact
        : this.movesFrom(from).filter(
            ({ uci }) =>
              from !== to && [landingSquare(this.scene.pieces, uci), castlingRook(this.scene.pieces, uci)].includes(to),
          );
    if (moves.length > 1) this.askPromotion(moves);
    if (moves.length === 1) this.play(moves[0]);
    return moves.length > 0;
  }

  private play(move: Step) {
    this.promotion.hidden = true;
    this.wasMovedByHand = true;
    this.select("");
    this.onMove(move);
  }

  private askPromotion(moves: Step[]) {
    const choices = [..."qrbn"]
      .flatMap((role) => moves.filter(({ uci }) => uci[4] === role))
      .map((move) => {
        const role = move.uci[4];
        const picture = svg(
          "svg",
          { viewBox: "0 0 100 100" },
          pieceShape(move.uci[3] === "8" ? role.toUpperCase() : role),
        );
        return button(picture, () => this.play(move), { "aria-label": capitalised(PIECE_NAMES[role]) });
      });
    fill(this.promotion, {}, choices).hidden = false;
    // After the pointer's own events, which would take the focus back.
    setTimeout(() => choices[0].focus({ preventScroll: true }));
  }

  /** For the keyboard and for screen readers. The pointer goes through it. */
  private cell(place: number) {
    const touch = () => {
      const square = squaresInView(this.scene.flipped)[place];
      if (!this.move(this.selected, square)) this.select(square === this.selected ? "" : square);
    };
    const onkeydown = (event: KeyboardEvent) => {
      if (!(event.key in ARROW_KEYS)) return;
      event.preventDefault();
      const next = this.cells[place + ARROW_KEYS[event.key]] ?? this.cells[place];
      this.cells.forEach((cell) => (cell.tabIndex = cell === next ? 0 : -1));
      next.focus();
    };
    return button("", touch, { tabindex: place === FIRST_CELL ? 0 : -1, onkeydown });
  }
}
