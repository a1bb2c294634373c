import { computed, signal } from "@preact/signals";
import { cardOfEpd, onItsOwn } from "./cards";
import { today } from "./days";
import { grouped } from "./grouped";
import { NO_PROGRESS, parseProgress, type ProgressFile, progressText, unionOf } from "./progress-file";
import { isUnderWay, recallOf } from "./schedule";
import { causeOf } from "./words";

/** Where progress is kept, in the form of its exported file. */
export interface Store {
  read(): string | null;
  /** Is given all of it, and what is new. */
  write(all: () => string, added: string): void;
  /** For a file that it may refuse. */
  accept?(file: string): Promise<unknown>;
}

export type Deed = Omit<LogEntry, "at" | "day">;

/** All that one player has done in training. */
export class Progress {
  private readonly file;
  private readonly byCard = computed(() => grouped(this.file.value.log, ({ card }) => card));
  private lastTime = 0;
  private lastRead: string | null = null;
  /** Why it cannot be kept; empty if it can. */
  readonly fault = signal("");

  /**
   * @param names The player's, with their case folded, and the one that they go by first.
   * @param schedule Days until a card comes again, by its fails and then by its streak.
   */
  constructor(
    private readonly names: string[],
    private readonly schedule: number[][],
    private readonly store: Store,
  ) {
    this.file = signal<ProgressFile>({ ...NO_PROGRESS, player: names[0] || undefined });
    this.refresh();
  }

  get log() {
    return this.file.value.log;
  }

  text() {
    return progressText(this.file.value);
  }

  entriesOf(id: string) {
    return this.byCard.value.get(id) ?? [];
  }

  recallOf(id: string) {
    const { positions } = this.file.value;
    return recallOf(
      Object.hasOwn(positions, id) ? positions[id] : undefined,
      this.entriesOf(id),
      this.schedule,
      today(),
    );
  }

  /** These, and then all others that it knows of, however old their games are. */
  withKeptCards(cards: Card[]) {
    const all = new Map(cards.map((card) => [card.id, card]));
    for (const card of this.file.value.cards) if (!all.has(card.id)) all.set(card.id, card);
    for (const [id, { epd, taste }] of Object.entries(this.file.value.positions)) {
      const card = !all.has(id) && (taste || isUnderWay(this.recallOf(id))) && cardOfEpd(id, epd);
      if (card) all.set(id, card);
    }
    return [...all.values()];
  }

  /** @param kept The card, if it is to be known even once its game is gone. */
  note(deed: Deed, kept?: Card) {
    this.lastTime = Math.max(Date.now(), Date.now() < this.lastTime - 1000 ? 0 : this.lastTime + 1);
    const isNew = kept && !this.file.value.cards.some(({ id }) => id === kept.id);
    const log = [{ ...deed, at: this.lastTime, day: today() }];
    this.add({ ...NO_PROGRESS, log, cards: isNew ? [onItsOwn(kept)] : [] });
  }

  /** Throws if the text is not ours, or is another player's. */
  parse(text: string) {
    const file = parseProgress(text);
    if (file.player && this.names[0] && !this.names.includes(file.player))
      throw new Error(`it is the progress of ${file.player}`);
    return file;
  }

  /** Throws unless it is kept. */
  async import(file: ProgressFile) {
    await this.store.accept?.(progressText(file));
    this.add(file);
    if (this.fault.value) throw new Error(this.fault.value);
  }

  /** Takes in what another tab has done. False if that cannot be read. */
  refresh() {
    try {
      const stored = this.store.read();
      if (stored !== null && stored !== this.lastRead) this.file.value = unionOf(this.file.value, this.parse(stored));
      this.lastRead = stored;
      return true;
    } catch (error) {
      this.fault.value = causeOf(error);
      return false;
    }
  }

  private add(added: ProgressFile) {
    const isReadable = this.refresh();
    this.file.value = unionOf(this.file.value, added);
    // What cannot be read must not be overwritten.
    if (!isReadable) return;
    try {
      this.store.write(() => (this.lastRead = this.text()), progressText(added));
      this.fault.value = "";
    } catch (error) {
      this.fault.value = causeOf(error);
    }
  }
}
