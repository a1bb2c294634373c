// Homework that was set, and what came back.

import { dayInWords, dayOf, today } from "../../model/days";
import { answersIn, type Marked, markedCards, summaryOf } from "../../model/homework";
import type { Library } from "../../model/library";
import { parseProgress, progressText } from "../../model/progress-file";
import { causeOf, counted } from "../../model/words";
import { goTo, link } from "../address";
import { Await, Button, FilePicker, LinkButton, Notice, Table } from "../controls";
import { useAnswer } from "../hooks";
import { HomeworkWords } from "../training/homework-page";
import { MarkedCards } from "../training/marked-cards";
import { Sheet, Solutions } from "../worksheet-view";
import { DownloadButton, useLibrary } from "./errand";

interface Checked {
  assignment: Assignment;
  student: string;
  marked: Marked[];
}

async function checkedHomework(library: Library): Promise<Checked[]> {
  const { server } = library;
  const all = await server.ask<Assignment[]>("homework");
  const logOf = async (id: number) =>
    [id, (await server.ask<Schemas["ProgressFile"]>(`players/${id}/progress`)).log] as const;
  const logs = new Map(await Promise.all([...new Set(all.map(({ player }) => player))].map(logOf)));
  return all.map((assignment) => ({
    assignment,
    student: library.playerWith(assignment.player)?.name ?? "",
    marked: markedCards(assignment, logs.get(assignment.player) ?? []),
  }));
}

function statusOf({ assignment: { due }, marked }: Checked) {
  const { done, right, at } = summaryOf(marked);
  if (done === 0) return due && due < today() ? "No answers, and overdue" : "No answers yet";
  const when = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return `${done} of ${marked.length} done, ${right} right at once, on ${when}${due && dayOf(at) > due ? ", late" : ""}`;
}

/** Each file goes to its own student, whichever page it is given on. */
function AnswerPicker({ all, onAdded }: { all: Checked[]; onAdded: () => void }) {
  const library = useLibrary();
  async function add(file: File) {
    try {
      const assignments = all.map(({ assignment }) => assignment);
      const found = answersIn(parseProgress(await file.text()), assignments);
      for (const { assignment, progress } of found)
        await library.server.ask(`players/${assignment.player}/progress`, {
          method: "PUT",
          body: progressText(progress),
        });
      return `The answers of ${library.playerWith(found[0].assignment.player)?.name} are added.`;
    } catch (error) {
      return `${file.name} was not added: ${causeOf(error)}.`;
    }
  }
  async function take(files: File[]) {
    library.tell(await Promise.all(files.map(add)));
    onAdded();
  }
  return (
    <FilePicker multiple take={take}>
      Add students' answers
    </FilePicker>
  );
}

export function HomeworkSection() {
  const library = useLibrary();
  const asked = useAnswer(() => checkedHomework(library), [library.players.length]);
  const all = asked.question.answer.value ?? [];
  if (all.length === 0) return null;
  return (
    <section class="card stack">
      <div class="title-row">
        <h2>Homework</h2>
        <AnswerPicker all={all} onAdded={asked.again} />
      </div>
      <Table kind="homework" headings={["Student", "Due", "Done", "Wrong moves"]}>
        {all.map((one) => (
          <tr key={one.assignment.id}>
            <th scope="row">
              <a href={link(`homework/${one.assignment.id}`)}>{one.student}</a>
              <span class="caption">{`${counted(one.marked.length, "position")}, set on ${dayInWords(one.assignment.given)}`}</span>
            </th>
            <td>{one.assignment.due ? dayInWords(one.assignment.due) : "–"}</td>
            <td>{statusOf(one)}</td>
            <td>
              {one.marked
                .flatMap(({ tried }, at) => (tried.length > 0 ? `No. ${at + 1}: ${tried.join(", ")}` : []))
                .join("; ")}
            </td>
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function HomeworkView({ id }: { id: number }) {
  const library = useLibrary();
  const asked = useAnswer(() => checkedHomework(library));
  const remove = () =>
    confirm("Remove this homework? Answers to it can then no longer be added.") &&
    library.attempt(library.server.ask(`homework/${id}`, { method: "DELETE" }).then(() => goTo("students")));
  return (
    <Await asked={asked}>
      {(all) => {
        const one = all.find(({ assignment }) => assignment.id === id);
        if (!one)
          return (
            <Notice title="There is no such homework" text="It may have been removed.">
              <LinkButton href={link("students")}>See the people</LinkButton>
            </Notice>
          );
        const { assignment, student, marked } = one;
        return (
          <div class="worksheet">
            <h1>Homework for {student}</h1>
            <HomeworkWords homework={assignment} />
            <div class="screen-only">
              <p class="actions">
                <DownloadButton path={`homework/${id}/page`} file={`homework for ${student} ${assignment.given}.html`}>
                  Save the file for them
                </DownloadButton>
                <Button onClick={() => window.print()}>Print</Button>
                <AnswerPicker all={all} onAdded={asked.again} />
                <Button class="plain" onClick={remove}>
                  Remove
                </Button>
              </p>
              <p class="quiet">They open the file in a browser, need no connection, and send a small file back.</p>
              <h2>{statusOf(one)}</h2>
              <MarkedCards marked={marked} />
            </div>
            <div class="print-only">
              <Sheet cards={assignment.cards} />
              <Solutions cards={assignment.cards} />
            </div>
          </div>
        );
      }}
    </Await>
  );
}
