// The ways into and out of a repertoire, other than the board.

import { post } from "../../model/intake";
import { capitalised } from "../../model/words";
import { DownloadButton, useErrand, useLibrary } from "../app/errand";
import { PasteBox } from "../app/intake";
import { Button, FilePicker, Form } from "../controls";

export type Change = Schemas["RepertoireChange"];

export interface Editor {
  /** `said` is told when it is done, with a way to undo it. */
  change(change: Change, said?: string): void;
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
  const path = `players/${person.id}/repertoire`;
  const bringIn = (input: File | string) =>
    errand.run("Reading it…", async (cancelled) => {
      const source = typeof input === "string" && /^(https?:\/\/|(\w+\.)?lichess\.org\/)\S+$/.test(input) && input;
      const { messages } = await post<Schemas["Messages"]>(
        server,
        path,
        { side, source },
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
