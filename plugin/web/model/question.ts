import { batch, signal } from "@preact/signals";
import { causeOf, sentence } from "./words";

/** Asks one thing at a time. A new question cancels the last, whose answer is then never seen. */
export class Question<Answer = void> {
  /** The last one stays until there is a new one. */
  readonly answer = signal<Answer | undefined>(undefined);
  /** A sentence; empty unless the last question failed. */
  readonly fault = signal("");
  readonly isOpen = signal(false);
  private asking = new AbortController();

  /** @param take Gets the answer, unless it came too late. */
  async ask(work: (cancelled: AbortSignal) => Promise<Answer>, take?: (answer: Answer) => void) {
    this.cancel();
    const { signal: cancelled } = (this.asking = new AbortController());
    this.isOpen.value = true;
    try {
      const answer = await work(cancelled);
      if (cancelled.aborted) return;
      batch(() => {
        this.answer.value = answer;
        this.isOpen.value = false;
        take?.(answer);
      });
    } catch (error) {
      if (cancelled.aborted) return;
      this.fault.value = sentence(causeOf(error));
      this.isOpen.value = false;
    }
  }

  cancel() {
    this.asking.abort();
    this.fault.value = "";
    this.isOpen.value = false;
  }
}
