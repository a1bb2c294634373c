import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Engine } from "../../api/source";
import type { Role } from "../../model/agenda";
import { isExercise, isOfRepertoire } from "../../model/cards";
import { dayInWords, today } from "../../model/days";
import { isLearnt } from "../../model/schedule";
import type { Session, Turn } from "../../model/session";
import { gameTitle, themeText } from "../../model/words";
import { gameLink } from "../address";
import { Button, Fault, Waiting } from "../controls";
import { useFocus } from "../hooks";
import { CardTask } from "./card-task";
import { PlayOutTask } from "./play-out-task";
import { QuestionTask } from "./question-task";

const ROLES: Record<Role, string> = {
  repeat: "A repeat",
  new: "New, from your games",
  again: "Once more",
  "follow-up": "A puzzle",
  practice: "Practice",
  set: "",
};

/** Themes that name a kind of position, and no idea. */
const VAGUE = /^(opening|quietMove|defensiveMove|crushing)$|Endgame$/;

function captionOf({ role, task, themes }: Turn) {
  if (task.kind === "line" && role !== "again")
    return role === "repeat" ? "A repeat from your repertoire" : "A line to learn";
  const isAlike =
    role === "follow-up" &&
    !isExercise(task) &&
    task.themes?.some((theme) => themes?.includes(theme) && !VAGUE.test(theme));
  return isAlike ? "The same theme in another position" : ROLES[role];
}

/** When the task comes again, or what it has done to the puzzle rating. */
function outlookOf(session: Session, { role, task }: Turn) {
  if (isExercise(task) || role === "set" || (task.kind === "line" && role === "practice")) return "";
  if (role === "practice" || role === "follow-up")
    return `${(task.themes ?? []).map(themeText).join(", ")}. Your puzzle rating is ${session.puzzleRating}.`;
  const recall = session.progress.recallOf(task.id);
  if (session.comesAgain(task)) return "It will come again in a moment.";
  if (isLearnt(recall)) return "You have learnt it, and it will not come again.";
  return recall.due > today() ? `It comes again on ${dayInWords(recall.due)}.` : "It will come again next time.";
}

function Closing({ session, turn, rows }: { session: Session; turn: Turn; rows: GameRow[] }) {
  const { task, role } = turn;
  const { progress } = session;
  const next = useFocus<HTMLButtonElement>([], true);
  const game = rows.find(({ index }) => index === task.index);
  const { taste } = progress.recallOf(task.id);
  return (
    <>
      <p class="quiet">
        {outlookOf(session, turn)}{" "}
        {game && (
          <>
            From <a href={gameLink({ index: game.index, ply: task.ply ?? 1 })}>{gameTitle(game)}</a>
          </>
        )}
      </p>
      <p class="actions">
        <button ref={next} type="button" class="primary" onClick={() => session.next()}>
          Next position
        </button>
        {role !== "set" &&
          !isExercise(task) &&
          !isOfRepertoire(task) &&
          (["liked", "disliked"] as const).map((what) => (
            <Button
              aria-pressed={taste === what}
              onClick={() => progress.note({ card: task.id, what: taste === what ? "indifferent" : what }, task)}
            >
              {what === "liked" ? "Like" : "Dislike"}
            </Button>
          ))}
        {["repeat", "new", "again"].includes(role) && (
          <Button class="plain" onClick={() => session.dismiss()}>
            Never again
          </Button>
        )}
      </p>
    </>
  );
}

interface SessionProps {
  session: Session;
  title: string;
  engine?: Engine;
  rows?: GameRow[];
  tools?: ComponentChildren;
  /** Is shown when the session is over. */
  end: () => ComponentChildren;
}

export function SessionView({ session, title, engine, rows = [], tools, end }: SessionProps) {
  useLayoutEffect(() => () => session.fetching.cancel(), [session]);
  const turn = session.turn.value;
  if (session.isOver.value) return <>{end()}</>;
  if (session.fetching.fault.value) return <Fault text={session.fetching.fault.value} retry={() => session.next()} />;
  if (!turn) return <Waiting>Finding a puzzle…</Waiting>;

  const { fault } = session.progress;
  const done = session.turns.length + (session.options.done ?? 0);
  const place = session.options.endless
    ? `Your puzzle rating: ${session.puzzleRating}`
    : `${done} of ${done + session.left}`;
  const heading = (
    <div class="heading">
      <div class="grows">
        <h1>{title}</h1>
        <p class="quiet">{[place, !session.options.endless && captionOf(turn)].filter(Boolean).join(" · ")}</p>
        {!session.options.endless && <progress value={done - 1} max={done + session.left} aria-label="Done" />}
        {fault.value && <strong>Your progress is not being kept ({fault.value}). Save it before you leave.</strong>}
      </div>
    </div>
  );
  const shared = {
    session,
    engine,
    heading,
    tools,
    closing: <Closing session={session} turn={turn} rows={rows} />,
  };
  const { task } = turn;
  if (!isExercise(task)) return <CardTask key={done} {...shared} card={task} />;
  if (task.kind === "play-out" && engine) return <PlayOutTask key={done} {...shared} exercise={task} engine={engine} />;
  return <QuestionTask key={done} {...shared} exercise={task} />;
}
