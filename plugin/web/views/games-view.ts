import { keepPlace, link, queryValue } from "../address";
import { button, type Child, fill, html, inPortions, labelled, select } from "../dom";
import type { Study } from "../study/study";
import { capitalised, counted, dateText, gameTitle, plainLetters, sentence } from "../words";

/** A game as its player sees it. If it is no one player's, its colour is empty, and its result is as in PGN. */
interface Entry {
  index: number;
  date: string;
  colour: string;
  opponent: string;
  rating: number | null;
  result: string;
  opening: string;
  speed: string;
  accuracy: number | null;
  accuracies: string;
  counted?: boolean;
  fault?: string;
}

const COLUMNS = {
  opponent: "Opponent",
  colour: "Colour",
  result: "Result",
  accuracy: "Accuracy",
  opening: "Opening",
  speed: "Speed",
  date: "Date",
};
type Column = keyof typeof COLUMNS;

const ACCURACIES = [
  ["", "Any"],
  ["90-100", "90% or more"],
  ["80-89", "80 to 89%"],
  ["70-79", "70 to 79%"],
  ["0-69", "Under 70%"],
];

export function entryOf(row: GameRow): Entry {
  const own = row.sides[0].judged === row.sides[1].judged ? undefined : Number(row.sides[1].judged);
  const scores = row.sides.flatMap(({ judged, accuracy }) => (judged ? (accuracy ?? []) : []));
  const shared = {
    ...row,
    accuracy: scores.length > 0 ? Math.min(...scores) : null,
    accuracies: scores.map((score) => `${score}%`).join(" / ") || "–",
  };
  if (own === undefined)
    return {
      ...shared,
      colour: "",
      opponent: row.event && gameTitle(row) === "White – Black" ? row.event : gameTitle(row),
      rating: null,
      result: row.result.replaceAll("1/2", "½"),
    };
  const results: Record<string, string> = {
    "1-0": own === 0 ? "Won" : "Lost",
    "0-1": own === 0 ? "Lost" : "Won",
    "1/2-1/2": "Drawn",
  };
  const { name, rating } = row.sides[1 - own];
  return {
    ...shared,
    colour: own === 0 ? "White" : "Black",
    opponent: name,
    rating,
    result: results[row.result] ?? "Open",
  };
}

function cellsOf(entry: Entry): Record<Column, Child | Child[]> {
  return {
    opponent: [
      html("a", { href: link(`game/${entry.index}`) }, entry.opponent),
      entry.rating !== null && html("span", { class: "quiet" }, ` ${entry.rating}`),
      entry.counted === false && html("span", { class: "quiet" }, " · not in the plan"),
      entry.fault && html("div", { class: "wrong" }, sentence(entry.fault)),
    ],
    colour:
      entry.colour &&
      html("span", {
        class: `colour of-${entry.colour.toLowerCase()}`,
        role: "img",
        "aria-label": entry.colour,
        title: entry.colour,
      }),
    result: html("span", { class: { Won: "right", Lost: "wrong" }[entry.result] }, entry.result),
    accuracy: entry.accuracies,
    opening: entry.opening,
    speed: capitalised(entry.speed),
    date: dateText(entry.date),
  };
}

function rowOf(entry: Entry, columns: Column[], editLink?: string) {
  const cells = cellsOf(entry);
  return html(
    "tr",
    {},
    columns.map((column) => html("td", { class: column }, cells[column])),
    editLink &&
      html("td", {}, html("a", { href: editLink, "aria-label": `Edit the game against ${entry.opponent}` }, "Edit")),
  );
}

export function shortGameTable(rows: GameRow[]) {
  const columns: Column[] = ["opponent", "colour", "result", "accuracy", "date"];
  return html(
    "table",
    { class: "games" },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        columns.map((column) => html("th", { scope: "col", class: column }, COLUMNS[column])),
      ),
    ),
    html(
      "tbody",
      {},
      rows.map((row) => rowOf(entryOf(row), columns)),
    ),
  );
}

/** The filters are those of the address. */
function filtered(entries: Entry[]) {
  const words = plainLetters(queryValue("search")).split(" ");
  const [from, to, accuracy] = ["from", "to", "accuracy"].map(queryValue);
  const [low, high] = accuracy.split("-").map(Number);
  const exact = (["colour", "result", "speed"] as const)
    .map((name) => [name, queryValue(name)] as const)
    .filter(([, value]) => value);
  return entries.filter((entry) => {
    // A game of which only the year or the month is known may be of any day in it.
    const date = dateText(entry.date);
    const text = plainLetters(`${entry.opponent} ${entry.opening} ${date}`);
    return (
      words.every((word) => text.includes(word)) &&
      exact.every(([name, value]) => entry[name] === value) &&
      date >= from.slice(0, date.length || undefined) &&
      (!to || (date !== "" && date <= to)) &&
      (!accuracy || (entry.accuracy !== null && entry.accuracy >= low && entry.accuracy <= high))
    );
  });
}

/** By the address: a column, with a minus before it for descending. */
function order() {
  const text = queryValue("sort");
  const column = text.replace("-", "");
  return Object.hasOwn(COLUMNS, column)
    ? { column: column as Column, descends: text.startsWith("-") }
    : { column: "date" as Column, descends: true };
}

function sorted(entries: Entry[]) {
  const { column, descends } = order();
  const { compare } = new Intl.Collator();
  const isUnknown = (entry: Entry) => Number(entry[column] === null || entry[column] === "");
  const ascending = (a: Entry, b: Entry) =>
    column === "accuracy" ? Number(a.accuracy) - Number(b.accuracy) : compare(a[column], b[column]);
  return [...entries].sort((a, b) => isUnknown(a) - isUnknown(b) || (descends ? ascending(b, a) : ascending(a, b)));
}

export async function gamesView(study: Study) {
  let entries = (await study.rows()).map(entryOf);
  const columns = Object.keys(COLUMNS) as Column[];
  const [title, head, body, foot] = [html("h1"), html("tr"), html("tbody"), html("p", { class: "actions" })];
  const headings = columns.map((column) =>
    html(
      "th",
      { scope: "col", class: column },
      button(column === "opponent" && entries.every(({ colour }) => !colour) ? "Players" : COLUMNS[column], () => {
        const now = order();
        change("sort", now.column === column && !now.descends ? `-${column}` : column);
      }),
    ),
  );

  function draw(least = 0) {
    const shown = sorted(filtered(entries));
    const { column, descends } = order();
    fill(title, {}, shown.length < entries.length && `${shown.length} of `, counted(entries.length, "game"));
    headings.forEach(
      (heading, at) => (heading.ariaSort = columns[at] !== column ? null : descends ? "descending" : "ascending"),
    );
    fill(
      foot,
      {},
      inPortions(body, shown, Math.max(50, least), (entry) => rowOf(entry, columns, study.editLink?.(entry.index))),
      shown.length === 0 && ["No game fits.", html("a", { href: link("games") }, "Clear the filters")],
    );
  }

  function change(name: string, value: string) {
    keepPlace({ [name]: value });
    draw();
  }

  function field(text: string, name: string, type: string) {
    const input = html("input", { type, value: queryValue(name), oninput: () => change(name, input.value) });
    return labelled(text, input);
  }

  const menu = (name: Column, options: string[][]) =>
    options.length > 2 &&
    labelled(
      COLUMNS[name],
      select(options, queryValue(name), (value) => change(name, value)),
    );
  const valuesOf = (name: "colour" | "result" | "speed") => [
    ["", "Any"],
    ...[...new Set(entries.map((entry) => entry[name]))]
      .filter(Boolean)
      .sort()
      .map((value) => [value, capitalised(value)]),
  ];
  study.onNewRows?.(async () => {
    entries = (await study.rows()).map(entryOf);
    draw(body.childElementCount);
  });
  draw();
  return html(
    "div",
    { class: "stack" },
    title,
    html(
      "div",
      { class: "filters", role: "search" },
      field("Opponent or opening", "search", "search"),
      menu("colour", valuesOf("colour")),
      menu("result", valuesOf("result")),
      menu("speed", valuesOf("speed")),
      menu("accuracy", ACCURACIES),
      field("From", "from", "date"),
      field("To", "to", "date"),
    ),
    html(
      "div",
      { class: "card" },
      html(
        "table",
        { class: "games" },
        html("thead", {}, fill(head, {}, headings, study.editLink && html("td"))),
        body,
      ),
    ),
    foot,
  );
}
