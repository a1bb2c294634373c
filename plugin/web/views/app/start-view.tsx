import { useSignal } from "@preact/signals";
import { inputOf, looksLikeFen, post, SITES } from "../../model/intake";
import { goTo, link } from "../address";
import { Button, Field, Form, Select, Submit } from "../controls";
import { useLibrary } from "./errand";
import { DropZone, PasteBox, useIntake } from "./intake";

const ENCODINGS = [
  ["", "Unicode or Western"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
];

export function StartView() {
  const library = useLibrary();
  const { server } = library;
  const encoding = useSignal("");

  /** Opens the newest game, while the others are reviewed behind it. */
  function open({ newest: { player, game } }: Imported) {
    if (library.playerWith(player)?.opponent) goTo("openings/prepare", { against: player });
    else goTo(`game/${game}`, { player });
  }
  const intake = useIntake(open);

  function submit({ text, site }: Record<string, string>) {
    const typed = text.trim();
    if (!looksLikeFen(typed)) return intake.add([inputOf(typed, site)], { encoding: encoding.value });
    intake.run("Setting up the position…", async () =>
      goTo("analysis", { fen: (await server.ask<Choices>("moves", { query: { fen: typed } })).start }),
    );
  }

  async function addSample() {
    const sample = await post<Imported>(server, "sample", {});
    await library.refresh();
    if (intake.isShown.current) open(sample);
  }

  return (
    <div class="start stack">
      <div>
        <h1>{library.ownPlayers.length > 0 ? "Add games" : "Find your blind spots"}</h1>
        <p class="quiet">See why your moves fail, whether a person would have found better, and what to train.</p>
      </div>
      <Form class="card stack" onSubmit={submit}>
        <PasteBox label="Your user name, or a link, PGN or FEN" />
        <div class="actions">
          <Field label="A name is on">
            <Select name="site" options={SITES} />
          </Field>
          <Submit>Start learning</Submit>
        </div>
      </Form>
      {intake.status}
      <DropZone
        text="Or drop PGN files here. They may be compressed, or in a zip archive."
        take={(files) => intake.add(files, { encoding: encoding.value })}
      >
        <Button onClick={() => intake.run("Reading the game…", addSample)}>Try a sample</Button>
      </DropZone>
      <details class="quiet">
        <summary>If names come out garbled</summary>
        <div class="filters">
          <Field label="The file's letters">
            <Select options={ENCODINGS} onChange={(value) => (encoding.value = value)} />
          </Field>
        </div>
      </details>
      <p class="quiet">
        No account and no quota. Nothing leaves this computer but the request for your games. You can also{" "}
        <a href={link("analysis")}>open an empty analysis board</a>, or <a href={link("students")}>restore an export</a>
        .
      </p>
    </div>
  );
}
