import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Study } from "../../api/source";
import { Agenda, type Material } from "../../model/agenda";
import type { Progress } from "../../model/progress";
import { materialOf, type Selection } from "../../model/selection";
import { Session } from "../../model/session";
import { counted } from "../../model/words";
import { link, queryValue } from "../address";
import { Await, Button, LinkButton, Notice } from "../controls";
import { useAnswer } from "../hooks";
import { DrillTools } from "./drill-tools";
import { SessionView } from "./session-view";
import { Summary } from "./summary";

interface DrillProps {
  study: Study;
  profile: Profile | null;
  cards: Card[];
  selection: Selection;
}

function sessionOf({ study, selection }: DrillProps, material: Material, progress: Progress, isFirst: boolean) {
  const agenda = new Agenda(material, progress, queryValue("order") === "ranker");
  const options = { puzzles: study.puzzles(progress), rating: study.rating() };
  if (selection.way === "puzzles")
    return new Session([], progress, { ...options, endless: material.topics[0]?.themes ?? [] });
  if (selection.way === "exercises") return new Session(agenda.exerciseRound(), progress, options);
  if (selection.way === "cards" || !isFirst)
    return new Session(agenda.round(material.topics.length > 0), progress, options);
  return new Session(agenda.isFinished ? [] : agenda.session(), progress, {
    ...options,
    isDaily: true,
    done: agenda.answered,
  });
}

function Training(props: DrillProps & { progress: Progress; exercises: Exercise[]; rows: GameRow[] }) {
  const { study, profile, cards, selection, progress, exercises, rows } = props;
  // A round that is begun again is first too, unless the user has asked for more.
  const round = useSignal({ isFirst: true });
  const message = useSignal("");
  const usable = study.library ? exercises : exercises.filter(({ kind }) => kind !== "play-out");
  const everything = () => materialOf(undefined, profile, progress.withKeptCards(cards), usable);
  const material = () => materialOf(selection, profile, progress.withKeptCards(cards), usable);
  const session = useMemo(() => sessionOf(props, material(), progress, round.value.isFirst), [round.value]);
  const isDaily = selection.way === "session";
  const tools = (
    <DrillTools
      selection={selection}
      progress={progress}
      rows={rows}
      message={message}
      restart={() => (round.value = { ...round.value })}
    />
  );

  function end() {
    const daily = new Agenda(everything(), progress);
    const next = new Agenda(material(), progress);
    const more = selection.way === "exercises" ? next.exerciseRound() : next.round(false);
    const { length: due } = daily.due;
    if (selection.way === "exercises" && material().exercises.length === 0)
      return (
        <Notice title={`No exercise on ${selection.title}`} text="None of your errors here makes a fair one.">
          <LinkButton primary href={link(`drill/cause/${selection.cause}`)}>
            Train its positions and puzzles
          </LinkButton>
        </Notice>
      );
    const title = isDaily
      ? "Today's session is done"
      : more.length > 0
        ? `A round is done: ${selection.title}`
        : `Nothing more today: ${selection.title}`;
    return (
      <div class="stack">
        <Summary title={title} material={everything()} progress={progress} rating={study.rating()}>
          {!isDaily && !daily.isFinished && (
            <LinkButton primary href={link("drill")}>
              {due > 0 ? `Today's session, with ${counted(due, "repeat")} due` : "Today's session"}
            </LinkButton>
          )}
          {more.length > 0 && (
            <Button onClick={() => (round.value = { isFirst: false })}>
              {isDaily && due > 0 ? `Another round, of ${due} that are due` : "Another round"}
            </Button>
          )}
          <LinkButton primary={isDaily} href={link("drill/practice")}>
            Solve puzzles
          </LinkButton>
          {profile && <LinkButton href={link("plan")}>See the plan</LinkButton>}
        </Summary>
        {tools}
      </div>
    );
  }
  const title = isDaily
    ? "Today's session"
    : `${selection.way === "puzzles" ? "Puzzles" : "Train"}${selection.title && `: ${selection.title}`}`;
  return (
    <SessionView
      key={session}
      session={session}
      title={title}
      engine={study.library?.engine}
      rows={rows}
      tools={tools}
      end={end}
    />
  );
}

export function DrillView(props: DrillProps) {
  const { study } = props;
  const asked = useAnswer(() => Promise.all([study.progress(), study.exercises(), study.rows()]));
  return (
    <Await asked={asked}>
      {([progress, exercises, rows]) => <Training {...props} progress={progress} exercises={exercises} rows={rows} />}
    </Await>
  );
}
