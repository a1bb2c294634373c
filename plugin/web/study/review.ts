// From a game's review, as the program writes it, to what the page shows.

const MOVE_SIGNS = ["!", "?", "!!", "??", "!?", "?!"];
const TITLES = { best: "Best line", trap: "The trap", refutation: "What it allows" };
const MOST_LINES = 40;
const LEAST_TEMPTING = 0.1;

function percent(chance: number) {
  return Math.round(100 * chance);
}

/** White's winning chance by Lichess's formula. */
export function winPercent({ cp = 0, mate }: Score) {
  const lead = mate === undefined ? Math.min(Math.max(cp, -2000), 2000) : Math.sign(mate) * 2000;
  return Math.round(100 / (1 + Math.exp(-0.00368208 * lead)));
}

export function scoreText({ cp = 0, mate, tablebase }: Score) {
  if (tablebase) return cp === 0 ? "½–½" : cp > 0 ? "1–0" : "0–1";
  return mate === undefined ? (cp / 100).toFixed(2) : `#${mate}`;
}

function markOf(signs: string[]) {
  return signs.map((sign) => (MOVE_SIGNS.includes(sign) ? sign : ` ${sign}`)).join("");
}

/** The board tells castling by the king's taking its own rook, which is how Chess960 writes it anyway. */
function stepOf(game: ReviewedGame, { san, uci }: Step): Step {
  const castles = san.startsWith("O-O") && !game.chess960;
  return { san, uci: castles ? uci.replace("g", "h").replace("c", "a") : uci };
}

/** A variation within a variation becomes a line of its own, which repeats the moves that lead to it. */
function ownLines(game: ReviewedGame, variation: OwnVariation, leadIn: Step[] = []): SideLine[] {
  const steps = [...leadIn];
  const inner = variation.moves.flatMap((move) => {
    const lines = (move.alternatives ?? []).flatMap((alternative) => ownLines(game, alternative, steps));
    steps.push({ ...stepOf(game, move), mark: markOf(move.signs ?? []), comment: move.comment ?? "" });
    return lines;
  });
  return [{ title: "Your line", comment: variation.before, steps, closing: variation.after }, ...inner];
}

function shownMove(game: ReviewedGame, move: ReviewedMove, byWhite: boolean): GameMove {
  const own = move.signs ?? [];
  const signs = move.sign && !own.some((sign) => MOVE_SIGNS.includes(sign)) ? [move.sign, ...own] : own;
  const lines = [
    ...(move.shown ?? []).map(({ kind, moves }) => ({ title: TITLES[kind], steps: moves.map((step) => stepOf(game, step)) })),
    ...(move.alternatives ?? []).flatMap((variation) => ownLines(game, variation)),
  ].slice(0, MOST_LINES);
  const tempting = move.likeliest?.find(({ uci }) => uci !== move.best);
  const finalScore = move.san.endsWith("#") ? { mate: byWhite ? 1 : -1 } : { cp: 0 };
  return {
    ...stepOf(game, move),
    win: winPercent(move.eval ?? finalScore),
    score: move.eval && scoreText(move.eval),
    mark: markOf(signs) || undefined,
    note: move.note,
    comment: move.comment,
    lines: lines.length > 0 ? lines : undefined,
    key: move.key,
    danger: move.p_mistake === undefined ? undefined : percent(move.p_mistake),
    best: move.best && move.best_san ? stepOf(game, { san: move.best_san, uci: move.best }) : undefined,
    tempting: tempting && tempting.p >= LEAST_TEMPTING ? { ...stepOf(game, tempting), chance: percent(tempting.p) } : undefined,
    miss: move.p_miss === undefined ? undefined : percent(move.p_miss),
    curve: move.curve?.map(percent),
  };
}

export function shownGame(game: ReviewedGame): Game {
  const { index, sides, date, event, result, fen, comment, story } = game;
  const whiteStarts = fen.split(" ")[1] === "w";
  const moves = game.moves.map((move, ply) => shownMove(game, move, (ply % 2 === 0) === whiteStarts));
  return { index, sides, date, event, result, fen, comment, story, win: winPercent(game.eval), moves };
}
