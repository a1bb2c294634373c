import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Agenda, DAILY_CARDS, DAILY_NEW } from "../../../plugin/web/model/agenda";
import { cardOfEpd, momentOf } from "../../../plugin/web/model/cards";
import { dayOf, today } from "../../../plugin/web/model/days";
import { answersIn, answersText, markedCards } from "../../../plugin/web/model/homework";
import { PlayOut } from "../../../plugin/web/model/play-out";
import { START } from "../../../plugin/web/model/position";
import { Progress } from "../../../plugin/web/model/progress";
import { parseProgress } from "../../../plugin/web/model/progress-file";
import { isAnswer, isLearnt, isUnderWay } from "../../../plugin/web/model/schedule";
import { Session } from "../../../plugin/web/model/session";
import { puzzleRatingOf, streakOf } from "../../../plugin/web/model/training-record";
import { seeded, settle, steps } from "./samples.mjs";

// West of Greenwich, and with a change to summer time on 9 March 2025.
process.env.TZ = "America/Los_Angeles";
const SCHEDULE = [
  [0, 1, 6, 15, 38, 95],
  [0, 1, 6, 14, 31, 68],
];
let now = 0;
Date.now = () => now;
const setClock = (day, hour = 12) => (now = new Date(2025, 2, day, hour).getTime());
beforeEach(() => setClock(1));

const EPD = `${START.split(" ", 4).join(" ")} id "x"; pv e4;`;
const FIRST_CARD = cardOfEpd("x", EPD);
const cardOf = (id, facts = {}) => ({ ...FIRST_CARD, id, cost: 20, causes: ["haste"], themes: ["fork"], ...facts });

/** Several that are made with one `stored` are tabs of one browser. */
function progressIn(stored = { text: null }) {
  return new Progress([], SCHEDULE, { read: () => stored.text, write: (all) => (stored.text = all()) });
}

function answer(progress, card, what) {
  progress.note({ card, what });
}

function earlierFile(memory) {
  const positions = { a: { streak: 0, due: 0, changed: 0, fails: 0, taste: null, epd: EPD, ...memory } };
  return parseProgress(JSON.stringify({ format: "blindspot-drill", version: 1, positions }));
}

test("a card of the evening is due the next morning, and an early answer changes nothing", () => {
  const progress = progressIn();
  setClock(1, 23);
  answer(progress, "a", "right");
  setClock(2, 6);
  assert.equal(new Agenda({ cards: [cardOf("a")] }, progress).due.length, 1);
  answer(progress, "a", "right");
  setClock(5);
  answer(progress, "a", "right");
  assert.deepEqual([progress.recallOf("a").streak, progress.recallOf("a").due], [2, "2025-03-08"]);
  answer(progress, "a", "wrong");
  answer(progress, "a", "wrong");
  assert.deepEqual([progress.recallOf("a").fails, progress.recallOf("a").due], [1, "2025-03-05"]);
});

test("two logs merge to the same in either order, and lose nothing", async () => {
  const [here, there] = [progressIn(), progressIn()];
  answer(here, "a", "wrong");
  answer(here, "a", "liked");
  setClock(2);
  answer(there, "a", "right");
  setClock(3);
  answer(here, "a", "right");
  const [ours, theirs] = [here.text(), there.text()];
  await here.import(here.parse(theirs));
  await there.import(there.parse(ours));
  await there.import(there.parse(ours));
  assert.equal(here.text(), there.text());
  const { streak, fails, taste } = here.recallOf("a");
  assert.deepEqual([streak, fails, taste], [2, 1, "liked"]);
});

test("progress of version 1 goes on, and a later record takes away no like, fail or streak", async () => {
  const progress = progressIn();
  await progress.import(earlierFile({ streak: 4, fails: 2, taste: "liked", changed: now - 9e8, due: now }));
  await progress.import(earlierFile({ streak: 1, changed: now - 8e8, due: now - 7e8 }));
  const { streak, fails, taste, due } = progress.recallOf("a");
  assert.deepEqual([streak, fails, taste, due], [4, 2, "liked", today()]);
  assert.deepEqual(progress.withKeptCards([])[0].line, ["e4"]);
  answer(progress, "a", "right");
  assert.ok(isLearnt(progress.recallOf("a")));
});

test("a clock that was ten years ahead hides no card", async () => {
  const progress = progressIn();
  setClock(3650);
  answer(progress, "b", "right");
  await progress.import(earlierFile({ streak: 2, changed: now, due: now + 5e8 }));
  setClock(1);
  const due = () => new Agenda({ cards: [cardOf("a"), cardOf("b")] }, progress).due.length;
  assert.equal(due(), 2);
  for (const card of "ab") answer(progress, card, "right");
  assert.equal(due(), 0);
});

test("a file that is wrong or cut is refused in plain words, and so is one that the store refuses", async () => {
  const progress = progressIn();
  answer(progress, "a", "right");
  const whole = JSON.parse(progress.text());
  for (const [text, cause] of [
    ["", /not a file of drill progress/],
    ["null", /not a file of drill progress/],
    [progress.text().slice(0, -9), /cut short/],
    [JSON.stringify({ ...whole, version: 3 }), /newer Blindspot/],
    [JSON.stringify({ ...whole, positions: null }), /it is damaged/],
    [JSON.stringify({ ...whole, log: [{ ...whole.log[0], at: -1 }] }), /it is damaged/],
    [JSON.stringify({ ...whole, cards: [{ id: "a" }] }), /it is damaged/],
  ])
    assert.throws(() => progress.parse(text), cause);
  const refusing = new Progress([], SCHEDULE, { read: () => null, accept: () => Promise.reject(new Error("no")) });
  await assert.rejects(refusing.import(progress.parse(progress.text())));
  assert.equal(refusing.log.length, 0);
});

test("a dismissed card stays away until it is brought back", () => {
  const progress = progressIn();
  const session = new Session([{ role: "new", task: cardOf("a") }], progress);
  session.fail("h3");
  session.dismiss();
  assert.ok(session.isOver.value);
  const due = () => new Agenda({ cards: progress.withKeptCards([]) }, progress).due.length;
  assert.equal(due(), 0);
  answer(progress, "a", "restored");
  assert.equal(due(), 1);
});

test("the practice fits the plan, and its questions have both answers", () => {
  const exercises = Array.from({ length: 60 }, (_, at) => ({
    id: `e${at}`,
    kind: ["safety", "pause", "play-out"][at % 3],
    right: at % 2 ? "yes" : "no",
    causes: ["hanging-pieces", "haste", "converting"],
  }));
  const kindsFor = (id) => {
    const slots = new Agenda({ cards: [], exercises, topics: [{ id, themes: ["fork"] }] }, progressIn()).session();
    return [...new Set(slots.map(({ task, themes }) => task?.kind ?? themes[0]))];
  };
  assert.deepEqual(kindsFor("hanging-pieces"), ["safety", "fork"]);
  assert.deepEqual(kindsFor("haste"), ["pause", "fork"]);
  assert.deepEqual(kindsFor("converting"), ["play-out", "fork"]);
  assert.deepEqual(kindsFor("missing-forks"), ["fork"]);
  const round = new Agenda(
    { exercises: exercises.filter(({ kind }) => kind === "safety") },
    progressIn(),
  ).exerciseRound();
  assert.equal(new Set(round.map(({ task }) => task.right)).size, 2);
});

test("over 60 days in two tabs the load stays bounded, no answer is lost, and cards outlast their games", async () => {
  const draw = seeded(1);
  const stored = { text: null };
  let [cards, answers, puzzleCount] = [[], 0, 0];
  const puzzles = async (rating, themes) => [cardOf(`p${++puzzleCount}`, { kind: "practice", rating, themes })];
  for (let day = 1; day <= 60; ++day) {
    // Each day's games give eight cards in pairs, and only the newest 120 still have their games.
    const played = Array.from({ length: day === 1 ? 120 : 8 }, (_, at) => ({
      id: `${day}.${at}`,
      moment: `${day}/${at >> 1}`,
    }));
    cards = [...cards, ...played.map(({ id, moment }) => cardOf(id, { moment, cost: 50 * draw() }))].slice(-120);
    if (day >= 30 && day < 40) continue; // a holiday
    setClock(day, day % 2 ? 23 : 6);
    const turns = [];
    // The first tab is left after a few answers.
    for (const [at, progress] of [progressIn(stored), progressIn(stored)].entries()) {
      progress.refresh();
      const material = { cards: progress.withKeptCards(cards), exercises: [], topics: [] };
      const session = new Session(new Agenda(material, progress).session(), progress, { puzzles, isDaily: true });
      await settle();
      while (!session.isOver.value && (at === 1 || turns.length < 6)) {
        turns.push(session.turn.value);
        now += 25000;
        ++answers;
        if (draw() < 0.8) session.solve();
        else session.fail("h3");
        await session.next();
      }
    }
    const own = turns.filter(({ role }) => role === "repeat" || role === "new");
    const roles = own.map(({ role }) => role);
    assert.ok(own.length <= DAILY_CARDS && roles.filter((role) => role === "new").length <= DAILY_NEW);
    assert.ok(turns.length >= 14 && turns.length <= 32, `${turns.length} on day ${day}`);
    assert.equal(new Set(own.map(({ task }) => momentOf(task))).size, own.length);
    assert.ok(!roles.join().includes("new,repeat"));
    assert.ok(turns.some(({ role }) => role === "follow-up"));
  }
  const progress = progressIn(stored);
  assert.equal(progress.log.filter(isAnswer).length, answers);
  assert.equal(streakOf(progress.log, today()), 21);
  const begun = new Set(progress.log.filter((entry) => isAnswer(entry) && !entry.practice).map(({ card }) => card));
  const known = progress.withKeptCards(cards).filter(({ id }) => begun.has(id));
  assert.equal(known.length, begun.size);
  assert.ok(begun.size > 60 && known.some(({ id }) => id.startsWith("1.")));
  assert.ok(known.map(({ id }) => progress.recallOf(id)).every((recall) => isUnderWay(recall) || isLearnt(recall)));
  assert.ok(new Agenda({ cards: known }, progress).due.length <= DAILY_CARDS);
});

test("the puzzle rating finds the solver's level", () => {
  const draw = seeded(2);
  const log = [];
  for (let at = 0; at < 150; ++at) {
    const rating = puzzleRatingOf(log, 1000, today());
    const what = draw() < 1 / (1 + 10 ** ((rating - 1700) / 400)) ? "right" : "wrong";
    log.push({ card: `p${at}`, at, day: dayOf(now), what, rating });
  }
  assert.ok(Math.abs(puzzleRatingOf(log, 1000, today()) - 1700) < 150);
});

test("homework comes back with each wrong move, and only to its own assignment", async () => {
  const homework = {
    key: "k",
    cards: [..."abcd"].map((id) => cardOf(id, { kind: id === "a" ? "reply" : "practice" })),
  };
  const student = progressIn();
  const session = new Session(
    homework.cards.map((task) => ({ role: "set", task })),
    student,
    { homework: "k" },
  );
  for (const go of [
    () => session.solve(),
    () => [session.fail("h3"), session.fail("a3"), session.solve()],
    () => session.fail(),
  ]) {
    go();
    await session.next();
  }
  const file = parseProgress(answersText(homework, student.log));
  const [{ progress }] = answersIn(file, [{ ...homework, key: "other" }, homework]);
  assert.deepEqual(
    markedCards(homework, progress.log).map(({ result, tried }) => [result, ...tried].join(" ")),
    ["right", "found h3 a3", "missed", "open"],
  );
  assert.deepEqual(progress.cards, [homework.cards[0]]);
  assert.throws(() => answersIn(file, []), /not in this library/);
});

test("a play-out ends when the win is gone, and can be taken back and won", async () => {
  const fen = "7k/8/5K2/8/8/8/8/6R1 w - - 0 1";
  const marks = [];
  const engine = {
    verdict: async (_, san) => ({ tried: { eval: { cp: san === "Rg8+" ? 0 : 900 }, reason: "gives the rook away" } }),
    choices: async ({ moves }) => ({ result: moves.at(-1).endsWith("#") ? "1-0" : null }),
    reply: async () => ({ san: "Kh7", uci: "h8h7" }),
  };
  const marker = { fail: (move) => marks.push(move), solve: () => marks.push("solved") };
  const game = new PlayOut({ fen, start: fen, before: [], right: "win" }, engine, 1500, marker);
  const play = (san) => [game.move(steps(san, game.fen.value)[0]), settle()][1];
  await play("Rg8+");
  assert.equal(game.ending.value.text, "Rg8+ gives the rook away. The win is gone.");
  game.takeBack();
  await play("Kf7");
  await play("Rh1#");
  assert.deepEqual(marks, ["Rg8+", "solved"]);
});
