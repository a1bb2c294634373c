// The views that the app and the offline report have in common.

import type { Study } from "../api/source";
import { withLines } from "../model/cards";
import { selectionOf } from "../model/selection";
import { link } from "./address";
import { Await, LinkButton, Notice } from "./controls";

import { GamesView } from "./games-view";
import { useAnswer } from "./hooks";
import { InsightsView } from "./insights-view";
import { PlanView } from "./plan-view";
import { PositionsView } from "./positions-view";
import { ProfileView } from "./profile-view";
import { GameView } from "./review/game-view";
import { DrillView } from "./training/drill-view";
import { WorksheetView } from "./worksheet-view";

const TABS = new Map([
  ["plan", "plan"],
  ["games", "games"],
  ["game", "games"],
  ["insights", "insights"],
  ["drill", "drill"],
  ["worksheet", "drill"],
  ["profile", "profile"],
  ["positions", "profile"],
]);

/** Empty if the view is none of these. */
export function tabOf(view: string) {
  return TABS.get(view) ?? "";
}

/** The day's session goes on without the repertoire while that cannot be checked, as when the engine fails. */
export async function linesIfAny(study: Study) {
  return (await study.library?.lines().catch(() => [])) ?? [];
}

function FromProfile({ study, path: [view, kind, which] }: { study: Study; path: string[] }) {
  const wantsLines = kind === "lines" || kind === "opening-errors";
  async function allCards() {
    const lines = wantsLines ? study.library?.lines() : view === "drill" && !kind ? linesIfAny(study) : [];
    return withLines(await study.cards(), (await lines) ?? []);
  }
  const asked = useAnswer(() => Promise.all([study.profile(), allCards()]), [study.planVersion()]);
  return (
    <Await asked={asked}>
      {([profile, cards]) => {
        const selection = selectionOf(profile, cards, kind, which);
        if (view === "drill") return <DrillView study={study} profile={profile} cards={cards} selection={selection} />;
        if (view === "worksheet")
          return (
            <WorksheetView
              key={cards.length > 0}
              player={study.player}
              cards={selection.cards}
              causes={profile?.causes ?? []}
            />
          );
        if (!profile)
          return (
            <Notice title="There is no plan yet" text="A plan needs ten reviewed games of one player.">
              <LinkButton primary href={link("games")}>
                See the games
              </LinkButton>
            </Notice>
          );
        if (view === "positions") return <PositionsView study={study} selection={selection} />;
        return view === "plan" ? (
          <PlanView study={study} profile={profile} cards={cards} />
        ) : (
          <ProfileView player={study.player} profile={profile} cards={cards} />
        );
      }}
    </Await>
  );
}

export function StudyView({ study, path }: { study: Study; path: string[] }) {
  if (path[0] === "games") return <GamesView study={study} />;
  if (path[0] === "insights") return <InsightsView study={study} />;
  if (path[0] === "game") return <GameView study={study} index={Number(path[1])} ply={parseInt(path[2]) || 0} />;
  return <FromProfile study={study} path={path} />;
}
