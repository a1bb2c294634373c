// A tree's moves: the main line in two columns, and the variations between its rows.

import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Badge } from "../../board/badge";
import { type Analysis, POSITION_SIGNS } from "../../model/analysis";
import { isError, MARKS, ownMarkIn } from "../../model/marks";
import type { MoveNode } from "../../model/tree";
import { Button } from "../controls";
import { useDocumentEvent, useFocus } from "../hooks";

interface MoveProps {
  analysis: Analysis;
  node: MoveNode;
  /** In a variation; in the columns the row has the number. */
  isNumbered?: boolean;
  hidesMarks?: boolean;
}

function Move({ analysis, node, isNumbered, hidesMarks }: MoveProps) {
  // Only this attribute follows the cursor, so that a step costs the same in any tree.
  const isCurrent = useComputed(() => analysis.cursor.value === node);
  const mark = hidesMarks ? undefined : analysis.badgeOf(node);
  const ownSigns = node.signs.map((sign) => (ownMarkIn([sign]) ? sign : ` ${POSITION_SIGNS.get(sign)?.[0] ?? sign}`));
  const signs = (mark && !ownMarkIn(node.signs) ? MARKS[mark].sign : "") + ownSigns.join("");
  const isColoured = mark && (isError(mark) || MARKS[mark].sign !== "");
  return (
    <button
      type="button"
      class={`move ${node.origin}${isColoured ? ` marked ${mark}` : ""}${ownMarkIn(node.signs) ? " own-sign" : ""}`}
      tabIndex={-1}
      title={mark && `${ownMarkIn(node.signs) ? "Your mark: " : ""}${MARKS[mark].name}`}
      aria-current={isCurrent}
      onClick={() => analysis.go(node)}
      onContextMenu={() => analysis.go(node)}
    >
      {`${isNumbered ? `${node.turn.number} ` : ""}${node.step?.san}${signs}`}
      {mark && node.origin === "game" && !MARKS[mark].sign && <Badge mark={mark} />}
    </button>
  );
}

const keyOf = (node: MoveNode) => `${node.ply} ${node.step?.san}`;

function ownNote(text: string) {
  return text && <span class="own-note">{text}</span>;
}

function variation(analysis: Analysis, first: MoveNode): ComponentChildren[] {
  const parts: ComponentChildren[] = [ownNote(first.lead)];
  let needsNumber = true;
  for (const node of [first, ...first.line]) {
    parts.push(
      <Move key={keyOf(node)} analysis={analysis} node={node} isNumbered={needsNumber || node.turn.white} />,
      ownNote(node.comment),
    );
    const others = node === first ? [] : (node.parent?.children.slice(1) ?? []);
    parts.push(
      ...others.map((other) => (
        <span key={`instead ${keyOf(other)}`} class="inner">
          {variation(analysis, other)}
        </span>
      )),
    );
    needsNumber = others.length > 0 || node.comment !== "";
  }
  return [...parts, ownNote(first.closing)];
}

function rowsOf(analysis: Analysis, upTo: number | undefined) {
  const main = analysis.mainLine.slice(0, upTo);
  const isSecret = upTo !== undefined;
  const rows: ComponentChildren[] = [];
  function interrupt(key: string, comment: string, others: MoveNode[]) {
    if (isSecret || (!comment && others.length === 0)) return false;
    return rows.push(
      <div key={key} class="interruption">
        {ownNote(comment)}
        {others.map((other) => (
          <p key={keyOf(other)} class="variation">
            {variation(analysis, other)}
          </p>
        ))}
      </div>,
    );
  }
  let needsNumber = true;
  interrupt("first", analysis.root.value.comment, []);
  for (const node of main) {
    const { white, number } = node.turn;
    if (white || needsNumber)
      rows.push(
        <span key={`number ${node.ply}`} class="number">
          {parseInt(number)}
        </span>,
      );
    if (!white && needsNumber)
      rows.push(
        <span key={`gap ${node.ply}`} class="gap">
          …
        </span>,
      );
    rows.push(<Move key={keyOf(node)} analysis={analysis} node={node} hidesMarks={isSecret} />);
    const comment = [node.lead, node.comment, node.closing].filter(Boolean).join(" ");
    needsNumber = Boolean(interrupt(`after ${node.ply}`, comment, node.parent?.children.slice(1) ?? []));
  }
  if (analysis.review && !isSecret) {
    if (analysis.review.result !== "*")
      rows.push(
        <strong key="result" class="final">
          {analysis.review.result.replaceAll("1/2", "½")}
        </strong>,
      );
    interrupt("last", "", (main.at(-1) ?? analysis.root.value).children);
  }
  return rows;
}

/** Keeps the current move in the middle. Within the list only: scrollIntoView would move the page on a phone. */
export function centreCurrentMove(list: HTMLElement | null) {
  const move = list?.querySelector<HTMLElement>('[aria-current="true"]');
  list?.scrollTo({
    top: move ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0,
    left: move ? move.offsetLeft - (list.clientWidth - move.offsetWidth) / 2 : 0,
  });
}

/** For the move on the board. */
function MoveMenu({
  analysis,
  at,
  write,
  close,
}: {
  analysis: Analysis;
  at: MouseEvent;
  write: () => void;
  close: () => void;
}) {
  const node = analysis.cursor.value;
  const first = useFocus<HTMLButtonElement>([at], true);
  useDocumentEvent("click", close);
  const place = { left: Math.min(at.clientX, innerWidth - 190), top: Math.min(at.clientY, innerHeight - 130) };
  return (
    <div
      class="card move-menu"
      style={place}
      onKeyDown={(event) => event.key === "Escape" && [event.preventDefault(), close()]}
    >
      <button ref={first} type="button" onClick={write}>
        Comment
      </button>
      {node.promotable && <Button onClick={() => analysis.promote()}>Promote</Button>}
      {node.origin === "own" && <Button onClick={() => analysis.remove()}>Delete from here</Button>}
    </div>
  );
}

interface MoveListProps {
  analysis: Analysis;
  /** While a question is open, only so many moves are listed, without their marks. */
  upTo?: number;
  /** Opens the user's own notes; absent if there can be none. */
  write?: () => void;
}

export function MoveList({ analysis, upTo, write }: MoveListProps) {
  const menu = useSignal<MouseEvent | undefined>(undefined);
  function openMenu(event: MouseEvent) {
    if (!write || !(event.target as Element).closest(".move")) return;
    event.preventDefault();
    menu.value = event;
  }
  const list = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(analysis, upTo), [analysis.version.value, upTo]);
  useSignalEffect(() => {
    void analysis.cursor.value;
    const frame = requestAnimationFrame(() => centreCurrentMove(list.current));
    return () => cancelAnimationFrame(frame);
  });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => centreCurrentMove(list.current));
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={list} class="card moves" tabIndex={0} role="group" aria-label="Moves" onContextMenu={openMenu}>
      <div class="rows" key={analysis.root.value} inert={upTo !== undefined}>
        {rows}
      </div>
      {menu.value && write && (
        <MoveMenu analysis={analysis} at={menu.value} write={write} close={() => (menu.value = undefined)} />
      )}
    </div>
  );
}
