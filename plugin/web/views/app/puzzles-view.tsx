import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Study } from "../../api/source";
import { Diagram } from "../../board/diagram";
import { cardOfPuzzle } from "../../model/cards";
import { post } from "../../model/intake";
import { numbered, turnAfter } from "../../model/position";
import type { Progress } from "../../model/progress";
import { sceneOf } from "../../model/scene";
import { Session } from "../../model/session";
import { counted, sentence, themeText } from "../../model/words";
import { keepPlace, link, queryValue } from "../address";
import { Await, Button, Field, Form, LinkButton, Select, Submit } from "../controls";
import { useAnswer } from "../hooks";
import { SessionView } from "../training/session-view";
import { useErrand, useLibrary } from "./errand";
import { DropZone, PasteBox } from "./intake";

/** Characters. A longer text is not kept in the address. */
const LONGEST_KEPT = 2000;
const FIRST_MOVES = [
  ["", "As the format has it"],
  ["solver", "The solver's"],
  ["opponent", "The opponent's"],
];
const THEMES =
  "fork pin skewer discoveredAttack hangingPiece trappedPiece deflection attraction sacrifice defensiveMove quietMove mateIn1 mateIn2 mateIn3 backRankMate kingsideAttack advancedPawn pawnEndgame rookEndgame opening";
const STATUSES = {
  sound: "✓ Sound",
  "not unique": "✗ It has a second solution",
  unsound: "✗ The solution is not the best",
};

/** It outlives the view, for when the user comes back from the analysis board. */
const rated = signal<Schemas["RatedPuzzles"] | undefined>(undefined);

function PuzzleCard({ puzzle }: { puzzle: RatedPuzzle }) {
  const turn = turnAfter(puzzle.fen);
  return (
    <section class="card tile">
      <Diagram scene={sceneOf(puzzle.fen, !turn.white)} />
      <span class="caption">{puzzle.id && puzzle.id !== "?" ? puzzle.id : `Number ${puzzle.index}`}</span>
      <h2>Rated {puzzle.rating}</h2>
      <p class="quiet">{`Likely ${puzzle.low} to ${puzzle.high} · ${turn.side} to play`}</p>
      <p class={puzzle.status === "sound" ? "right" : "wrong"}>{STATUSES[puzzle.status]}</p>
      <ul class="chips" aria-label="Themes">
        {puzzle.themes.map((theme) => (
          <li class="chip">{themeText(theme)}</li>
        ))}
      </ul>
      <details>
        <summary>Solution</summary>
        <p>
          {numbered(
            puzzle.fen,
            puzzle.solution.map(({ san }) => san),
          )}
          {puzzle.stops_short && ". The line stops before its point."}
        </p>
        {puzzle.alternative && (
          <p>{`${puzzle.status === "unsound" ? "Better is" : "Also good is"} ${puzzle.alternative}.`}</p>
        )}
      </details>
      <a href={link("analysis", { fen: puzzle.fen })}>Open on the board</a>
    </section>
  );
}

function RatingView({ solve }: { solve: (cards: Card[]) => void }) {
  const { server } = useLibrary();
  const errand = useErrand();
  function rate(body: File | string) {
    keepPlace({ text: typeof body === "string" && body.length <= LONGEST_KEPT && body });
    rated.value = undefined;
    errand.run(
      "Checking and rating…",
      async (cancelled) =>
        (rated.value = await post(server, "puzzles", { first_move: queryValue("first") }, body, cancelled)),
    );
  }
  useLayoutEffect(() => void (queryValue("text") && rate(queryValue("text"))), []);
  const { puzzles, messages } = rated.value ?? {};
  return (
    <div class="stack">
      <div class="title-row">
        <div>
          <h1>Rate a puzzle</h1>
          <p class="quiet">How hard it is for people, what it is about, and whether it has just one solution.</p>
        </div>
        <LinkButton href={link("puzzles")}>Solve puzzles</LinkButton>
      </div>
      <div class="split">
        <Form class="card stack" onSubmit={({ text }) => rate(text)}>
          <PasteBox label="A position as FEN, or puzzles as EPD, PGN or Lichess CSV" text={queryValue("text")} />
          <div class="actions">
            <Submit>Rate</Submit>
            <Field label="The first move">
              <Select options={FIRST_MOVES} chosen={queryValue("first")} onChange={(first) => keepPlace({ first })} />
            </Field>
          </div>
          {errand.status}
        </Form>
        <DropZone text="Or drop a file of up to 100 puzzles here." take={([file]) => rate(file)} />
      </div>
      {puzzles && (
        <div>
          <p role="status">
            {puzzles.length > 0
              ? `${counted(puzzles.length, "puzzle")} rated, on Lichess's puzzle scale.`
              : "No puzzle was found in that."}
          </p>
          {puzzles.length > 0 && (
            <Button onClick={() => solve(puzzles.flatMap((puzzle) => cardOfPuzzle(puzzle) ?? []))}>
              {puzzles.length > 1 ? "Solve them" : "Solve it"}
            </Button>
          )}
          {messages?.map((message) => <p class="wrong">{sentence(message)}</p>)}
          <div class="tiles puzzles">
            {puzzles.map((puzzle) => (
              <PuzzleCard puzzle={puzzle} />
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

function Solving({ study, progress }: { study: Study; progress: Progress }) {
  const theme = useSignal(queryValue("theme"));
  const options = { puzzles: study.puzzles(progress), rating: study.rating() };
  const session = useMemo(
    () => new Session([], progress, { ...options, endless: theme.value ? [theme.value] : [] }),
    [theme.value],
  );
  const tools = (
    <div class="card actions">
      <Field label="Theme">
        <Select
          options={[["", "Any"], ...THEMES.split(" ").map((one) => [one, themeText(one)])]}
          chosen={theme.value}
          onChange={(chosen) => keepPlace({ theme: (theme.value = chosen) })}
        />
      </Field>
      <LinkButton href={link("puzzles/rate")}>Rate a puzzle</LinkButton>
    </div>
  );
  return (
    <SessionView
      key={session}
      session={session}
      title="Puzzles"
      engine={study.library?.engine}
      tools={tools}
      end={() => tools}
    />
  );
}

export function PuzzlesView({ study, isRating }: { study: Study; isRating: boolean }) {
  const asked = useAnswer(() => study.progress());
  const session = useSignal<Session | undefined>(undefined);
  return (
    <Await asked={asked}>
      {(progress) => {
        if (!isRating && !queryValue("text")) return <Solving study={study} progress={progress} />;
        const solve = (cards: Card[]) =>
          (session.value = new Session(
            cards.map((task) => ({ role: "set", task })),
            progress,
          ));
        const rating = () => <RatingView solve={solve} />;
        return session.value ? (
          <SessionView
            key={session.value}
            session={session.value}
            title="Your puzzles"
            engine={study.library?.engine}
            end={rating}
          />
        ) : (
          rating()
        );
      }}
    </Await>
  );
}
