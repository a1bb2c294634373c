import { signal } from "@preact/signals";
import { causeOf } from "./words";

/** Milliseconds until what failed is sent again. */
const PAUSE = 2000;
/** A request that the server refuses would be refused again. */
const REFUSALS: unknown[] = [400, 404];

/** What the user has done, on its way to the library. It goes in order, and again until it has arrived. */
export class Outbox {
  readonly isEmpty = signal(true);
  /** Why it waits; empty if it does not. */
  readonly fault = signal("");
  private readonly waiting = new Map<string, () => Promise<unknown>>();
  private round?: Promise<void>;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly onRefusal: (cause: string) => void) {}

  /** It takes the place of what still waits under the same name. */
  send(name: string, work: () => Promise<unknown>) {
    this.waiting.set(name, work);
    this.isEmpty.value = false;
    this.settled();
  }

  /** Resolves when all has arrived, or something has failed once more. */
  settled() {
    this.round ??= Promise.resolve().then(() => this.sendAll());
    return this.round;
  }

  private async sendAll() {
    clearTimeout(this.timer);
    let fault = "";
    while (this.waiting.size > 0 && !fault) {
      const [[name, work]] = this.waiting;
      await work().catch((error) => {
        if (REFUSALS.includes(error?.cause)) this.onRefusal(causeOf(error));
        else fault = causeOf(error);
      });
      if (!fault && this.waiting.get(name) === work) this.waiting.delete(name);
    }
    this.round = undefined;
    this.fault.value = fault;
    this.isEmpty.value = !fault;
    if (fault) this.timer = setTimeout(() => this.settled(), PAUSE);
  }
}
