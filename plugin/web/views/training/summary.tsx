import type { ComponentChildren } from "preact";
import { Agenda, DAILY_CARDS, type Material } from "../../model/agenda";
import { daysAfter, today } from "../../model/days";
import type { Progress } from "../../model/progress";
import { isLearnt, isUnderWay } from "../../model/schedule";
import { answersByDay, puzzleRatingOf } from "../../model/training-record";
import { counted } from "../../model/words";
import { Button } from "../controls";
import { Calendar } from "./calendar";

function Figure({ value, label }: { value: string | number; label: string }) {
  return (
    <div class="card figure">
      <strong>{value}</strong>
      <span class="quiet">{label}</span>
    </div>
  );
}

interface SummaryProps {
  title: string;
  /** All that the player has. */
  material: Material;
  progress: Progress;
  rating: number;
  /** What can be done next. */
  children: ComponentChildren;
}

/** Of today's training, and of the cards as they now stand. */
export function Summary({ title, material, progress, rating, children }: SummaryProps) {
  const { log } = progress;
  const answers = answersByDay(log).get(today()) ?? [];
  const own = answers.filter(({ practice }) => !practice);
  const rightOf = (some: LogEntry[]) => `${some.filter(({ what }) => what === "right").length} of ${some.length}`;
  const minutes = Math.ceil(answers.reduce((all, { seconds = 0 }) => all + seconds, 0) / 60);
  const now = puzzleRatingOf(log, rating, today());
  const gain =
    now -
    puzzleRatingOf(
      log.filter(({ day }) => day < today()),
      rating,
      today(),
    );

  const agenda = new Agenda(material, progress);
  const recalls = material.cards.map(({ id }) => ({ id, ...progress.recallOf(id) }));
  const underWay = recalls.filter(isUnderWay);
  const tomorrow = underWay.filter(({ due }) => due <= daysAfter(today(), 1)).length;
  const dismissed = recalls.filter(({ isDismissed }) => isDismissed);
  return (
    <>
      <h1>{title}</h1>
      <div class="figures">
        <Figure value={rightOf(own)} label="of your own positions right at once" />
        <Figure value={rightOf(answers.filter(({ practice }) => practice))} label="puzzles and exercises right" />
        <Figure
          value={`${now}${gain === 0 ? "" : ` (${gain > 0 ? "+" : "−"}${Math.abs(gain)})`}`}
          label="puzzle rating, on Lichess's scale"
        />
        <Figure value={counted(minutes, "minute")} label="of thinking today" />
      </div>
      <section class="card title-row today">
        <div>
          <p>{`${underWay.length} being learnt · ${recalls.filter(isLearnt).length} learnt · ${agenda.unseen.length} not yet begun`}</p>
          <p class="quiet">
            {`Tomorrow's session will have ${counted(Math.min(tomorrow, DAILY_CARDS), "repeat")}.`}{" "}
            {dismissed.length > 0 && (
              <Button
                class="plain"
                onClick={() => dismissed.forEach(({ id }) => progress.note({ card: id, what: "restored" }))}
              >
                Bring back {counted(dismissed.length, "dismissed card")}
              </Button>
            )}
          </p>
          <p class="actions">{children}</p>
        </div>
        <Calendar log={log} weeks={15} />
      </section>
    </>
  );
}
