// The views that the app and the offline report have in common.

import { link } from "../address";
import { linkButton, notice } from "../dom";
import { selectionOf } from "../study/selection";
import type { Study } from "../study/study";
import { drillView } from "./drill-view";
import { gameView } from "./game-view";
import { gamesView } from "./games-view";
import { planView } from "./plan-view";
import { positionsView } from "./positions-view";
import { profileView } from "./profile-view";
import { worksheetView } from "./worksheet-view";

const TABS = new Map([
  ["plan", "plan"],
  ["games", "games"],
  ["game", "games"],
  ["drill", "drill"],
  ["worksheet", "drill"],
  ["profile", "profile"],
  ["positions", "profile"],
]);

/** Empty if the view is none of these. */
export function tabOf(view: string) {
  return TABS.get(view) ?? "";
}

export async function studyView(study: Study, [view, first, second]: string[]) {
  if (view === "games") return gamesView(study);
  if (view === "game") return gameView(study, await study.game(Number(first)), parseInt(second) || 0);
  const [profile, cards] = await Promise.all([study.profile(), study.cards()]);
  const selection = selectionOf(profile, cards, first, second);
  if (view === "drill") return drillView(study, selection);
  if (view === "worksheet") return worksheetView(study.player, selection.exercises, profile?.causes ?? []);
  if (!profile)
    return notice(
      "There is no plan yet",
      "A plan needs ten reviewed games of one player.",
      linkButton("See the games", link("games"), true),
    );
  if (view === "positions") return positionsView(selection, await study.rows());
  return view === "plan" ? planView(study, profile, cards) : profileView(study.player, profile, cards.length);
}
