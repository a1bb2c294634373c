// From a game's review, as the program writes it, to what the page shows.

/** A report keeps only these keys of a move, and only where they have a value. */
type ShownKey =
  | "eval"
  | "best"
  | "best_san"
  | "p_mistake"
  | "p_mistake_known"
  | "p_overlook"
  | "curve"
  | "likeliest"
  | "note"
  | "sign"
  | "key"
  | "shown";
type ReviewedMove = Schemas["NotedStep"] & Partial<Pick<Schemas["Move"], ShownKey>>;
export type Review = Omit<Schemas["Review"], "moves"> & { moves: ReviewedMove[] };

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

/** A variation within a variation becomes a line of its own, which repeats the moves that lead to it. */
function ownLines(variation: Schemas["Variation"], leadIn: Step[] = []): SideLine[] {
  const steps = [...leadIn];
  const inner = variation.moves.flatMap(({ san, uci, signs = [], comment = "", alternatives = [] }) => {
    const lines = alternatives.flatMap((alternative) => ownLines(alternative, steps));
    steps.push({ san, uci, mark: markOf(signs), comment });
    return lines;
  });
  return [{ title: "Your line", comment: variation.before, steps, closing: variation.after }, ...inner];
}

function shownMove(move: ReviewedMove, byWhite: boolean): GameMove {
  const own = move.signs ?? [];
  const signs = move.sign && !own.some((sign) => MOVE_SIGNS.includes(sign)) ? [move.sign, ...own] : own;
  const lines = [
    ...(move.shown ?? []).map(({ kind, moves }) => ({ title: TITLES[kind], steps: moves })),
    ...(move.alternatives ?? []).flatMap((variation) => ownLines(variation)),
  ].slice(0, MOST_LINES);
  const tempting = move.likeliest?.find(({ uci }) => uci !== move.best);
  const finalScore = move.san.endsWith("#") ? { mate: byWhite ? 1 : -1 } : { cp: 0 };
  const danger = move.p_mistake_known ?? move.p_mistake;
  const isJudged = danger != null;
  return {
    san: move.san,
    uci: move.uci,
    win: winPercent(move.eval ?? finalScore),
    score: move.eval ? scoreText(move.eval) : undefined,
    mark: markOf(signs) || undefined,
    note: move.note || undefined,
    comment: move.comment,
    lines: lines.length > 0 ? lines : undefined,
    key: move.key,
    danger: isJudged ? percent(danger) : undefined,
    best: isJudged && move.best && move.best_san ? { san: move.best_san, uci: move.best } : undefined,
    tempting:
      tempting && tempting.p >= LEAST_TEMPTING
        ? { san: tempting.san, uci: tempting.uci, chance: percent(tempting.p) }
        : undefined,
    miss: move.p_overlook == null ? undefined : percent(move.p_overlook),
    curve: move.curve?.map(percent),
  };
}

export function shownGame(game: Review): Game {
  const { index, sides, date, event, result, fen, comment, story } = game;
  const whiteStarts = fen.split(" ")[1] === "w";
  const moves = game.moves.map((move, ply) => shownMove(move, (ply % 2 === 0) === whiteStarts));
  return {
    index,
    sides,
    date,
    event,
    result,
    fen,
    comment,
    story: `${story.text} ${story.figures}`.trim(),
    win: winPercent(game.eval),
    moves,
  };
}
