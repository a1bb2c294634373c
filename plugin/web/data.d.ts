// A game as game_json.cpp writes it into the page: the JSON Lines of `annotate`, less what is empty or not shown.

interface Score { cp?: number; mate?: number; tablebase?: boolean }

/** With what the user's PGN holds at the move. */
interface OwnMove extends Step { signs?: string[]; alternatives?: OwnVariation[] }
interface OwnVariation { before: string; moves: OwnMove[]; after: string }

interface ReviewedMove extends OwnMove {
  eval?: Score;
  best?: string;
  best_san?: string;
  p_mistake?: number;
  /** Here another move that gives the same mate is no miss. */
  p_miss?: number;
  curve?: number[];
  likeliest?: (Step & { p: number })[];
  note?: string;
  sign?: string;
  key?: boolean;
  shown?: { kind: "best" | "trap" | "refutation"; moves: Step[] }[];
}

interface ReviewedGame {
  index: number; sides: Side[]; date: string; event: string; result: string; fen: string; chess960: boolean; eval: Score;
  comment: string; story: string; moves: ReviewedMove[];
}

// What review.ts makes of that, and the data of profile_json.cpp. Chances are in percent unless named p_.

/** On the page, castling in `uci` is the king moving to its rook. */
interface Step { san: string; uci: string; mark?: string; comment?: string }
interface SideLine { title: string; steps: Step[]; comment?: string; closing?: string }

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
  /** The miss chance at even steps from the side's `curveFrom` to its `curveTo`. */
  curve?: number[];
}

interface Side {
  name: string; rating: number; scale: string; assumed: boolean; judged: boolean; accuracy: number | null;
  curveFrom: number; curveTo: number;
}

interface Game {
  index: number; sides: Side[]; date: string; event: string; result: string; fen: string; win: number;
  comment: string; story: string; moves: GameMove[];
}

interface Tally { met: number; missed: number; expected: number; ratio: number; low: number; high: number; positions: number[] }
interface Category extends Tally { group: string; name: string; verdict: "usual" | "blind spot" | "strength"; sentence: string }
interface Period extends Tally { from: string; to: string; games: number; accuracy: number }

interface OnlyMove {
  index: number; ply: number; fen: string; best: string; san: string; missed: boolean; p_miss: number; cost: number;
}

interface PlanItem {
  id: string; name: string; advice: string; cost: number; peers: number; stands_out: boolean;
  trend: "unknown" | "improving" | "steady" | "worsening";
  text: { cost: string; verdict: string; trend: string };
  examples: { index: number; ply: number; text: string }[];
}
interface Cause { id: string; name: string; cost: number; peers: number; stands_out: boolean; habit: boolean; games: number; times: number }
interface Profile {
  games: number; finished: number; points: number; accuracy: number; rating: number; level: number | null;
  enough: boolean; summary: string[]; overall: Tally; categories: Category[]; trend: Period[]; positions: OnlyMove[];
  plan: PlanItem[]; causes: Cause[]; strength: { name: string; text: string } | null;
  /** The rating is on Lichess's scale. */
  plan_summary: { rating: number; introduction: string; remarks: string[] };
}
/** A card of drill_json.cpp. A practice card has no game. */
interface Exercise {
  id: string; kind: "better-move" | "reply" | "repertoire" | "practice"; fen: string; last: string; chess960: boolean;
  solution: string[]; line: string[]; causes: string[]; question: string; answer: string;
  index: number | null; ply: number | null; cost: number; p_miss: number | null; rank: number | null;
  /** For each of the solver's moves: the others that are good enough, and SAN by UCI. */
  alternatives: string[][];
  legal: Record<string, string>[];
  /** The moves that led to `fen`, as far back as a position may be repeated. Cards that 0.2.0 stored have none. */
  start?: string; before?: Step[];
}
interface GameRow {
  index: number; date: string; result: string; opening: string; speed: string;
  sides: { name: string; rating: number | null; judged: boolean; accuracy: number | null }[];
}
interface ReportData {
  player: string; key: string; games: ReviewedGame[]; rows: GameRow[]; profile: Profile | null; drill: Exercise[];
  students: { name: string; file: string; profile: Profile }[] | null;
  /** Days until a card comes again, by its fails and then by its streak. */
  schedule: number[][];
}

/** What the drill remembers of one exercise. Times are milliseconds since 1970. */
interface Memory {
  streak: number; due: number; changed: number; fails: number;
  taste: "liked" | "disliked" | null;
  /** Kept here so that the lists outlive the report that the position came from. */
  epd: string;
}

// A position as board_json.cpp describes it. Chances are from 0 to 1.

interface Choice extends Step { p: number; by_rating: number[] }
interface Choices { start: string; played: Step[]; fen: string; result: string | null; opening: string; ratings: number[]; moves: Choice[] }
interface Verdict {
  note: string; lines: { eval: Score }[]; best_line: Step[];
  /** `refuted` begins with the move. `reason` is what follows the move in a sentence, and never names the better move. */
  tried: {
    eval: Score | null; judgement: "inaccuracy" | "mistake" | "blunder" | null; note: string; reason: string; refuted: Step[];
    /** There with every mark, and for a missed mate that earns none. */
    why: object | null;
  } | null;
}

interface Arrow { uci: string; kind: "played" | "best" | "tempting" }

/** Piece letters as in FEN, by square names. */
type Pieces = Map<string, string>;
