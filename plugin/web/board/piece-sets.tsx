// Boards and diagrams draw whatever has the ids wp, bk and so on, in a square of 100.

import classicSet from "cm-chessboard/assets/pieces/standard.svg";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isWhite } from "../model/position";

const PIECES = [..."PNBRQKpnbrqk"];

export function idOf(piece: string) {
  return (isWhite(piece) ? "w" : "b") + piece.toLowerCase();
}

function ClassicPiece({ piece }: { piece: string }) {
  const group = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    const shape = new DOMParser().parseFromString(classicSet, "image/svg+xml").getElementById(idOf(piece));
    for (const part of shape ? [shape, ...shape.querySelectorAll("[id]")] : []) part.removeAttribute("id");
    group.current?.replaceChildren(shape ?? "");
  }, [piece]);
  return <g ref={group} id={idOf(piece)} transform="scale(2.5)" />;
}

function PlainPiece({ piece }: { piece: string }) {
  return (
    <g id={idOf(piece)}>
      <use
        href={`#piece-${piece.toLowerCase()}`}
        class={isWhite(piece) ? "white-piece" : "black-piece"}
        width="100"
        height="100"
      />
    </g>
  );
}

export function PieceSet({ name }: { name: Looks["pieces"] }) {
  const Piece = name === "plain" ? PlainPiece : ClassicPiece;
  return (
    <svg class="sprites" aria-hidden="true">
      <defs>
        {PIECES.map((piece) => (
          <Piece key={piece} piece={piece} />
        ))}
      </defs>
    </svg>
  );
}

export function PiecePicture({ piece }: { piece: string }) {
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <use href={`#${idOf(piece)}`} />
    </svg>
  );
}
