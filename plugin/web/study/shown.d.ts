// A game as the views show it. Chances are in percent.

type Step = Schemas["Step"] & { mark?: string; comment?: string };
interface SideLine {
  title: string;
  steps: Step[];
  comment?: string;
  closing?: string;
}

interface GameMove extends Step {
  /** White's chance after the move. */
  win: number;
  score?: string;
  note?: string;
  key?: boolean;
  lines?: SideLine[];
  danger?: number;
  best?: Step;
  tempting?: Step & { chance: number };
  miss?: number;
  curve?: number[];
}

interface Game extends Pick<Schemas["Review"], "index" | "sides" | "date" | "event" | "result" | "fen" | "comment"> {
  win: number;
  story: string;
  moves: GameMove[];
}

interface Arrow {
  uci: string;
  kind: "played" | "best" | "tempting";
}

/** Piece letters as in FEN, by square names. */
type Pieces = Map<string, string>;
