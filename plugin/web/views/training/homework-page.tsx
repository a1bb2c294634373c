// The file in which a student solves their homework.

import { useSignal } from "@preact/signals";
import { type HomeworkData, storedAppearance, storedProgress } from "../../api/report-source";
import { dayInWords } from "../../model/days";
import { answersText, markedCards, summaryOf } from "../../model/homework";
import { Session } from "../../model/session";
import { counted } from "../../model/words";
import { currentAddress, visit } from "../address";
import { Button, download } from "../controls";
import { Frame } from "../frame";
import { useModel } from "../hooks";
import { LooksForm } from "../looks-form";
import { Sheet } from "../worksheet-view";
import { MarkedCards } from "./marked-cards";
import { SessionView } from "./session-view";

export function HomeworkWords({ homework: { words, due } }: { homework: Homework }) {
  return (
    <>
      {words && <p class="coach-words">{words}</p>}
      {due && <p>To be done by {dayInWords(due)}.</p>}
    </>
  );
}

export function HomeworkPage({ data: { student, homework } }: { data: HomeworkData }) {
  const appearance = useModel(storedAppearance);
  // Its answers are scheduled once they are in a library.
  const progress = useModel(() => storedProgress(`blindspot-homework:${homework.key}`, [], [[0]]));
  const session = useSignal<Session | undefined>(undefined);
  const marked = markedCards(homework, progress.log);
  const { done, right } = summaryOf(marked);
  const title = `Homework for ${student}`;

  const open = marked.filter(({ isOver }) => !isOver);
  const isSaved = useSignal(false);

  function begin() {
    isSaved.value = false;

    session.value = new Session(
      open.map(({ card }) => ({ role: "set", task: card })),
      progress,
      { homework: homework.key, done: marked.length - open.length },
    );
  }
  function save() {
    download(`answers of ${student} ${homework.given}.json`, answersText(homework, progress.log));
    isSaved.value = true;
  }
  const overview = () => (
    <div class="narrow stack">
      <h1>{title}</h1>
      <section class="card">
        <HomeworkWords homework={homework} />
        <p>
          {done === 0
            ? `There ${marked.length === 1 ? "is" : "are"} ${counted(marked.length, "position")}. Your first move counts, so take your time.`
            : `You have done ${done} of ${marked.length}, and had ${right} right at once. Save your answers, and send that file to your coach.`}
        </p>
        {progress.fault.value && (
          <p class="wrong">This browser keeps nothing, so save your answers before you close the page.</p>
        )}
        <p class="actions">
          {open.length > 0 && (
            <Button primary onClick={begin}>
              {done === 0 ? "Start" : "Go on"}
            </Button>
          )}
          {done > 0 && (
            <Button primary={open.length === 0} onClick={save}>
              Save my answers
            </Button>
          )}
        </p>
        <p role="status">{isSaved.value && "The file is among your downloads. Send it to your coach."}</p>
      </section>
      <MarkedCards marked={marked.filter(({ isOver }) => isOver)} />
    </div>
  );
  void visit.value;
  const [view] = currentAddress().path;
  const tools = (
    <p class="actions">
      <Button class="plain" onClick={() => (session.value = undefined)}>
        Stop for now
      </Button>
    </p>
  );
  return (
    <Frame
      appearance={appearance}
      tabs={{ homework: "Homework", paper: "On paper" }}
      tab={view === "paper" ? view : "homework"}
    >
      {view === "settings" ? (
        <LooksForm />
      ) : view === "paper" ? (
        <div class="narrow worksheet">
          <p class="screen-only">
            <Button primary onClick={() => window.print()}>
              Print
            </Button>
          </p>
          <h1>{title}</h1>
          <HomeworkWords homework={homework} />
          <Sheet cards={homework.cards} />
        </div>
      ) : session.value ? (
        <SessionView key={session.value} session={session.value} title="Homework" tools={tools} end={overview} />
      ) : (
        overview()
      )}
    </Frame>
  );
}
