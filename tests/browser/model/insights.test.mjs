import assert from "node:assert/strict";
import { test } from "node:test";
import { gamesOfKind, kindsOf, outcomesOf } from "../../../plugin/web/model/insights";
import { seeded } from "./samples.mjs";

process.env.TZ = "Asia/Tokyo";

/** Runs of five games, each beginning at some hour. `edge` gives what a game adds to the expected score. */
function history(draw, games, edge = () => 0) {
  let start = 0;
  return Array.from({ length: games }, (_, index) => {
    start = index % 5 > 0 ? start + 9e5 : Date.UTC(2025, 0, 1 + (2 * index) / 5, Math.floor(24 * draw()));
    const played = new Date(start).toISOString().slice(0, 19).replaceAll("-", ".").replace("T", " ");
    const isWhite = draw() < 0.5;
    const theirs = 1400 + Math.round(200 * draw());
    const wins = draw() < 1 / (1 + 10 ** ((theirs - 1500) / 400)) + edge(index);
    const sides = [
      { name: "Me", rating: 1500, judged: true, accuracy: 80 },
      { name: "Other", rating: theirs, judged: false, accuracy: null },
    ];
    return {
      index,
      played,
      date: played.slice(0, 10),
      site: "lichess",
      result: wins === isWhite ? "1-0" : "0-1",
      opening: `Opening ${Math.floor(8 * draw())}: A line`,
      speed: draw() < 0.5 ? "blitz" : "rapid",
      phase: draw() < 0.5 ? "middlegame" : "endgame",
      sides: isWhite ? sides : sides.reverse(),
    };
  });
}

const findings = (rows) => kindsOf(outcomesOf(rows)).filter(({ isBeyondLuck }) => isBeyondLuck);

test("luck seldom gives an insight, even to a player whose rating is too low", () => {
  const draw = seeded(1);
  for (const edge of [0, 0.1]) {
    const told = Array.from({ length: 100 }, () => findings(history(draw, 300, () => edge))).filter(
      ({ length }) => length > 0,
    );
    assert.ok(told.length <= 8, `${told.length} of 100`);
  }
});

test("a player who tires is told so, and the row leads to those games", () => {
  const rows = history(seeded(2), 500, (index) => (index % 5 >= 3 ? -0.25 : 0));
  const tired = findings(rows).find(({ z }) => z < 0);
  assert.equal(tired.name, "Fourth or later");
  assert.deepEqual(
    gamesOfKind(rows, `${tired.aspect}:${tired.name}`),
    rows.filter(({ index }) => index % 5 >= 3),
  );
});

test("the time of day is the user's own, and a game without one has none", () => {
  const [row] = history(seeded(3), 1);
  const timeOf = (changes) => outcomesOf([{ ...row, ...changes }])[0].kinds.time;
  assert.equal(timeOf({ played: "2025.01.01 23:00:00" }), "Morning (6 to 12)");
  assert.equal(timeOf({ played: "2025.01.01 23:00:00", site: "" }), "Evening (18 to 24)");
  assert.equal(timeOf({ played: "2025.01.01" }), "");
});
