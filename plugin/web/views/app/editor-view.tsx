import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { pieceText } from "../../board/diagram";
import { PiecePicture } from "../../board/piece-sets";
import { Editor } from "../../model/editor";
import { START } from "../../model/position";
import { capitalised } from "../../model/words";
import { goTo, keepPlace, queryValue } from "../address";
import { Button, Choice, Fault, Field, Select, TextInput } from "../controls";
import { useKeys, useModel, useQuestion } from "../hooks";
import { Icon, IconButton } from "../icons";
import { Stage } from "../stage";
import { useLibrary } from "./errand";

const CASTLINGS: Record<string, string> = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

export function EditorView() {
  const { server } = useLibrary();
  const editor = useModel(() => new Editor(queryValue("fen") || START));
  const flipped = useSignal(false);
  const checking = useQuestion();
  const [fen, tool] = [editor.fen.value, editor.tool.value];
  useLayoutEffect(() => {
    keepPlace({ fen });
    checking.cancel();
  }, [fen]);
  const flip = () => (flipped.value = !flipped.value);
  useKeys({ f: flip });

  function analyse() {
    checking.ask((signal) =>
      server
        .ask<Schemas["AddedAnalyses"]>("analyses", { method: "POST", query: { fen }, signal })
        .then(({ first }) => goTo(`analysis/${first.id}`)),
    );
  }
  function play() {
    const side = editor.whiteMoves.value ? "white" : "black";
    checking.ask((signal) =>
      server.ask<Choices>("moves", { query: { fen }, signal }).then(({ start }) => goTo("play", { fen: start, side })),
    );
  }
  /** A piece may also be dragged to its square. */
  function pickUp(name: string) {
    editor.tool.value = name;
    const drop = ({ clientX, clientY }: PointerEvent) =>
      document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".cells button")?.click();
    document.addEventListener("pointerup", drop, { once: true });
  }
  function paste(field: HTMLInputElement) {
    field.setCustomValidity(editor.load(field.value) ? "" : "A FEN begins with eight ranks of eight squares.");
    field.reportValidity();
  }
  const toolButton = (name: string) => (
    <button
      type="button"
      aria-label={capitalised(name.length > 1 ? `${name} pieces` : pieceText(name))}
      aria-pressed={tool === name}
      onClick={() => (editor.tool.value = name)}
      onPointerDown={() => pickUp(name)}
    >
      {name === "move" || name === "remove" ? <Icon name={name} /> : <PiecePicture piece={name} />}
    </button>
  );
  return (
    <Stage
      scene={{ pieces: editor.pieces.value, flipped: flipped.value }}
      legal={editor.moves.value}
      onMove={(move) => editor.move(move)}
      onTouch={tool === "move" ? undefined : (square) => editor.touch(square)}
    >
      <div class="heading">
        <div>
          <h1>Set up a position</h1>
          <p class="quiet">Drag a piece to the board, or choose it and then its squares.</p>
        </div>
        <IconButton icon="flip" label="Flip" shortcut="F" onClick={flip} />
      </div>
      <section class="card stack moment-panel">
        <div class="palette" role="group" aria-label="Pieces">
          {["move", ..."KQRBNP", "remove", ..."kqrbnp"].map(toolButton)}
        </div>
        <Choice
          label="To move"
          chosen={editor.whiteMoves.value ? "w" : "b"}
          options={[
            ["w", "White"],
            ["b", "Black"],
          ]}
          onChange={(turn) => (editor.whiteMoves.value = turn === "w")}
        />
        <div class="actions">
          {editor.possibleCastlings.value.map((right) => (
            <label key={right}>
              <input
                type="checkbox"
                checked={editor.castling.value.includes(right)}
                onChange={(event) => editor.allowCastling(right, event.currentTarget.checked)}
              />{" "}
              {CASTLINGS[right]}
            </label>
          ))}
        </div>
        {editor.passableSquares.value.length > 0 && (
          <Field label="En passant">
            <Select
              options={[["-", "None"], ...editor.passableSquares.value.map((square) => [square, square])]}
              chosen={editor.passed.value}
              onChange={(square) => (editor.passed.value = square)}
            />
          </Field>
        )}
        <Field label="FEN">
          <TextInput value={fen} onChange={(event) => paste(event.currentTarget)} />
        </Field>
        <div class="actions">
          <Button onClick={() => editor.load(START)}>First position</Button>
          <Button onClick={() => editor.load("8/8/8/8/8/8/8/8")}>Clear the board</Button>
        </div>
        <Fault text={checking.fault.value.replace("The FEN", "This position")} />
        <div class="actions">
          <Button primary onClick={analyse}>
            Analyse
          </Button>
          <Button onClick={play}>Play from here</Button>
        </div>
      </section>
    </Stage>
  );
}
