import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Study } from "../api/source";
import { type Column, COLUMNS, type Entry, entryOf, filtered, type Filters, orderOf, sorted } from "../model/games";
import { type Aspect, ASPECTS, gamesOfKind } from "../model/insights";
import { capitalised, counted, dateText, sentence } from "../model/words";
import { currentAddress, keepPlace, link, queryValue } from "./address";
import { Await, Field, More, Select } from "./controls";
import { useAnswer, useModel, usePortions } from "./hooks";
import { IconButton } from "./icons";

const ACCURACIES = [
  ["", "Any"],
  ["90-100", "90% or more"],
  ["80-89", "80 to 89%"],
  ["70-79", "70 to 79%"],
  ["0-69", "Under 70%"],
];

const CELLS: Record<Column, (entry: Entry) => ComponentChildren> = {
  opponent: (entry) => (
    <>
      <a href={link(`game/${entry.index}`)}>{entry.opponent}</a>
      {entry.rating !== null && <span class="quiet"> {entry.rating}</span>}
      {entry.counted === false && <span class="quiet"> · not in the plan</span>}
      {entry.fault && <div class="wrong">{sentence(entry.fault)}</div>}
    </>
  ),
  colour: ({ colour }) =>
    colour && <span class={`colour of-${colour.toLowerCase()}`} role="img" aria-label={colour} title={colour} />,
  result: ({ result }) => <span class={`chip ${result.toLowerCase()}`}>{result}</span>,
  accuracy: ({ accuracies }) => accuracies,
  opening: ({ opening }) => opening,
  speed: ({ speed }) => capitalised(speed),
  date: ({ date }) => dateText(date),
};

function Row({ entry, columns, isEditable }: { entry: Entry; columns: Column[]; isEditable?: boolean }) {
  return (
    <tr>
      {columns.map((column) => (
        <td class={column}>{CELLS[column](entry)}</td>
      ))}
      {isEditable && (
        <td class="edit">
          <IconButton
            icon="edit"
            label={`Edit the game against ${entry.opponent}`}
            href={link(`edit/${entry.index}`)}
          />
        </td>
      )}
    </tr>
  );
}

export function ShortGameTable({ rows }: { rows: GameRow[] }) {
  const columns: Column[] = ["opponent", "colour", "result", "accuracy", "date"];
  return (
    <table class="games">
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col" class={column}>
              {COLUMNS[column]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row key={row.index} entry={entryOf(row)} columns={columns} />
        ))}
      </tbody>
    </table>
  );
}

function Games({ rows, isEditable }: { rows: GameRow[]; isEditable: boolean }) {
  const kind = useModel(() => queryValue("kind"));
  const entries = useMemo(() => (kind ? gamesOfKind(rows, kind) : rows).map(entryOf), [rows]);
  const filters = useSignal<Filters>(Object.fromEntries(currentAddress().query));
  const fitting = useMemo(() => sorted(filtered(entries, filters.value), filters.value), [entries, filters.value]);
  const { shown, more } = usePortions(fitting, 50);
  const columns = Object.keys(COLUMNS) as Column[];
  const order = orderOf(filters.value);

  function change(name: keyof Filters, value: string) {
    keepPlace({ [name]: value });
    filters.value = { ...filters.value, [name]: value };
  }
  const field = (label: string, name: keyof Filters, type: "search" | "date") => (
    <Field label={label}>
      <input
        type={type}
        defaultValue={filters.value[name]}
        onInput={(event) => change(name, event.currentTarget.value)}
      />
    </Field>
  );
  const menu = (name: Column & keyof Filters, options: string[][]) =>
    options.length > 2 && (
      <Field label={COLUMNS[name]}>
        <Select options={options} chosen={filters.value[name]} onChange={(value) => change(name, value)} />
      </Field>
    );
  const valuesOf = (name: "colour" | "result" | "speed") => [
    ["", "Any"],
    ...[...new Set(entries.map((entry) => entry[name]))]
      .filter(Boolean)
      .sort()
      .map((value) => [value, capitalised(value)]),
  ];
  return (
    <div class="stack">
      <h1>{`${fitting.length < entries.length ? `${fitting.length} of ` : ""}${counted(entries.length, "game")}`}</h1>
      {kind && (
        <p class="quiet">
          {`${ASPECTS[kind.split(":")[0] as Aspect]}: ${kind.slice(kind.indexOf(":") + 1)}. `}
          <a href={link("games")}>Show all games</a>
        </p>
      )}
      <div class="filters" role="search">
        {field("Opponent or opening", "search", "search")}
        {menu("colour", valuesOf("colour"))}
        {menu("result", valuesOf("result"))}
        {menu("speed", valuesOf("speed"))}
        {menu("accuracy", ACCURACIES)}
        {field("From", "from", "date")}
        {field("To", "to", "date")}
      </div>
      <div class="card">
        <table class="games">
          <thead>
            <tr>
              {columns.map((column) => (
                <th
                  scope="col"
                  class={column}
                  aria-sort={column !== order.column ? undefined : order.descends ? "descending" : "ascending"}
                >
                  <button
                    type="button"
                    onClick={() => change("sort", order.column === column && !order.descends ? `-${column}` : column)}
                  >
                    {column === "opponent" && entries.every(({ colour }) => !colour) ? "Players" : COLUMNS[column]}
                  </button>
                </th>
              ))}
              {isEditable && <td />}
            </tr>
          </thead>
          <tbody>
            {shown.map((entry) => (
              <Row key={entry.index} entry={entry} columns={columns} isEditable={isEditable} />
            ))}
          </tbody>
        </table>
      </div>
      <p class="actions">
        <More show={more} />
        {fitting.length === 0 && entries.length > 0 && (
          <>
            No game fits. <a href={link("games")}>Clear the filters</a>
          </>
        )}
      </p>
    </div>
  );
}

export function GamesView({ study }: { study: Study }) {
  const asked = useAnswer(() => study.rows(), [study.rowsVersion()]);
  return <Await asked={asked}>{(rows) => <Games rows={rows} isEditable={study.library !== undefined} />}</Await>;
}
