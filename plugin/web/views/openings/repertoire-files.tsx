// The ways into and out of a repertoire, other than the board.

import { useSignal } from "@preact/signals";
import { post } from "../../model/intake";
import { capitalised } from "../../model/words";
import { DownloadButton, useErrand, useLibrary } from "../app/errand";
import { PasteBox } from "../app/intake";
import { Button, FilePicker, Form } from "../controls";

export type Change = Schemas["RepertoireChange"];

export interface Editor {
  /** `said` is told when it is done, with a way to undo it. */
  change(change: Change, said?: string): void;
  /** Is called at each key, so the screen is left as it is. */
  note(moves: string, note: string): void;
  /** After a change that was made otherwise. */
  tell(said: string[]): void;
}

interface FilesProps {
  person: Player;
  side: Colour;
  editor: Editor;
  isEdited: boolean;
}

export function FilesPanel({ person, side, editor, isEdited }: FilesProps) {
  const { server } = useLibrary();
  const errand = useErrand();
  const replaces = useSignal(false);
  const path = `players/${person.id}/repertoire`;
  const bringIn = (input: File | string) =>
    errand.run("Reading it…", async (cancelled) => {
      const source = typeof input === "string" && /^(https?:\/\/|(\w+\.)?lichess\.org\/)\S+$/.test(input) && input;
      const { messages } = await post<Schemas["Messages"]>(
        server,
        path,
        { side, source, replace: replaces.value && "true" },
        source ? "" : input,
        cancelled,
      );
      editor.tell(messages);
    });
  return (
    <div class="stack">
      <p class="quiet">
        {isEdited
          ? "You have edited this repertoire, so new games do not change it."
          : "Until you edit it, this repertoire follows your games: it has the moves that you keep playing."}
      </p>
      <Form class="stack" onSubmit={({ text }) => text.trim() && bringIn(text.trim())}>
        <PasteBox label="A link to a Lichess study, or PGN" />
        <label>
          <input type="checkbox" checked={replaces.value} onChange={() => (replaces.value = !replaces.value)} /> Where
          it has another move than mine, drop mine and the lines behind it
        </label>
        <p class="actions">
          <button type="submit">Bring it in for {capitalised(side)}</button>
          <FilePicker take={([file]) => bringIn(file)}>Choose a file</FilePicker>
        </p>
        {errand.status}
      </Form>
      <p class="actions">
        <DownloadButton
          path={`${path}/pgn?side=${side}`}
          file={`repertoire of ${person.name} with ${capitalised(side)}.pgn`}
        >
          Save as PGN
        </DownloadButton>
        {isEdited && (
          <>
            <Button onClick={() => editor.change({ change: "undo" }, "The last change is undone.")}>
              Undo the last change
            </Button>
            <Button
              onClick={() =>
                editor.change({ change: "add-games" }, "The lines of your games are added, where you had no move.")
              }
            >
              Add from my games
            </Button>
            <Button
              class="plain"
              onClick={() => editor.change({ change: "follow-games" }, "The repertoire follows your games again.")}
            >
              Begin again from my games
            </Button>
          </>
        )}
        <Button class="plain" onClick={() => editor.change({ change: "empty" }, "The repertoire is empty.")}>
          Empty it
        </Button>
      </p>
    </div>
  );
}
