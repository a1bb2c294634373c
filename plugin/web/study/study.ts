import type { Progress } from "./progress";

/** A position, by the way to it. The rating is that of the side to move. */
export interface Place {
  fen: string;
  moves: string[];
  rating?: number;
  scale?: string;
}

/** The program behind the app. */
export interface Engine {
  /** Takes no search. With a player's id, the chances are that player's. */
  choices(place: Place, player?: number): Promise<Choices>;
  /** Of a position, a quick view and then the full one. A move that is tried gets one verdict only, as in a review. */
  verdicts(place: Place, tried: string, signal: AbortSignal): AsyncIterable<Verdict>;
  annotated(game: number): Promise<string>;
}

/** One player's games and what was learned from them, from a report's page or from the app's server. */
export interface Study {
  player: string;
  rows(): Promise<GameRow[]>;
  game(index: number): Promise<Game>;
  profile(): Promise<Profile | null>;
  cards(): Promise<Card[]>;
  progress(): Promise<Progress>;
  engine?: Engine;
  /** To the screen on which a game is corrected, moved or deleted. */
  editLink?(index: number): string;
  /** Calls back, while the view is shown, whenever games were added or reviewed. */
  onNewRows?(listener: () => void): void;
}
