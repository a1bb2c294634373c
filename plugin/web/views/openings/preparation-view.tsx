// The lines against one opponent.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Study } from "../../api/source";
import { post } from "../../model/intake";
import { lineOf, type OpeningWalk, refutedLine, startsWith } from "../../model/openings";
import { cardOfTrap, otherColour, Preparing } from "../../model/preparation";
import { arrowOf } from "../../model/scene";
import { Session } from "../../model/session";
import { capitalised, counted, sentence } from "../../model/words";
import { keepPlace, link, queryValue } from "../address";
import { useErrand, useLibrary } from "../app/errand";
import { Button, Choice, download, Fault, LinkButton, Notice, Waiting } from "../controls";
import { useAnswer, useModel } from "../hooks";
import { SessionView } from "../training/session-view";
import { BranchTable, useBranches } from "./branch-table";
import { PreparationSheet } from "./preparation-sheet";
import { LineFindings } from "./repertoire-panels";
import { COLOURS, Finding, useWalk, WalkLine, WalkStage } from "./walk-stage";

/** With fewer games of a colour, the server gives no chances. */
const FEWEST_GAMES = 10;
/** It looks at no more. */
const MOST_GAMES = 500;
const MOST_LISTED = 5;

/** Says which games stand behind a preparation, and loudly if some are missing. */
function GamesNote({ person, me }: { person: Player; me?: Player }) {
  const library = useLibrary();
  const broken = person.accounts.find(({ failed, message }) => failed || message.includes("cancelled"));
  const games = counted(person.games, "game");
  const rows = useAnswer(() => library.server.ask<GameRow[]>(`players/${person.id}/games`)).question.answer.value ?? [];
  const years = rows.slice(0, MOST_GAMES).flatMap(({ date }) => (date ? date.slice(0, 4) : []));
  const span = [...new Set([years.at(-1), years[0]])].join(" to ");
  return (
    <>
      {broken && (
        <Fault text={`This rests on only ${games}, since not all could be fetched. ${sentence(broken.message)}`} />
      )}
      <p class="quiet">
        From {person.games > MOST_GAMES ? `their newest ${MOST_GAMES} games` : `${games} of theirs`}
        {span && ` (${span})`}
        {me && (
          <>
            , and <a href={link("openings")}>the repertoire of {me.name}</a>
          </>
        )}
        .{" "}
        {person.accounts.length > 0 && (
          <Button class="plain" onClick={() => library.attempt(library.change("POST", `players/${person.id}/fetch`))}>
            {broken ? "Fetch the rest" : "Get their new games"}
          </Button>
        )}
      </p>
    </>
  );
}

function Progress({ preparing, colour }: { preparing: Preparing; colour: Colour }) {
  const { asking, stepsDone, searched } = preparing;
  if (stepsDone === 3) return null;
  const next = searched.value[colour] ? otherColour(colour) : colour;
  if (!asking.isOpen.value)
    return <Fault text={asking.fault.value || "The search was cancelled."} retry={() => preparing.begin(colour)} />;
  return (
    <div class="title-row errand">
      <Waiting>
        {stepsDone === 0 ? "Learning what they play…" : `Searching lines for when they have ${capitalised(next)}…`}
      </Waiting>
      <progress value={stepsDone} max={3} aria-label="Steps done" />
      <Button onClick={() => asking.cancel()}>Cancel</Button>
    </div>
  );
}

function TrapItem({ walk, trap, against }: { walk: OpeningWalk; trap: Trap; against: number }) {
  const [refuted, ifRight] = useModel(() => [refutedLine(trap), lineOf(trap, trap.if_right.moves)]);
  const { length } = trap.moves;
  const moves = refuted.slice(0, length).map(({ san }) => san);
  return (
    <li>
      <WalkLine walk={walk} title={trap.name ?? undefined} line={refuted} to={length} />
      <p>{trap.chances}</p>
      <WalkLine walk={walk} title="If they go wrong" line={refuted} from={length} />
      <p>{trap.fault}</p>
      <WalkLine walk={walk} title="If they do not" line={ifRight} from={length} />
      <p>
        {trap.if_right.text}{" "}
        <a href={link("play", { moves: moves.join(" "), side: otherColour(trap.colour), against })}>
          Play it against their model
        </a>
      </p>
    </li>
  );
}

export function PreparationView({ study, person, me }: { study: Study; person: Player; me?: Player }) {
  const library = useLibrary();
  const { server } = library;
  const walk = useWalk();
  const chosen = useSignal<Colour>(queryValue("colour") === "black" ? "black" : "white");
  const [colour, side] = [chosen.value, otherColour(chosen.value)];
  const preparing = useModel(() => new Preparing(server, person.id, me?.id));
  useLayoutEffect(() => {
    preparing.begin(colour);
    return () => preparing.asking.cancel();
  }, [colour]);
  const branches = useBranches(walk, person.id, colour);
  const session = useSignal<Session | undefined>(undefined);
  const saving = useErrand();
  const { likely, traps, errors, lines } = preparing.with(colour);
  const isSearched = preparing.searched.value[colour] !== undefined;
  const games = preparing.outline.value?.games?.[colour];
  const title = `Prepare against ${person.name}`;

  function chooseColour(theirs: Colour) {
    chosen.value = theirs;
    walk.show([]);
    keepPlace({ colour: theirs });
  }
  async function drill() {
    const slots = traps.map((trap) => ({ role: "practice" as const, task: cardOfTrap(trap) }));
    session.value = new Session(slots, await study.progress());
  }
  const withPgn = (take: (pgn: string) => unknown) =>
    saving.run("Writing the study…", async (signal) =>
      take(
        await server.askText(`players/${person.id}/preparation/pgn`, { query: { me: me?.id, search: colour }, signal }),
      ),
    );
  async function adopt({ id }: Player, line: Schemas["LikelyLine"]) {
    const moves = [...line.moves, ...line.then, ...line.advice].join(" ");
    await server.send("PUT", `players/${id}/repertoire?side=${side}`, { change: "add", moves });
    const undo = async () => {
      await server.send("PUT", `players/${id}/repertoire?side=${side}`, { change: "undo" });
      library.tell([]);
      await preparing.beginAgain(colour);
    };
    library.tell(["The line is in your repertoire, and the preparation is made again with it."], {
      text: "Undo",
      run: undo,
    });
    await preparing.beginAgain(colour);
  }
  async function keep(pgn: string) {
    const { added } = await post<Schemas["AddedAnalyses"]>(server, "analyses", {}, pgn);
    library.tell([`Its ${counted(added, "chapter")} are kept under Analysis.`]);
  }

  if (session.value) {
    const back = <Button onClick={() => (session.value = undefined)}>Back to the lines</Button>;
    const right = () => session.value?.turns.filter(({ isRight }) => isRight).length;
    return (
      <SessionView
        session={session.value}
        title={title}
        tools={<p class="actions">{back}</p>}
        end={() => (
          <Notice
            title="The drill is done"
            text={`You had ${right()} of ${counted(traps.length, "line")} right at once.`}
          >
            <Button primary onClick={() => library.attempt(drill())}>
              Once more
            </Button>
            {back}
          </Notice>
        )}
      />
    );
  }
  const steps = walk.steps.value;
  const passed = [...traps, ...errors].find(
    (path) => path.moves.length === steps.length && startsWith(lineOf(path), steps),
  );
  const onLine = [...traps, ...errors]
    .map(refutedLine)
    .find((line) => line.length > steps.length && startsWith(line, steps));
  const weak = lines.filter((line) => line.weak && !line.transposes).slice(0, MOST_LISTED);
  return (
    <>
      <WalkStage
        walk={walk}
        side={side}
        arrows={passed ? [arrowOf(walk.fen.value, passed.mistake, "tempting")] : []}
        usual={onLine?.[steps.length] ?? branches.now?.moves[0]}
        heading={
          <div class="heading">
            <div>
              <h1>{title}</h1>
              <GamesNote person={person} me={me} />
            </div>
            <Choice label="They have" options={COLOURS} chosen={colour} onChange={chooseColour} />
          </div>
        }
      >
        <Progress preparing={preparing} colour={colour} />
        {games !== undefined && games < FEWEST_GAMES && (
          <p class="hint">
            {games === 0
              ? `They have no game with ${capitalised(colour)} here.`
              : `They have only ${counted(games, "game")} with ${capitalised(colour)}, which is too few to give chances.  What follows rests mostly on what players of their rating do.`}
          </p>
        )}
        {isSearched && games !== 0 && (
          <p class="actions">
            {traps.length > 0 && <Button onClick={() => library.attempt(drill())}>Drill</Button>}
            <Button onClick={() => window.print()}>Print</Button>
            <Button
              onClick={() => withPgn((pgn) => download(`against ${person.name} with ${capitalised(side)}.pgn`, pgn))}
            >
              Save as PGN
            </Button>
            <Button onClick={() => withPgn(keep)}>Keep under Analysis</Button>
          </p>
        )}
        {saving.status}
        {likely.length > 0 && (
          <section class="card">
            <h2>What will probably be on the board</h2>
            <ul class="findings">
              {likely.map((line) => (
                <Finding
                  label={line.san}
                  name={line.name}
                  show={() => walk.show(lineOf(line, [...line.then, ...line.advice]), line.moves.length)}
                >
                  {line.text}{" "}
                  {me && line.advice.length > 0 && (
                    <Button class="plain" onClick={() => library.attempt(adopt(me, line))}>
                      Add it to my repertoire
                    </Button>
                  )}
                </Finding>
              ))}
            </ul>
          </section>
        )}
        {isSearched && games !== 0 && (
          <section class="card">
            <h2>Lines to play against them</h2>
            {traps.length === 0 && <p>No sound line was found in which they are likely to go wrong early.</p>}
            <ol class="traps">
              {traps.map((trap) => (
                <TrapItem key={trap.san} walk={walk} trap={trap} against={person.id} />
              ))}
            </ol>
          </section>
        )}
        <section class="card">
          <h2>
            {steps.length === 0 ? "Their games" : `Their games here: ${branches.last?.name ?? "out of the book"}`}
          </h2>
          {walk.line.value.length > 0 && <WalkLine walk={walk} line={walk.line.value} />}
          {branches.now && (
            <BranchTable
              key={colour + walk.moves.value}
              walk={walk}
              branches={branches.now}
              side={colour}
              isOwn={false}
            />
          )}
          <p class="actions">
            <LinkButton href={link("analysis", { moves: walk.moves.value, side })}>Analyse</LinkButton>
            <LinkButton href={link("play", { moves: walk.moves.value, side, against: person.id })}>
              Play their model from here
            </LinkButton>
            <LinkButton href={link("openings/prepare")}>Another opponent</LinkButton>
          </p>
        </section>
        {errors.length > 0 && (
          <section class="card">
            <h2>Errors that they repeat, in any opening</h2>
            <ul class="findings">
              {errors.slice(0, MOST_LISTED).map((error) => (
                <Finding label={error.san} show={() => walk.show(refutedLine(error), error.moves.length)}>
                  {`In ${counted(error.games, "game")}: ${error.text}`}
                </Finding>
              ))}
            </ul>
          </section>
        )}
        {weak.length > 0 && (
          <section class="card">
            <h2>Where they score badly</h2>
            <LineFindings walk={walk} lines={weak} />
          </section>
        )}
      </WalkStage>
      <PreparationSheet name={person.name} colour={colour} likely={likely} traps={traps} errors={errors} weak={weak} />
    </>
  );
}
