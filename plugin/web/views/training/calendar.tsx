import { dayInWords, daysAfter, today, weekdayOf } from "../../model/days";
import { answersByDay, streakOf } from "../../model/training-record";
import { counted } from "../../model/words";

/** Answers on a day for the full colour. */
const FULL_DAY = 10;

export function streakText(log: LogEntry[]) {
  const streak = streakOf(log, today());
  return streak === 0 ? "No streak yet" : `${counted(streak, "day")} in a row`;
}

/** A column for each week, up to this one. */
export function Calendar({ log, weeks }: { log: LogEntry[]; weeks: number }) {
  const answers = answersByDay(log);
  const length = 7 * (weeks - 1) + weekdayOf(today()) + 1;
  const days = Array.from({ length }, (_, at) => daysAfter(today(), at + 1 - length));
  const trained = days.filter((day) => answers.has(day)).length;
  return (
    <figure class="training-days">
      <div class="calendar" role="img" aria-label={`Trained on ${counted(trained, "day")} of the last ${length}`}>
        {days.map((day) => {
          const count = answers.get(day)?.length ?? 0;
          return (
            <span
              class={count >= FULL_DAY ? "full" : count > 0 ? "some" : undefined}
              title={`${dayInWords(day)}: ${counted(count, "position")}`}
            />
          );
        })}
      </div>
      <figcaption>
        <span class="caption">Your last {weeks} weeks</span> {streakText(log)}
      </figcaption>
    </figure>
  );
}
