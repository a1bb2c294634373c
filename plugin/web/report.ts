// The offline report: one file, with no engine behind it.

import { followAddress, showTabs, type Theme, useTheme } from "./frame";
import { Progress } from "./study/progress";
import { type Review, shownGame } from "./study/review";
import type { Study } from "./study/study";
import { studentsView } from "./views/students-view";
import { studyView, tabOf } from "./views/study-views";

/** What report.cpp puts into the page. */
export interface ReportData {
  player: string;
  key: string;
  games: Review[];
  rows: GameRow[];
  profile: Profile | null;
  drill: Card[];
  students: { name: string; file: string; profile: Profile }[] | null;
  schedule: Schemas["Schedule"];
}

const THEME_KEY = "blindspot-theme";

function studyOf(report: ReportData): Study {
  // By player, not by report, so that next week's report finds it.
  const key = `blindspot-drill:${report.key}`;
  const progress = new Progress([report.key], report.schedule, {
    read: () => localStorage.getItem(key),
    write: async (all) => localStorage.setItem(key, all),
  });
  return {
    player: report.player,
    rows: async () => report.rows,
    profile: async () => report.profile,
    cards: async () => report.drill,
    progress: async () => progress,
    async game(index) {
      const game = report.games.find((one) => one.index === index);
      if (!game) throw new Error("this report has no such game");
      return shownGame(game);
    },
  };
}

function storedTheme() {
  try {
    return (localStorage.getItem(THEME_KEY) ?? "system") as Theme;
  } catch {
    return "system"; // the browser keeps nothing for local files
  }
}

export function startReport(report: ReportData) {
  useTheme(storedTheme(), (theme) => localStorage.setItem(THEME_KEY, theme));
  const { students, games, profile } = report;
  if (students) {
    followAddress(async () =>
      studentsView(students.map(({ file, ...student }) => ({ ...student, href: `./${file}` }))),
    );
    return;
  }
  const study = studyOf(report);
  const isSingle = games.length === 1;
  const tabs = {
    ...(profile && { plan: "Plan" }),
    games: isSingle ? "Game" : "Games",
    drill: "Train",
    ...(profile && { profile: "Details" }),
  };
  followAddress((asked) => {
    const known = tabOf(asked[0]) ? asked : [profile && !isSingle ? "plan" : "games"];
    const path = known[0] === "games" && isSingle ? ["game", String(games[0].index)] : known;
    showTabs(tabs, tabOf(path[0]));
    return studyView(study, path);
  });
}
