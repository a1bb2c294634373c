// One person's repertoire, beside the tree of their games.

import { useSignal } from "@preact/signals";
import type { Study } from "../../api/source";
import type { OpeningWalk } from "../../model/openings";
import { fenAfterAll, numbered, START, turnAfter } from "../../model/position";
import { arrowOf } from "../../model/scene";
import { keepPlace, link, queryValue } from "../address";
import { useLibrary } from "../app/errand";
import { Await, Button, Choice, Fault, LinkButton } from "../controls";
import { useAnswer } from "../hooks";
import { BranchTable, useBranches } from "./branch-table";
import { type Editor, FilesPanel } from "./repertoire-files";
import {
  DeviationsPanel,
  ErrorNote,
  errorsAmong,
  ErrorsPanel,
  GapsPanel,
  LevelPanel,
  MainLinesPanel,
} from "./repertoire-panels";
import { COLOURS, useWalk, WalkLine, WalkStage } from "./walk-stage";

const TABS = ["Lines", "Gaps", "My level", "Errors", "Games", "Files"];

interface EditProps {
  walk: OpeningWalk;
  side: Colour;
  branches: Branches;
  editor: Editor;
}

/** For the line that is on the board. */
function LineActions({ walk, side, branches: { has_line, replaces }, editor }: EditProps) {
  const sans = walk.steps.value.map(({ san }) => san);
  const moves = walk.moves.value;
  const last = `${turnAfter(START, sans.length - 1).number} ${sans.at(-1)}`;
  const isOwnMove = turnAfter(walk.fen.value).white !== (side === "white");
  if (sans.length === 0) return null;
  const choose = (text: string) => (
    <Button
      primary={!has_line}
      onClick={() =>
        editor.change(
          { change: "choose", moves },
          `Your repertoire has ${numbered(START, sans)}.${replaces.length > 0 ? ` The lines behind ${replaces.join(", ")} are back if you add that again.` : ""}`,
        )
      }
    >
      {text}
    </Button>
  );
  if (has_line)
    return (
      <>
        {replaces.length > 0 && choose(`Play only ${last}`)}
        <Button
          onClick={() => editor.change({ change: "remove", moves }, `${last} is taken out, with what follows it.`)}
        >
          Take {last} out
        </Button>
      </>
    );
  if (replaces.length === 0)
    return isOwnMove ? choose("Add to my repertoire") : <span class="quiet">Play your answer, and add it.</span>;
  return (
    <>
      {choose(`Play this in place of ${replaces.join(", ")}`)}
      <Button onClick={() => editor.change({ change: "add", moves }, `${numbered(START, sans)} is a second choice.`)}>
        Keep both
      </Button>
    </>
  );
}

function NoteField({ walk, branches, editor }: EditProps) {
  const moves = walk.moves.value;
  if (!branches.has_line || !moves) return null;
  return (
    <textarea
      key={moves + branches.note}
      rows={Math.min(Math.ceil(branches.note.length / 50), 6) || 1}
      aria-label="Your note on this position"
      placeholder="Your note on this position"
      defaultValue={branches.note}
      onInput={({ currentTarget }) => editor.note(moves, currentTarget.value.trim())}
      onChange={({ currentTarget }) => editor.change({ change: "note", moves, note: currentTarget.value.trim() })}
    />
  );
}

export function RepertoireView({ study, person }: { study: Study; person: Player }) {
  const library = useLibrary();
  const { server, outbox } = library;
  const walk = useWalk();
  const colour = useSignal<Colour>(queryValue("colour") === "black" ? "black" : "white");
  const tab = useSignal(TABS.find((name) => name === queryValue("tab")) ?? TABS[0]);
  const edits = useSignal(0);
  const [side, path] = [colour.value, `players/${person.id}`];
  const version = `${edits.value} ${person.games}`;
  const ask =
    <Answer,>(part: string) =>
    (signal: AbortSignal) =>
      server.ask<Answer>(`${path}/${part}`, { query: { side }, signal });
  const branches = useBranches(walk, person.id, side, version);
  const survey = useAnswer(ask<Schemas["OpeningSurvey"]>("survey"), [side, person.games]);
  const check = useAnswer(ask<Schemas["RepertoireCheck"]>("repertoire"), [side, version]);

  const cards = useAnswer(async () => (await study.library?.lines()) ?? [], [version]);

  const editor: Editor = {
    note(moves, note) {
      outbox.send(`note ${side} ${moves}`, () =>
        server.send("PUT", `${path}/repertoire?side=${side}`, { change: "note", moves, note }),
      );
    },
    change(change, said) {
      outbox.send(`repertoire ${crypto.randomUUID()}`, async () => {
        await server.send("PUT", `${path}/repertoire?side=${side}`, change);
        editor.tell(said ? [said] : []);
      });
    },
    tell(said) {
      ++edits.value;
      const undo = { text: "Undo", run: async () => editor.change({ change: "undo" }) };
      library.tell(said, ...(said.length > 0 ? [undo] : []));
    },
  };
  function chooseSide(chosen: Colour) {
    colour.value = chosen;
    walk.show([]);
    keepPlace({ colour: chosen });
  }

  const { now } = branches;
  const isOwnTurn = turnAfter(walk.fen.value).white === (side === "white");
  const chosen = (now?.moves ?? [])
    .filter(({ place }) => place)
    .sort((a, b) => (isOwnTurn ? (a.place ?? 0) - (b.place ?? 0) : b.games - a.games));
  const boardOf = (fen: string) => fen.split(" ", 3).join();
  const errors = errorsAmong(cards.question.answer.value ?? [], side);
  const errorAt = (steps: Step[]) => errors.find(({ fen }) => boardOf(fen) === boardOf(fenAfterAll(START, steps)));
  // A mistake is also shown once it is on the board, as it is when it has just been added.
  const [earlier, played] = [errorAt(walk.steps.value.slice(0, -1)), walk.steps.value.at(-1)?.uci ?? ""];
  const isMistake =
    earlier?.kind === "unsound" && now?.has_line && ![...earlier.solution, ...earlier.alternatives[0]].includes(played);
  const error = errorAt(walk.steps.value) ?? (isMistake ? earlier : undefined);
  const [panel, query] = [
    { walk, side },
    { moves: walk.moves.value, side },
  ];
  return (
    <WalkStage
      {...panel}
      arrows={isOwnTurn ? chosen.map(({ uci }) => arrowOf(walk.fen.value, uci, "best")) : []}
      isSplit
      usual={chosen[0] ?? now?.moves[0]}
      heading={
        <div class="heading">
          <div>
            <h1>Openings of {person.name}</h1>
            <p>
              <a href={link(`drill/lines/${side}`)}>Drill the repertoire</a> ·{" "}
              <a href={link("openings/prepare")}>Prepare against someone</a>
            </p>
          </div>
          <Choice label="You have" options={COLOURS} chosen={side} onChange={chooseSide} />
        </div>
      }
    >
      <section class="card moment-panel">
        <h2>{walk.ply.value === 0 ? "The first position" : (branches.last?.name ?? "Out of the book")}</h2>
        {walk.line.value.length > 0 && <WalkLine walk={walk} line={walk.line.value} />}
        <Fault text={branches.asked.question.fault.value} retry={branches.asked.again} />
        {now && (
          <>
            <p class="actions">{!now.has_line && <LineActions {...panel} branches={now} editor={editor} />}</p>
            {error && tab.value !== "Errors" && (
              <p class="hint">
                <ErrorNote card={error} editor={editor} />
              </p>
            )}
            {isOwnTurn && chosen.length === 0 && tab.value !== "My level" && walk.legal.value.length > 0 && (
              <p>
                <Button onClick={() => (tab.value = "My level")}>Suggest moves</Button>
              </p>
            )}
            {now.note && <p class="hint">{now.note}</p>}
            <BranchTable key={side + walk.moves.value} {...panel} branches={now} isOwn />
            <NoteField {...panel} branches={now} editor={editor} />
          </>
        )}
        <p class="actions">
          <LinkButton href={link("analysis", query)}>Analyse</LinkButton>
          <LinkButton href={link("play", query)}>Play from here</LinkButton>
          {now?.has_line && <LineActions {...panel} branches={now} editor={editor} />}
        </p>
      </section>
      <section class="card tabs">
        <div class="tab-list" role="group" aria-label="Panels">
          {TABS.map((name) => (
            <button
              type="button"
              aria-pressed={name === tab.value}
              onClick={() => keepPlace({ tab: (tab.value = name) })}
            >
              {name}
            </button>
          ))}
        </div>
        {tab.value === "Lines" && (
          <Await asked={survey}>{(found) => <MainLinesPanel {...panel} survey={found} />}</Await>
        )}
        {tab.value === "Gaps" && <Await asked={check}>{(found) => <GapsPanel {...panel} check={found} />}</Await>}
        {tab.value === "My level" && <LevelPanel {...panel} rating={study.rating()} branches={now} />}
        {tab.value === "Errors" && (
          <Await asked={cards} doing="Checking your moves…">
            {(found) => <ErrorsPanel {...panel} cards={found} editor={editor} />}
          </Await>
        )}
        {tab.value === "Games" && (
          <Await asked={check}>{(found) => <DeviationsPanel {...panel} check={found} />}</Await>
        )}
        {tab.value === "Files" && (
          <FilesPanel
            person={person}
            side={side}
            editor={editor}
            isEdited={check.question.answer.value?.edited ?? false}
          />
        )}
      </section>
    </WalkStage>
  );
}
