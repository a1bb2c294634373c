import { signal } from "@preact/signals";
import { causeOf } from "./words";

const VERSION = 1;
const DAY = 24 * 60 * 60 * 1000;

/** Where progress is kept, in the form of its exported file. */
export interface Store {
  read(): string | null;
  /** Is given all memories, and those that have changed. */
  write(all: string, changed: string): void;
}

/** The drill's memory of one player, by position. */
export class Progress {
  private readonly remembered = signal(new Map<string, Memory>());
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
    this.refresh();
  }

  get memories() {
    return this.remembered.value;
  }

  text(memories: Iterable<[string, Memory]> = this.memories) {
    return JSON.stringify({
      format: "blindspot-drill",
      version: VERSION,
      player: this.names[0] || undefined,
      positions: Object.fromEntries(memories),
    });
  }

  /** Throws if the text is not ours, or is another player's. The first release's files name no player. */
  parse(text: string) {
    const stored = JSON.parse(text);
    if (stored?.format !== "blindspot-drill") throw new Error("it is not a file of drill progress");
    if (stored.version > VERSION) throw new Error("it is from a newer Blindspot");
    if (stored.player && this.names[0] && !this.names.includes(stored.player))
      throw new Error(`it is the progress of ${stored.player}`);
    const entries: [string, Memory][] = Object.entries(stored.positions);
    const isWhole = entries.every(
      ([, memory]) =>
        [memory.streak, memory.due, memory.changed, memory.fails].every(Number.isFinite) &&
        typeof memory.epd === "string",
    );
    if (!isWhole) throw new Error("it is damaged");
    return { entries, namesPlayer: Boolean(stored.player) };
  }

  add(entries: [string, Memory][]) {
    // Another tab may have gone on, and what cannot be read must not be overwritten.
    const isReadable = this.refresh();
    this.merge(entries);
    if (!isReadable) return;
    try {
      this.store.write(this.text(), this.text(entries));
    } catch (error) {
      this.fault.value = causeOf(error);
    }
  }

  isDue(exercise: Card) {
    return (this.memories.get(exercise.id)?.due ?? 0) <= Date.now();
  }

  wasFailed(exercise: Card) {
    const memory = this.memories.get(exercise.id);
    return memory?.streak === 0 && memory.fails > 0;
  }

  recordAnswer(exercise: Card, solved: boolean) {
    this.refresh();
    // Solving it again before it is due shows nothing new.
    if (solved && !this.isDue(exercise)) return;
    this.remember(exercise, ({ streak, fails }) =>
      solved
        ? { streak: streak + 1, due: Date.now() + DAY * this.daysUntilDue(streak + 1, fails) }
        : { streak: 0, due: Date.now(), fails: fails + 1 },
    );
  }

  /** @param taste Given again, it is taken back. */
  recordTaste(exercise: Card, taste: Memory["taste"]) {
    this.refresh();
    this.remember(exercise, (memory) => ({ taste: memory.taste === taste ? null : taste }));
  }

  /** Of two memories of one position the later stands. */
  private merge(entries: [string, Memory][]) {
    const later = entries.filter(([id, memory]) => memory.changed > (this.memories.get(id)?.changed ?? -1));
    if (later.length > 0) this.remembered.value = new Map([...this.memories, ...later]);
  }

  private refresh() {
    try {
      const stored = this.store.read();
      if (stored !== null) this.merge(this.parse(stored).entries);
      return true;
    } catch (error) {
      this.fault.value = causeOf(error);
      return false;
    }
  }

  private remember(exercise: Card, change: (memory: Memory) => Partial<Memory>) {
    const epd = `${exercise.fen.split(" ").slice(0, 4).join(" ")} id "${exercise.id}"; pv ${exercise.line.join(" ")};`;
    const memory = this.memories.get(exercise.id) ?? { streak: 0, due: 0, changed: 0, fails: 0, taste: null, epd };
    this.add([[exercise.id, { ...memory, ...change(memory), changed: Math.max(Date.now(), memory.changed + 1) }]]);
  }

  private daysUntilDue(streak: number, fails: number) {
    const byStreak = this.schedule[Math.min(fails, this.schedule.length - 1)];
    return byStreak[Math.min(streak, byStreak.length - 1)];
  }
}
