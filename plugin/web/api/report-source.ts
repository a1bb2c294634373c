// The offline report as a source: one file, with no engine behind it.

import { signal } from "@preact/signals";
import { Progress } from "../model/progress";
import type { Appearance, Study } from "./source";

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
const LOOKS_KEY = "blindspot-looks";
const USUAL_LOOKS: Looks = { board: "blue", pieces: "classic", sounds: true, lines: true, size: 100 };

export function studyOfReport(report: ReportData): Study {
  // By player, not by report, so that next week's report finds it.
  const key = `blindspot-drill:${report.key}`;
  const progress = new Progress([report.key], report.schedule, {
    read: () => localStorage.getItem(key),
    write: (all) => localStorage.setItem(key, all),
  });
  return {
    player: report.player,
    rows: async () => report.rows,
    profile: async () => report.profile,
    cards: async () => report.drill,
    progress: async () => progress,
    rowsVersion: () => "",
    planVersion: () => "",
    async game(index) {
      const review = report.games.find((one) => one.index === index);
      if (!review) throw new Error("this report has no such game");
      return { review, line: { before: review.comment, moves: review.moves, after: "" } };
    },
  };
}

/** Some browsers keep nothing for local files, and then the looks last for the visit. */
function ifStorable(work: () => void) {
  try {
    work();
  } catch {
    return;
  }
}

export function storedAppearance(): Appearance {
  const theme = signal<Theme>("system");
  const looks = signal(USUAL_LOOKS);
  ifStorable(() => {
    theme.value = (localStorage.getItem(THEME_KEY) ?? "system") as Theme;
    looks.value = { ...USUAL_LOOKS, ...JSON.parse(localStorage.getItem(LOOKS_KEY) ?? "{}") };
  });
  return {
    theme,
    looks,
    change(changes) {
      theme.value = changes.theme ?? theme.value;
      looks.value = { ...looks.value, ...changes.looks };
      ifStorable(() => {
        localStorage.setItem(THEME_KEY, theme.value);
        localStorage.setItem(LOOKS_KEY, JSON.stringify(looks.value));
      });
    },
  };
}
