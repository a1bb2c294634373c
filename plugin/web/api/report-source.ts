// The offline report as a source: one file, with no engine behind it.

import { signal } from "@preact/signals";
import { Progress } from "../model/progress";
import type { Appearance, Puzzles, Study } from "./source";

/** What report.cpp puts into the page. */
export interface ReportData {
  player: string;
  key: string;
  /** On Lichess. */
  rating: number;
  games: Review[];
  rows: GameRow[];
  profile: Profile | null;
  drill: Card[];
  exercises: Exercise[];
  puzzles: Card[];
  schedule: Schemas["Schedule"];
}

export interface OverviewData {
  students: { name: string; file: string; profile: Profile }[];
}

export interface HomeworkData {
  student: string;
  homework: Homework;
}

const THEME_KEY = "blindspot-theme";
const LOOKS_KEY = "blindspot-looks";
const USUAL_LOOKS: Looks = { board: "blue", pieces: "classic", sounds: true, lines: true, size: 100 };

export function storedProgress(key: string, names: string[], schedule: number[][]) {
  return new Progress(names, schedule, {
    read: () => localStorage.getItem(key),
    write: (all) => localStorage.setItem(key, all()),
  });
}

/** The report's puzzles come round again once all are answered. */
function puzzlesOf(stock: Card[], progress: Progress): Puzzles {
  const [OTHER_THEME, SEEN] = [500, 2000]; // rating points
  return async (rating, themes) => {
    const distance = (card: Card) =>
      Math.abs((card.rating ?? rating) - rating) +
      (themes.length === 0 || card.themes?.some((theme) => themes.includes(theme)) ? 0 : OTHER_THEME) +
      SEEN * progress.entriesOf(card.id).length;
    return [...stock].sort((a, b) => distance(a) - distance(b)).slice(0, 1);
  };
}

export function studyOfReport(report: ReportData): Study {
  // By player, not by report, so that next week's report finds it.
  const progress = storedProgress(`blindspot-drill:${report.key}`, [report.key], report.schedule);
  const stock = [...report.drill.filter(({ kind }) => kind === "practice"), ...report.puzzles];
  return {
    player: report.player,
    rows: async () => report.rows,
    profile: async () => report.profile,
    cards: async () => report.drill,
    exercises: async () => report.exercises,
    async progress() {
      progress.refresh();
      return progress;
    },
    puzzles: () => puzzlesOf(stock, progress),
    rating: () => report.rating,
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
