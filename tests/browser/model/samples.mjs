import { START } from "../../../plugin/web/model/position";
import { stepsOf } from "../../../plugin/web/model/rules";

export const steps = (sans, fen = START) => stepsOf(fen, sans.split(" "));
export const lineOf = (sans) => ({ before: "", moves: sans ? steps(sans) : [], after: "" });

/** Lets promises that are settled run their course. */
export const settle = () => new Promise(setImmediate);

/** A function whose calls stay open until the test answers them. */
export function unanswered() {
  const ask = (...given) => new Promise((answer, fail) => ask.calls.push({ given, answer, fail }));
  ask.calls = [];
  return ask;
}

/** A line as PGN would write it, without numbers. */
export function textOf({ before, moves, after }) {
  const noted = ({ san, signs = [], comment, alternatives = [] }) => [
    san + signs.join(""),
    comment && `{${comment}}`,
    ...alternatives.map((line) => `(${textOf(line)})`),
  ];
  return [before && `{${before}}`, ...moves.flatMap(noted), after && `{${after}}`].filter(Boolean).join(" ");
}

/** The user has Black. White hangs a pawn with the third move, Black overlooks it, and then hangs the queen. */
export function review() {
  const moves = steps("e4 e5 d4 a6 Nf3 Qh4 Nxh4").map((step) => ({
    ...step,
    eval: { cp: 0 },
    best: step.uci,
    best_san: step.san,
  }));
  const error = (ply, judgement, cp, better) => {
    const line = steps([...moves.slice(0, ply - 1).map(({ san }) => san), better].join(" ")).slice(ply - 1);
    Object.assign(moves[ply - 1], {
      judgement,
      key: true,
      eval: { cp },
      best: line[0].uci,
      best_san: line[0].san,
      note: "A note.",
      shown: [{ kind: "best", moves: line }],
    });
  };
  error(3, "mistake", -150, "Nf3");
  error(4, "inaccuracy", -50, "exd4 Qxd4 Nc6");
  error(6, "blunder", 900, "Nc6 dxe5");
  moves.forEach((move, at) => (move.clock = 100 - at));
  const side = { rating: 1200, scale: "Lichess", assumed: false, marked: true };
  return {
    index: 1,
    fen: START,
    tags: {},
    eval: { cp: 20 },
    moves,
    story: { turning_point: 6 },
    sides: [
      { ...side, judged: false },
      { ...side, rating: 900, judged: true },
    ],
  };
}

/** Gives numbers from 0 to 1, the same for the same seed. */
export function seeded(seed) {
  let state = 7919 * seed;
  return () => (state = (48271 * state) % 2147483647) / 2147483647;
}
