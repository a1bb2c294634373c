// Moves as they are typed and as they are listed.

import { button, type Child, form, html } from "../dom";
import { turnAfter } from "./position";

function plainMove(text: string) {
  return text.replace(/0/g, "O").replace(/[\sx+#=!?-]/g, "");
}

function typedMove(text: string, legal: Step[]) {
  const matching = (plain: (spelling: string) => string) =>
    legal.find(({ san, uci }) => [san, uci].map(plain).includes(plain(text)));
  // The exact case first, since bxc4 and Bxc4 may both be legal.
  return matching(plainMove) ?? matching((spelling) => plainMove(spelling).toLowerCase());
}

export function typingForm(legal: () => Step[], onMove: (move: Step) => void) {
  const input = html("input", {
    type: "text",
    "aria-label": "Your move",
    placeholder: "Type a move",
    size: 10,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const fault = html("span", { role: "alert", class: "wrong" });
  function submit() {
    const move = typedMove(input.value, legal());
    fault.textContent = move ? "" : "That is no legal move here.";
    if (!move) return;
    input.value = "";
    onMove(move);
  }
  return form(submit, { class: "actions typing" }, input, html("button", { type: "submit" }, "Move"), fault);
}

export function ownNote(comment: string | undefined) {
  return comment ? html("span", { class: "own-note" }, comment) : null;
}

/**
 * A line's moves as buttons.
 * @param ply Of its first move, counted from the FEN.
 * @param shown How many of its moves are on the board.
 */
export function lineElement(line: SideLine, fen: string, ply: number, shown: number, go: (steps: number) => void) {
  const moves = line.steps.flatMap((step, at): Child[] => {
    const turn = turnAfter(fen, ply + at);
    const text = `${turn.white || at === 0 ? `${turn.number} ` : ""}${step.san}${step.mark ?? ""}`;
    return [
      button(text, () => go(at + 1), { class: "move", "aria-current": shown === at + 1 && "true" }),
      " ",
      ownNote(step.comment),
    ];
  });
  return html(
    "p",
    { class: "line" },
    line.title && html("span", { class: "quiet" }, `${line.title}: `),
    ownNote(line.comment),
    moves,
    ownNote(line.closing),
  );
}

export function sansOf(steps: Step[]) {
  return steps.map(({ san }) => san);
}

export function startsWith(moves: string[], first: string[]) {
  return first.every((san, at) => moves[at] === san);
}
