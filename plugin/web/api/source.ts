// Where the page gets its data: from the app's server, or from within a report.

import type { Signal } from "@preact/signals";
import type { Progress } from "../model/progress";

export type Query = Record<string, string | number | false | null | undefined>;

export interface Request {
  method?: string;
  query?: Query;
  body?: Blob | string;
  signal?: AbortSignal;
}

/** All throw an Error that the user can read. */
export interface Server {
  askText(path: string, request?: Request): Promise<string>;
  ask<Answer>(path: string, request?: Request): Promise<Answer>;
  send<Answer>(method: string, path: string, json: object): Promise<Answer>;
}

/** A position, by the way to it in SAN. The rating is that of the side to move. */
export interface Place {
  fen: string;
  moves: string[];
  rating?: number;
  scale?: string;
}

export interface Engine {
  /** Takes no search. */
  choices(place: Place, signal?: AbortSignal): Promise<Choices>;
  /** On a move, as in a review. */
  verdict(place: Place, tried: string, signal: AbortSignal): Promise<Verdict>;
  /** A move as a person would play it. */
  reply(place: Place, signal: AbortSignal): Promise<Step>;
  /** Waits for lines that are deeper than `known`. */
  lines(place: Place, depth: number, known: number, signal: AbortSignal): Promise<LiveLines>;
}

export interface Keeper {
  /** It calls back if the notes were merged with those of another tab. */
  save(line: Variation, onMerged: (merged: Variation) => void): void;
  /** Calls back if another tab has changed them, and this one has nothing unsaved. */
  look(onChanged: (line: Variation) => void): Promise<void>;
}

export interface OpenedGame {
  review: Review;
  /** The game's moves with the user's notes. */
  line: Variation;
  keep?: Keeper;
}

/** Gives one near the rating, on one of the themes if it can, that was not answered lately and is not skipped. */
export type Puzzles = (rating: number, themes: string[], skipped: string[]) => Promise<Card[]>;

/** One player's games, and what was learned from them. */
export interface Study {
  player: string;
  rows(): Promise<GameRow[]>;
  game(index: number, signal?: AbortSignal): Promise<OpenedGame>;
  profile(): Promise<Profile | null>;
  cards(): Promise<Card[]>;
  exercises(): Promise<Exercise[]>;
  progress(): Promise<Progress>;
  puzzles(progress: Progress): Puzzles;
  /** On Lichess. */
  rating(): number;
  /** These two change when the rows do, and when the profile and the cards do. */
  rowsVersion(): string;
  planVersion(): string;
  /** What only the app has. */
  library?: {
    engine: Engine;
    played(fen: string, side: Colour, signal: AbortSignal): Promise<PlayedMove[]>;
    annotated(game: number): Promise<string>;
    /** The cards of the repertoire: its errors, and then its lines. */
    lines(): Promise<Card[]>;
    deviation(game: number): Promise<Schemas["DeviationIfAny"]>;
  };
}

export interface Appearance {
  theme: Signal<Theme>;
  looks: Signal<Looks>;
  change(changes: { theme?: Theme; looks?: Partial<Looks> }): void;
}

export function queryText(query: Query) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : "";
}
