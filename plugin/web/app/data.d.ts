// What the server's routes give. See docs/reference/server.md.

interface Account { source: string; games: number; asked: boolean; message: string }
/** `studied` is how many games had been reviewed when the plan and the cards were made. */
interface Player {
  id: number; name: string; key: string; opponent: boolean; games: number; reviewed: number; waiting: number; studied: number; accounts: Account[];
}
interface Settings { paused: boolean; theme: "system" | "light" | "dark"; player: number | null }
interface State { players: Player[]; settings: Settings; fault: string }
interface Imported { player: number; first_game: number; games: number; added: number; messages: string[] }

/** `san` is numbered, from the first position. */
interface OpeningPath { colour: "white" | "black"; san: string; games: number }
interface OpeningLine extends OpeningPath { score: number | null; expected: number | null; weak: boolean; leaves_book: number | null }
interface OpeningMistake extends OpeningPath { mistake: string; text: string }
interface Trap extends OpeningMistake { reach: number; p_mistake: number }
interface Openings { lines: OpeningLine[]; errors: OpeningMistake[]; traps?: Trap[] }

interface RatedPuzzle {
  index: number; fen: string; solution: Step[]; rating: number; low: number; high: number; themes: string[];
  status: "sound" | "not unique" | "unsound"; alternative: string | null; stops_short: boolean;
}
