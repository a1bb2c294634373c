import { untilLeft } from "../address";
import { button, fill, html, waitingNote } from "../dom";
import { causeOf, sentence } from "../words";
import { tell } from "./activity";

/** A line that says what is being done, with a way to cancel it, or why it failed. It does one thing at a time. */
export class Errand {
  readonly element = html("div", { class: "errand" });
  private isBusy = false;

  /** @param work May put a question of its own into `element`. */
  async run(doing: string, work: (signal: AbortSignal, waitAgain: () => void) => Promise<unknown>) {
    if (this.isBusy) return;
    this.isBusy = true;
    tell([]);
    const cancel = new AbortController();
    const left = untilLeft();
    const wait = () =>
      fill(
        this.element,
        {},
        html(
          "div",
          { class: "title-row" },
          waitingNote(doing),
          button("Cancel", () => cancel.abort()),
        ),
      );
    wait();
    try {
      await work(cancel.signal, wait);
      fill(this.element, {});
    } catch (error) {
      const cause = sentence(causeOf(error));
      fill(this.element, {}, !cancel.signal.aborted && html("p", { class: "wrong", role: "alert" }, cause));
      if (left.aborted && !cancel.signal.aborted) tell([cause]);
    }
    this.isBusy = false;
  }
}
