import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { SITES, sourceOf } from "../../model/intake";
import { isFetching, NOBODY } from "../../model/library";
import { movesOf, OpeningTree } from "../../model/openings";
import { START, turnAfter } from "../../model/position";
import { arrowOf, sceneOf } from "../../model/scene";
import { counted, percentText, sentence } from "../../model/words";
import { goTo, keepPlace, link, queryValue, queryWords } from "../address";
import { Await, Button, Fault, Field, Form, LinkButton, Select, Submit, Table, TextInput, Waiting } from "../controls";
import { useAnswer, useKeys, useModel } from "../hooks";
import { IconButton } from "../icons";
import { Line, TypingForm } from "../notation";
import { Stage } from "../stage";
import { useLibrary } from "./errand";
import { DropZone, useIntake } from "./intake";

const COLOURS = [
  ["white", "White"],
  ["black", "Black"],
];

function Branches({ tree }: { tree: OpeningTree }) {
  const ply = tree.steps.value.length;
  if (tree.branches.value.length === 0)
    return (
      <p class="quiet">
        {ply === 0 ? "There are too few games with this colour." : "No move was played here often enough to list."}
      </p>
    );
  const share = (score: number | null) => <td>{score === null ? "–" : percentText(score)}</td>;
  return (
    <Table kind="branches" headings={["Move", "Games", "Score", "Expected"]}>
      {tree.branches.value.map(([san, line]) => (
        <tr>
          <th scope="row">
            <button type="button" class="move" onClick={() => tree.go([...tree.sans.value, san])}>
              {turnAfter(tree.fen.value).number} {san}
            </button>
            {line.leaves_book === ply + 1 && <span class="quiet"> leaves the book</span>}
            {line.weak && <span class="wrong"> scores badly</span>}
          </th>
          <td>{line.games}</td>
          {share(line.score)}
          {share(line.expected)}
        </tr>
      ))}
    </Table>
  );
}

function Findings<Path extends OpeningPath>({
  tree,
  title,
  paths,
  textOf,
}: {
  tree: OpeningTree;
  title: string;
  paths: Path[];
  textOf: (path: Path) => string;
}) {
  const shown = tree.through(paths);
  if (shown.length === 0) return null;
  return (
    <section class="card">
      <h2>{title}</h2>
      <ul class="findings">
        {shown.map((path) => (
          <li>
            <button type="button" class="move" onClick={() => tree.go(movesOf(path))}>
              {path.san || "The first position"}
            </button>
            <div>{textOf(path)}</div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Tree({ person, openings, children }: { person: Player; openings: Openings; children: ComponentChildren }) {
  const { server } = useLibrary();
  const tree = useModel(() => {
    const made = new OpeningTree(openings, (queryValue("colour") || undefined) as Colour | undefined);
    made.go(queryWords("moves"));
    return made;
  });
  const { traps, errors, lines } = openings;
  const [sans, fen, mistake] = [tree.sans.value, tree.fen.value, tree.mistake.value];
  const moves = sans.join(" ");
  const name = useAnswer((signal) => server.ask<Choices>("moves", { query: { moves }, signal }), [moves]).question
    .answer.value?.opening;
  useSignalEffect(() => keepPlace({ moves: tree.sans.value.join(" "), colour: tree.colour.value }));
  const back = () => tree.go(sans.slice(0, -1));
  const onMove = ({ san }: Step) => tree.go([...sans, san]);
  useKeys({ ArrowLeft: back, Home: () => tree.go([]) });
  const side = tree.flipped.value ? "black" : "white";
  const arrows = mistake ? [arrowOf(fen, mistake.mistake, "tempting")] : [];
  return (
    <Stage
      scene={{ ...sceneOf(fen, tree.flipped.value, tree.steps.value.at(-1)), arrows }}
      legal={tree.legal.value}
      onMove={onMove}
    >
      {children}
      <div class="controls">
        <div class="steps">
          <IconButton icon="first" label="First position" onClick={() => tree.go([])} />
          <IconButton icon="back" label="Back" onClick={back} />
        </div>
        <TypingForm legal={tree.legal.value} onMove={onMove} />
        <Field label={traps ? "They have" : "You have"}>
          <Select
            options={COLOURS}
            chosen={tree.colour.value}
            onChange={(colour) => [(tree.colour.value = colour as Colour), tree.go([])]}
          />
        </Field>
      </div>
      <section class="card moment-panel" aria-live="polite">
        <h2>{sans.length === 0 ? "The first position" : name || "Out of the book"}</h2>
        <Line fen={START} steps={tree.steps.value} shown={sans.length} go={(steps) => tree.go(sans.slice(0, steps))} />
        {mistake && <p class="hint">{mistake.text}</p>}
        <Branches tree={tree} />
        <p class="actions">
          <LinkButton href={link("analysis", { moves, side })}>Analyse</LinkButton>
          <LinkButton href={link("play", { moves, side, against: traps && person.id })}>
            {traps ? "Play it against their model" : "Play from here"}
          </LinkButton>
        </p>
      </section>
      <Findings
        tree={tree}
        title="Lines to play against them"
        paths={traps ?? []}
        textOf={(trap) =>
          `${percentText(trap.reach)} get here, and then ${percentText(trap.p_mistake)} go wrong. ${trap.text}`
        }
      />
      <Findings
        tree={tree}
        title="Repeated errors"
        paths={errors}
        textOf={(error) => `In ${counted(error.games, "game")}: ${error.text}`}
      />
      <Findings
        tree={tree}
        title="Lines that score badly"
        paths={lines.filter(({ weak }) => weak)}
        textOf={(line) =>
          `${percentText(line.score ?? 0)} in ${counted(line.games, "game")}, where the ratings expect ${percentText(line.expected ?? 0)}.`
        }
      />
    </Stage>
  );
}

function OpponentForm() {
  const library = useLibrary();
  const intake = useIntake(({ player }) => goTo("openings/prepare", { against: player }));
  const known = library.players.filter(({ id, games }) => id !== NOBODY && games > 0);
  return (
    <div class="start stack">
      <div>
        <h1>Prepare against an opponent</h1>
        <p class="quiet">
          Blindspot learns what they play, and looks for sound lines in which they are likely to go wrong.
        </p>
      </div>
      <Form
        class="card filters"
        onSubmit={({ name, site }) => intake.add([{ source: sourceOf(name.trim(), site) }], { isOpponent: true })}
      >
        <Field label="Their name">
          <TextInput name="name" required />
        </Field>
        <Field label="On">
          <Select name="site" options={SITES} />
        </Field>
        <Submit>Prepare</Submit>
      </Form>
      {intake.status}
      <DropZone
        text="Or drop PGN files of their games here."
        take={(files) => intake.add(files, { isOpponent: true })}
      />
      {known.length > 0 && (
        <p class="actions">
          Or against:
          {known.map(({ id, name }) => (
            <LinkButton href={link("openings/prepare", { against: id })}>{name}</LinkButton>
          ))}
        </p>
      )}
    </div>
  );
}

/** Says which games stand behind a preparation, and loudly if some are missing. */
function GamesNote({ person }: { person: Player }) {
  const library = useLibrary();
  const broken = person.accounts.find(({ failed, message }) => failed || message.includes("cancelled"));
  const games = counted(person.games, "game");
  return (
    <>
      {broken ? (
        <Fault text={`This rests on only ${games}, since not all could be fetched. ${sentence(broken.message)}`} />
      ) : (
        <p class="quiet">They have {games} here.</p>
      )}
      {person.accounts.length > 0 && (
        <Button class="plain" onClick={() => library.attempt(library.change("POST", `players/${person.id}/fetch`))}>
          {broken ? "Fetch the rest" : "Get their new games"}
        </Button>
      )}
    </>
  );
}

function OpeningsOf({ person, isOpponent }: { person: Player; isOpponent: boolean }) {
  const { server } = useLibrary();
  const asked = useAnswer((signal) =>
    server.ask<Openings>(`players/${person.id}/${isOpponent ? "preparation" : "openings"}`, { signal }),
  );
  const heading = (
    <div class="heading">
      <div>
        <h1>{isOpponent ? `Prepare against ${person.name}` : `Openings of ${person.name}`}</h1>
        {isOpponent && <GamesNote person={person} />}
      </div>
      <LinkButton href={link("openings/prepare")}>
        {!isOpponent ? "Prepare against someone" : asked.question.isOpen.value ? "Cancel" : "Another opponent"}
      </LinkButton>
    </div>
  );
  return (
    <>
      {!asked.question.answer.value && heading}
      <Await asked={asked} doing="Studying the openings. The first time, this can take a minute…">
        {(openings) => (
          <Tree person={person} openings={openings}>
            {heading}
          </Tree>
        )}
      </Await>
    </>
  );
}

export function OpeningsView({ player, prepares }: { player?: Player; prepares: boolean }) {
  const library = useLibrary();
  const person = library.playerWith(prepares ? Number(queryValue("against")) : (player?.id ?? NOBODY));
  if (!person || person.id === NOBODY) return <OpponentForm />;
  return isFetching(person) ? (
    <Waiting>Getting the games of {person.name}…</Waiting>
  ) : (
    <OpeningsOf person={person} isOpponent={prepares} />
  );
}
