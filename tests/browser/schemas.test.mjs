// Every route's real answer fits the schema that /api/openapi.json gives for it, and has no key that the schema lacks.

import assert from "node:assert/strict";
import fs from "node:fs";

import path from "node:path";

import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import Ajv from "ajv/dist/2020.js";

import { here, startApp } from "./program.mjs";

/** Forbids unknown keys wherever a schema is used whole, and not as the base of another. */
function closed(schema, isBase = false) {
  if (Array.isArray(schema)) return schema.map((part) => closed(part, isBase));
  if (typeof schema !== "object" || schema === null) return schema;
  const copy = Object.fromEntries(Object.entries(schema).map(([key, part]) => [key, closed(part, key === "allOf")]));
  return schema.$ref && !isBase ? { ...copy, unevaluatedProperties: false } : copy;
}

test("answers fit their schemas", async (context) => {
  const address = new URL((await startApp(context, 6)).address);
  const headers = { Authorization: `Bearer ${address.searchParams.get("key")}` };
  const description = await (await fetch(`${address.origin}/api/openapi.json`)).json();
  const ajv = new Ajv({ strict: false });
  const components = closed(description.components);
  const untried = new Set(
    Object.entries(description.paths).flatMap(([route, methods]) =>
      Object.keys(methods).map((method) => `${method} ${route}`),
    ),
  );

  function check(schema, value, what) {
    const fits = ajv.compile({ ...closed(schema), components });
    assert.ok(fits(value), `${what}: ${JSON.stringify(fits.errors)}`);
  }

  async function ask(method, route, body, status = 200) {
    const described = `/api/${route.split("?")[0].replace(/\d+/, "{id}")}`;
    const operation = description.paths[described][method];
    const isJson = typeof body === "object";
    if (isJson) check(operation.requestBody.content["application/json"].schema, body, `The body of ${route}`);
    const response = await fetch(`${address.origin}/api/${route}`, {
      method: method.toUpperCase(),
      headers,
      body: isJson ? JSON.stringify(body) : body,
    });
    const type = response.headers.get("Content-Type");
    const answer = await (type === "application/json" ? response.json() : response.text());
    assert.equal(response.status, status, JSON.stringify(answer));
    check(operation.responses[status === 200 ? 200 : "default"].content[type].schema, answer, route);
    untried.delete(`${method} ${described}`);
    return answer;
  }

  const hungQueen = (day) =>
    `[Date "2025.03.1${day}"][White "Rival"][Black "YourName"]\n1. e4 { first } e5 $1 (1... c5 { or } 2. Nf3) 2. Nf3 Qh4 3. Nxh4 1-0\n\n`;
  const games =
    fs.readFileSync(path.join(here, "../support/club_games.pgn"), "utf8") + [0, 1, 2, 3].map(hungQueen).join("");
  await ask("post", "names", games);
  await ask("post", "games", games);
  await ask("post", "sample");
  await ask("post", "sources?source=lichess:ann");
  while ((await ask("get", "state")).players[1].studied < 16) await pause(200);

  for (const part of ["games", "pgn", "profile", "cards", "openings"])
    assert.notEqual(await ask("get", `players/1/${part}`), null);
  await ask("post", "games?player=Rival&opponent=true", [0, 1, 2, 3].map(hungQueen).join(""));
  await ask("get", "players/3/preparation");
  await ask("put", "players/1/repertoire?side=white", { change: "choose", moves: "e4 e5 Nf3" });
  await ask("post", "players/1/repertoire?side=black", "1. e4 e5 2. Nf3 Nc6 *");
  for (const part of ["survey", "branches", "repertoire", "repertoire/pgn"])
    await ask("get", `players/1/${part}?side=black`);
  for (const route of [
    "players/1/repertoire/cards",
    "players/3/preparation?me=1",
    "players/3/preparation/pgn?me=1",
    "games/13/deviation",
    "games/17/deviation",
    "scores?among=e4+d4",
    "candidates?moves=e4+e5",
  ])
    await ask("get", route);
  await ask("get", "players/0/profile");
  for (const game of [1, 2, 3, 13, 17, 18]) await ask("get", `games/${game}`);
  await ask("get", "games/99", undefined, 404);
  await ask("get", "games/1/pgn");
  await ask("get", "games/1/record");
  await ask("put", "games/1/record", { tags: { White: "Another" }, counted: false, comment: "A note" });
  await ask("delete", "games/18");

  const { line, basis } = await ask("get", "games/13/notes");
  await ask("put", "games/13/notes", { line: { ...line, drawings: ["Ge4"] }, basis });
  await ask("get", "players/1/played?side=black");
  await ask("post", "analyses", hungQueen(0));
  await ask("put", "analyses/1/notes", { line, basis });
  await ask("put", "analyses/1", { title: "A name" });
  for (const route of ["analyses", "analyses/1/notes", "analyses/1/pgn"]) await ask("get", route);
  await ask("post", "plays?base=60&player=1");
  await ask("put", "plays/2", { moves: [{ san: "e4", uci: "e2e4", clock: 60 }] });
  for (const route of ["plays", "plays/2", "plays/2/reply"]) await ask("get", route);
  await ask("post", "plays/2/draw");

  const memory = { streak: 1, due: 2, changed: 3, fails: 0, taste: "liked", epd: "" };
  await ask("put", "players/1/progress", { format: "blindspot-drill", version: 1, positions: { card: memory } });
  const cards = await ask("get", "players/1/practice?themes=fork&count=2");
  const log = [{ card: cards[0].id, at: 5, day: "2025-03-14", what: "wrong", tried: "e4" }];
  await ask("put", "players/1/progress", { format: "blindspot-drill", version: 2, positions: {}, log, cards });
  await ask("get", "players/1/progress");
  await ask("get", "players/1/exercises");
  assert.ok((await ask("get", "good-moves?moves=e4"))[0].includes("d2d4"));
  await ask("post", "players/1/homework", { key: "k", words: "Forks", given: "2025-03-14", due: "", cards });
  for (const route of ["homework", "homework/1/page"]) await ask("get", route);
  await ask("post", "players", { name: "Eve", standing: "student", aliases: [{ site: "", name: "Eve" }] });
  await ask("put", "players/4", { stated_rating: { value: 1300, scale: "FIDE" } });
  const { aliases } = await ask("post", "players/4/join?other=2");
  await ask("post", `aliases/${aliases[0].id}/part`);
  await ask("delete", `aliases/${aliases[1].id}`);
  await ask("post", "players/5/fetch");
  await ask("delete", "players/5/fetch");
  await ask("post", "import", await ask("get", "export"));
  await ask("post", `restore?day=${(await ask("delete", "players/3")).backups.days[0]}`);
  await ask("delete", "loss");
  await ask("delete", "homework/1");
  await ask("delete", "plays/2");
  await ask("put", "settings", { theme: "dark", paused: true, looks: { size: 80 }, cores: 1 });
  await ask("get", "schedule");

  for (const route of [
    "moves?moves=e4",
    "moves?moves=f3+e5+g4+Qh4",
    "reply",
    "lines?depth=9",
    "position",
    "position?moves=f3+e5+g4+Qh4",
    "position?moves=e4+e5+Nf3&try=Qh4",
  ])
    await ask("get", route);
  await ask("post", "puzzles", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra7;");
  await ask("post", "cancel?name=none");
  await ask("post", "quit");
  // Its events are the state, which has been checked.
  assert.deepEqual([...untried], ["get /api/events"]);
});
