// Moves as they are typed, and as they stand in a line.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { turnAfter } from "../model/position";
import { scoreText } from "../model/score";
import { typedMove } from "../model/typed-move";
import { Form, TextInput } from "./controls";
import { useKeys } from "./hooks";

export function TypingForm({ legal, onMove }: { legal: Step[]; onMove: (move: Step) => void }) {
  const [text, fault] = [useSignal(""), useSignal("")];
  useLayoutEffect(() => void (fault.value = ""), [legal]);
  const form = useRef<HTMLDivElement>(null);
  useKeys({ m: () => form.current?.querySelector("input")?.focus() });
  function submit() {
    const move = legal.length > 0 ? typedMove(text.value, legal) : "No move can be made now.";
    fault.value = typeof move === "string" ? move : "";
    if (typeof move === "string") return;
    text.value = "";
    onMove(move);
  }
  return (
    <div ref={form} class="typing">
      <Form onSubmit={submit}>
        <TextInput
          aria-label="Your move"
          placeholder="Type a move"
          enterkeyhint="go"
          value={text.value}
          onInput={(event) => [(text.value = event.currentTarget.value), (fault.value = "")]}
          onBlur={() => (fault.value = "")}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        <span role="alert" class="wrong">
          {fault.value}
        </span>
      </Form>
    </div>
  );
}

interface LineProps {
  title?: string;
  /** Before its first move. */
  fen: string;
  steps: Step[];
  /** How many of its moves are on the board. */
  shown?: number;
  go: (steps: number) => void;
}

export function LineMoves({ fen, steps, shown, go }: LineProps) {
  return (
    <>
      {steps.map(({ san }, at) => {
        const turn = turnAfter(fen, at);
        return (
          <button
            type="button"
            class="move"
            tabIndex={at === 0 ? 0 : -1}
            aria-current={shown === at + 1 || undefined}
            onClick={() => go(at + 1)}
          >
            {turn.white || at === 0 ? `${turn.number} ${san}` : san}
          </button>
        );
      })}
    </>
  );
}

export function Line(props: LineProps) {
  return (
    <p class="line">
      {props.title && <span class="caption">{props.title}</span>}
      <LineMoves {...props} />
    </p>
  );
}

export function ScoreLabel({ score }: { score?: Score | null }) {
  if (!score) return null;
  return <span class={(score.mate ?? score.cp ?? 0) < 0 ? "score for-black" : "score"}>{scoreText(score)}</span>;
}
