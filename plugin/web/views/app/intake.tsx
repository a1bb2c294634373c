// The controls by which games and positions come in.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Input, Intake } from "../../model/intake";
import { handleText, type WhoIsThis } from "../../model/who";
import { counted } from "../../model/words";
import { goTo } from "../address";
import { Button, Fault, Field, FilePicker, Form, More, Select, Submit } from "../controls";
import { useDocumentEvent, useFocus, useModel, usePortions } from "../hooks";
import { useErrand, useLibrary } from "./errand";

const SHOWN_AT_FIRST = 30;

function Name({ who, name }: { who: WhoIsThis; name: FoundName }) {
  const chosen = who.chosen.value.get(name);
  const like = who.likeness(name);
  return (
    <li>
      <label>
        <input
          type="checkbox"
          hidden={who.isAccount}
          checked={chosen !== undefined}
          onChange={(event) => who.tick(name, event.currentTarget.checked)}
        />{" "}
        {handleText(name)}{" "}
        {!who.isAccount && (
          <span class="quiet">{counted(name.games, "game") + (like ? `; looks like ${like.name}` : "")}</span>
        )}
      </label>
      {chosen !== undefined && (
        <Select
          aria-label={`Who ${name.name} is`}
          disabled={name.player !== null}
          options={who.candidates(name)}
          chosen={chosen}
          onChange={(value) => who.choose(name, value)}
        />
      )}
    </li>
  );
}

function WhoForm({ who }: { who: WhoIsThis }) {
  const search = useSignal("");
  // A tick leaves the order as it is.
  const listed = useMemo(() => who.listed(search.value), [search.value]);
  const { shown, more } = usePortions(listed, Math.max(SHOWN_AT_FIRST, who.chosen.value.size));
  const heading = useFocus<HTMLHeadingElement>([], true);
  return (
    <Form class="card stack who" aria-label="Who is this?" onSubmit={() => who.submit()}>
      <h2 ref={heading} tabIndex={-1}>
        Who is this?
      </h2>
      {!who.isAccount && (
        <p class="quiet">
          {counted(who.survey.games, "game")}. Tick each name whose games you want. One person may have several.
        </p>
      )}
      {who.survey.names.length > SHOWN_AT_FIRST && (
        <Field label="Find a name">
          <input type="search" onInput={(event) => (search.value = event.currentTarget.value)} />
        </Field>
      )}
      <ul class="names">
        {shown.map((name) => (
          <Name key={name} who={who} name={name} />
        ))}
      </ul>
      <More show={more} />
      {!who.isAccount && who.usual !== "opponent" && (
        <label>
          <input
            type="checkbox"
            checked={who.keepsOthers.value}
            onChange={(event) => (who.keepsOthers.value = event.currentTarget.checked)}
          />{" "}
          Keep the games of names without a tick, under “Other games”
        </label>
      )}
      <Fault text={who.fault.value} />
      <p class="actions">
        <Submit>Add the games</Submit>
        <Button onClick={() => who.conclude(null)}>Cancel</Button>
      </p>
    </Form>
  );
}

/** `done` is called if the view is still shown. `status` holds the question "Who is this?" while that is open. */
export function useIntake(done: (first: Imported) => void) {
  const library = useLibrary();
  const errand = useErrand();
  const intake = useModel(() => new Intake(library, localStorage, (game, player) => goTo(`game/${game}`, { player })));
  const add = (inputs: Input[], options = {}) =>
    errand.run("source" in inputs[0] ? "Getting the games…" : "Reading the games…", async (cancelled) => {
      const first = await intake.add(inputs, options, cancelled);
      if (first && errand.isShown.current) done(first);
    });
  const who = intake.who.value;
  return { ...errand, add, status: who ? <WhoForm who={who} /> : errand.status };
}

/** While the view is shown, files may be dropped anywhere on the page. */
export function DropZone({
  text,
  take,
  children,
}: {
  text: string;
  take: (files: File[]) => void;
  children?: ComponentChildren;
}) {
  const isReady = useSignal(false);
  function onDrag(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isReady.value = event.type === "dragover";
    if (event.type === "drop" && event.dataTransfer.files.length > 0) take([...event.dataTransfer.files]);
  }
  useDocumentEvent("dragover", onDrag);
  useDocumentEvent("dragleave", onDrag);
  useDocumentEvent("drop", onDrag);
  return (
    <div class={isReady.value ? "drop-zone ready" : "drop-zone"}>
      <p>{text}</p>
      <p class="actions">
        <FilePicker take={take} multiple>
          Choose files
        </FilePicker>
        {children}
      </p>
    </div>
  );
}

/** Its name is `text`. Enter submits it; a pasted text keeps its lines. */
export function PasteBox({ label, text }: { label: string; text?: string }) {
  function onKeyDown(event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>) {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }
  return (
    <textarea
      name="text"
      rows={2}
      aria-label={label}
      placeholder={label}
      defaultValue={text}
      required
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onKeyDown={onKeyDown}
    />
  );
}
