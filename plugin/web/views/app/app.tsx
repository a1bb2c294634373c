// The app: the views of a report for any stored player, and those that need the server.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { studyOf } from "../../api/library-source";
import { followState, server } from "../../api/server";
import { Library, nameOf, NOBODY } from "../../model/library";
import { currentAddress, goTo, keepPlace, link, queryValue, visit } from "../address";
import { Await, LinkButton, Notice, Select } from "../controls";
import { Frame } from "../frame";
import { useAnswer, useDocumentEvent, useModel } from "../hooks";
import { IconButton } from "../icons";
import { StudyView, tabOf } from "../study-view";
import { ReviewProgress, Strips } from "./activity";
import { AnalysesView } from "./analyses-view";
import { AnalysisView } from "./analysis-view";
import { EditorView } from "./editor-view";
import { LibraryContext, useLibrary } from "./errand";
import { GameEditView } from "./game-edit-view";
import { HomeView } from "./home-view";
import { HomeworkView } from "./homework-view";
import { OpeningsView } from "../openings/openings-view";
import { PeopleView } from "./people-view";
import { PersonView } from "./person-view";
import { PlaySetupView } from "./play-setup-view";
import { PlayView } from "./play-view";
import { PuzzlesView } from "./puzzles-view";
import { SetHomeworkView } from "./set-homework-view";
import { SettingsView } from "./settings-view";
import { StartView } from "./start-view";

const TABS = {
  home: "Home",
  games: "Games",
  drill: "Train",
  insights: "Insights",
  play: "Play",
  analyses: "Analysis",
  openings: "Openings",
  puzzles: "Puzzles",
  students: "People",
};
/** Views that belong to another tab, or to none. */
const OTHER_VIEWS: Record<string, string> = {
  start: "",
  settings: "",
  analysis: "analyses",
  editor: "analyses",
  person: "students",
  homework: "students",
  edit: "games",
};

function tabFor(view: string) {
  const own = tabOf(view) || view;
  return Object.hasOwn(TABS, own) ? own : Object.hasOwn(OTHER_VIEWS, own) ? OTHER_VIEWS[own] : "home";
}

function View({ path, player }: { path: string[]; player?: Player }) {
  const library = useLibrary();
  const study = useModel(() => studyOf(library, player ?? (library.playerWith(NOBODY) as Player)));
  const [view, first] = path;
  const student = queryValue("student") ? library.playerWith(Number(queryValue("student"))) : player;
  if (view === "analyses") return <AnalysesView />;
  if (view === "analysis")
    return <AnalysisView study={study} player={player} id={Number(first) || undefined} ply={parseInt(path[2]) || 0} />;
  if (view === "editor") return <EditorView />;
  if (view === "play") return first ? <PlayView id={Number(first)} /> : <PlaySetupView player={player} />;
  if (view === "puzzles") return <PuzzlesView study={study} isRating={first === "rate"} />;
  if (view === "openings") return <OpeningsView study={study} player={player} prepares={first === "prepare"} />;
  if (view === "settings") return <SettingsView />;
  if (view === "students") return <PeopleView />;
  if (view === "person") return <PersonView id={Number(first)} />;
  if (view === "edit") return <GameEditView index={Number(first)} />;
  if (view === "homework" && first) return <HomeworkView id={Number(first)} />;
  if (view === "homework" && student) return <SetHomeworkView study={studyOf(library, student)} player={student} />;
  if (view === "start" || !player) return <StartView />;
  return tabOf(view) ? (
    <StudyView study={study} path={path} />
  ) : (
    <HomeView study={study} player={library.playerWith(player.id) ?? player} />
  );
}

function PlayerMenu({ player, tab }: { player?: Player; tab: string }) {
  const { ownPlayers } = useLibrary();
  const listed = player?.opponent ? [...ownPlayers, player] : ownPlayers;
  if (listed.length < 2) return null;
  const options = listed.map((one) => [String(one.id), nameOf(one)]);
  return (
    <Select
      key={player?.id}
      aria-label="Player"
      options={options}
      chosen={String(player?.id)}
      onChange={(id) => goTo(tab || "home", { player: id })}
    />
  );
}

function Running({ library }: { library: Library }) {
  const hasQuit = useSignal(false);
  // Chosen once for each visit, so that no view changes under the user's hands.
  const { path, player } = useMemo(() => {
    const chosen = library.chosenPlayer(queryValue("player") ? Number(queryValue("player")) : undefined);
    keepPlace({ player: chosen?.id });
    return { path: currentAddress().path, player: chosen };
  }, [visit.value]);
  useLayoutEffect(() => library.forgetOldNews(), [visit.value]);
  useLayoutEffect(() => {
    if (player && !player.opponent && player.id !== library.state.value.settings.player)
      library.attempt(library.putSettings({ player: player.id }));
  }, [player?.id]);
  useLayoutEffect(() => {
    followState(
      (state) => library.take(state),
      () => (library.isConnected.value = false),
    );
    library.fetchStaleAccounts();
    window.addEventListener("beforeunload", (event) => library.outbox.isEmpty.value || event.preventDefault());
  }, []);
  useDocumentEvent(
    "visibilitychange",
    () =>
      document.hidden ||
      library.refresh().then(
        () => library.fetchStaleAccounts(),
        () => {},
      ),
  );

  async function quit() {
    await library.outbox.settled();
    if (!library.outbox.isEmpty.value && !confirm("Your last changes could not be saved. Quit without them?")) return;
    await server.ask("quit", { method: "POST" });
    hasQuit.value = true;
  }

  if (hasQuit.value)
    return (
      <main>
        <Notice
          title="Blindspot has quit"
          text={`${library.outbox.isEmpty.value ? "Everything is saved. " : ""}You can close this tab.`}
        />
      </main>
    );
  const tab = tabFor(path[0]);
  return (
    <LibraryContext.Provider value={library}>
      <Frame
        appearance={library.appearance}
        tabs={TABS}
        tab={tab}
        strips={<Strips />}
        menu={
          <>
            <ReviewProgress />
            <PlayerMenu player={player} tab={tab} />
            {library.ownPlayers.length > 0 && <LinkButton href={link("start")}>Add games</LinkButton>}
          </>
        }
        exit={<IconButton icon="quit" label="Quit" onClick={() => library.attempt(quit())} />}
      >
        <View path={path} player={player} />
      </Frame>
    </LibraryContext.Provider>
  );
}

export function App() {
  const asked = useAnswer(async () => new Library(server, await server.ask<State>("state"), sessionStorage));
  const library = asked.question.answer.value;
  if (library) return <Running library={library} />;
  return (
    <main>
      <Await asked={asked}>{() => null}</Await>
    </main>
  );
}
