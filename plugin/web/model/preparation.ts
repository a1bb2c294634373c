// The preparation against one opponent. It comes in steps, so that there is soon something to read.

import { signal } from "@preact/signals";
import type { Server } from "../api/source";
import { cardOfLine } from "./cards";
import { refutedLine } from "./openings";
import { Question } from "./question";

export function otherColour(colour: Colour): Colour {
  return colour === "white" ? "black" : "white";
}

/** Its moves, their mistake, and the move that punishes it. */
export function cardOfTrap(trap: Trap) {
  const line = refutedLine(trap).slice(0, trap.moves.length + 2);
  const question = `Play the line against them${trap.name ? `: ${trap.name}` : ""}. Then punish their mistake.`;
  return cardOfLine(line, otherColour(trap.colour), { question, answer: `${trap.text} ${trap.if_right.text}` });
}

export class Preparing {
  /** Their tree and the likely lines, which take no search. */
  readonly outline = signal<Openings | undefined>(undefined);
  /** With the traps and the errors, by their colour. */
  readonly searched = signal<Partial<Record<Colour, Openings>>>({});
  readonly asking = new Question();

  constructor(
    private readonly server: Server,
    private readonly opponent: number,
    private readonly me?: number,
  ) {}

  /** Of three. */
  get stepsDone() {
    return Number(this.outline.value !== undefined) + Object.keys(this.searched.value).length;
  }

  /** Gets what is missing, and that colour's first. */
  begin(first: Colour) {
    return this.asking.ask(async (cancelled) => {
      const ask = (search: string) =>
        this.server.ask<Openings>(`players/${this.opponent}/preparation`, {
          query: { me: this.me, search },
          signal: cancelled,
        });
      this.outline.value ??= await ask("none");
      for (const colour of [first, otherColour(first)]) {
        const found = this.searched.value[colour] ?? (await ask(colour));
        this.searched.value = { ...this.searched.value, [colour]: found };
      }
    });
  }

  /** After the repertoire has changed. */
  beginAgain(first: Colour) {
    this.searched.value = {};
    this.outline.value = undefined;
    return this.begin(first);
  }

  with(colour: Colour) {
    const {
      likely = [],
      traps = [],
      errors = [],
      lines = [],
    } = this.searched.value[colour] ?? this.outline.value ?? {};
    const own = <Path extends OpeningPath>(paths: Path[]) => paths.filter((path) => path.colour === colour);
    return { likely: own(likely), traps: own(traps), errors: own(errors), lines: own(lines) };
  }
}
