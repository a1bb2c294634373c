// Work that the user waits for.

import { useSignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Library } from "../../model/library";
import { Question } from "../../model/question";
import { Button, download, Fault, Waiting } from "../controls";
import { useIsShown, useModel } from "../hooks";

export const LibraryContext = createContext<Library | undefined>(undefined);

export function useLibrary() {
  return useContext(LibraryContext) as Library;
}

/** It does one thing at a time, and goes on if the view is left. `status` says what, or why it failed. */
export function useErrand() {
  const library = useLibrary();
  const question = useModel(() => new Question<unknown>());
  const doing = useSignal("");
  const isShown = useIsShown();
  async function run(text: string, work: (cancelled: AbortSignal) => Promise<unknown>) {
    if (question.isOpen.value) return;
    library.tell([]);
    doing.value = text;
    await question.ask(work);
    if (!isShown.current && question.fault.value) library.tell([question.fault.value]);
  }
  const status = question.isOpen.value ? (
    <div class="title-row errand">
      <Waiting>{doing.value}</Waiting>
      <Button onClick={() => question.cancel()}>Cancel</Button>
    </div>
  ) : (
    <Fault text={question.fault.value} />
  );
  return { run, status, isShown };
}

export function DownloadButton({ path, file, children }: { path: string; file: string; children: string }) {
  const library = useLibrary();
  const save = async () => {
    await library.outbox.settled();
    download(file, await library.server.askText(path));
  };
  return <Button onClick={() => library.attempt(save())}>{children}</Button>;
}
