// The ways to begin an analysis, and those that are kept.

import { useSignal } from "@preact/signals";
import { Diagram } from "../../board/diagram";
import { looksLikeFen, post } from "../../model/intake";
import { sceneOf } from "../../model/scene";
import { counted, dayText } from "../../model/words";
import { goTo, link } from "../address";
import { Await, FilePicker, Form, LinkButton, More, Submit } from "../controls";
import { useAnswer, usePortions } from "../hooks";
import { IconButton } from "../icons";
import { useErrand, useLibrary } from "./errand";
import { PasteBox } from "./intake";

function OpenForm() {
  const library = useLibrary();
  const { server } = library;
  const errand = useErrand();
  const open = (input: File | string) =>
    errand.run("Reading it…", async (cancelled) => {
      const isFen = typeof input === "string" && looksLikeFen(input);
      if (input instanceof File && input.size === 0) throw new Error("it is empty");
      const { first, added, messages } = await post<Schemas["AddedAnalyses"]>(
        server,
        "analyses",
        { fen: isFen && input },
        isFen ? "" : input,
        cancelled,
      );
      library.tell(added > 1 ? [`Each of its ${added} games is kept under Analysis.`, ...messages] : messages);
      goTo(`analysis/${first.id}`);
    });
  return (
    <Form class="stack" onSubmit={({ text }) => text.trim() && open(text.trim())}>
      <PasteBox label="Paste a FEN or PGN" />
      <div class="actions">
        <Submit>Open it</Submit>
        <FilePicker take={([file]) => open(file)}>Choose a file</FilePicker>
      </div>
      {errand.status}
    </Form>
  );
}

function Kept({ rows, remove }: { rows: Schemas["AnalysisRows"]; remove: (id: number, title: string) => void }) {
  const { shown, more } = usePortions(rows, 20);
  if (rows.length === 0) return <p class="quiet">Whatever you analyse is kept here, from its first move.</p>;
  return (
    <section>
      <h2>{rows.length === 1 ? counted(1, "analysis") : `${rows.length} analyses`}</h2>
      <div class="tiles small-tiles">
        {shown.map(({ id, title, fen, changed }) => (
          <div key={id} class="card tile kept">
            <a href={link(`analysis/${id}`)}>
              <Diagram scene={sceneOf(fen, false)} />
              <strong>{title}</strong>
            </a>
            <div class="title-row">
              <span class="quiet">{dayText(changed)}</span>
              <IconButton icon="remove" label={`Delete ${title}`} onClick={() => remove(id, title)} />
            </div>
          </div>
        ))}
      </div>
      <More show={more} />
    </section>
  );
}

export function AnalysesView() {
  const library = useLibrary();
  const { server, outbox } = library;
  const changes = useSignal(0);
  const asked = useAnswer(
    () => outbox.settled().then(() => server.ask<Schemas["AnalysisRows"]>("analyses")),
    [changes.value],
  );
  async function setDeleted(id: number, title: string, deleted: boolean) {
    await server.send("PUT", `analyses/${id}`, { deleted });
    ++changes.value;
    if (deleted) library.tell([`Deleted: ${title}.`], { text: "Undo", run: () => setDeleted(id, title, false) });
    else library.tell([`${title} is back.`]);
  }
  return (
    <div class="stack roomy">
      <h1>Analysis</h1>
      <div class="split">
        <section class="card stack">
          <h2>Begin on a board</h2>
          <p class="quiet">
            Move for both sides, with the engine's lines, a verdict on each move, and what people would play.
          </p>
          <p class="actions">
            <LinkButton primary href={link("analysis")}>
              New analysis
            </LinkButton>
            <LinkButton href={link("editor")}>Set up a position</LinkButton>
          </p>
        </section>
        <section class="card">
          <OpenForm />
        </section>
      </div>
      <Await asked={asked}>
        {(rows) => <Kept rows={rows} remove={(id, title) => library.attempt(setDeleted(id, title, true))} />}
      </Await>
    </div>
  );
}
