// The ways in which games and positions come in.

import { type Query, untilLeft } from "../address";
import { type Child, filePicker, fill, html, waitingNote } from "../dom";
import { causeOf, sentence } from "../words";
import { tell } from "./activity";
import { ask } from "./server";
import { refreshState } from "./state";

/** The server's limit. It stops reading a larger upload, and then the browser cannot tell why. */
const LARGEST_UPLOAD = 50 * 2 ** 20;

export const SITES = [["lichess", "Lichess"], ["chess.com", "chess.com"]];

/** A name becomes one of that site. A link, or a name with its site, stays. */
export function sourceOf(text: string, site: string) {
  return /[:/]/.test(text) ? text : `${site}:${text.replace(/^@/, "")}`;
}

export function post<Answer>(path: string, query: Query = {}, body?: File | string) {
  if (body instanceof File && body.size > LARGEST_UPLOAD) throw new Error(`${body.name} has more than 50 MB; compress it, or split it`);
  return ask<Answer>(path, { method: "POST", query, body });
}

export async function importGames(path: string, query: Query = {}, body?: File | string) {
  const imported = await post<Imported>(path, query, body);
  tell(imported.added === 0 && imported.games > 1 && body ? ["all of these games were here already", ...imported.messages] : imported.messages);
  await refreshState();
  return imported;
}

/** A line that says what is being done, or why it failed. It does one thing at a time. */
export class Errand {
  readonly element = html("div", { class: "errand" });
  private isBusy = false;

  async run(doing: string, work: () => Promise<unknown>) {
    if (this.isBusy) return;
    this.isBusy = true;
    fill(this.element, {}, waitingNote(doing));
    try {
      await work();
      fill(this.element, {});
    } catch (error) {
      fill(this.element, {}, html("p", { class: "wrong", role: "alert" }, sentence(causeOf(error))));
    }
    this.isBusy = false;
  }
}

/** While the view is shown, a file may be dropped anywhere on the page. */
export function dropZone(text: string, take: (file: File) => void, ...more: Child[]) {
  const zone = html("div", { class: "drop-zone" }, html("p", {}, text), html("p", { class: "actions" }, filePicker("Choose a file", take), more));
  const on = (type: "dragover" | "dragleave" | "drop") => document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("ready", type === "dragover");
    if (type === "drop" && event.dataTransfer.files[0]) take(event.dataTransfer.files[0]);
  }, { signal: untilLeft() });
  (["dragover", "dragleave", "drop"] as const).forEach(on);
  return zone;
}

/** Enter submits it; a pasted text keeps its lines. */
export function pasteBox(label: string, placeholder: string) {
  const box = html("textarea", { rows: 2, "aria-label": label, placeholder, required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });
  return box;
}
