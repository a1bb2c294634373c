import { report } from "./dom.js";

// The drill's memory. It is kept by player and by position, not by report, so next week's report finds it.

const PROGRESS_VERSION = 1;
const STORAGE_KEY = `blindspot-drill:${report.key}`;
const DAY = 24 * 60 * 60 * 1000;

/** @type {Map<string, Memory>} */
export const memories = new Map();
/** Why progress cannot be kept in this browser; empty if it can. */
export let storageFault = "";

/**
 * Of two memories of one position the later stands. Throws, and changes nothing, if the text is not ours.
 * @param {string} text
 */
function merge(text) {
  const stored = JSON.parse(text);
  if (stored?.format !== "blindspot-drill") throw new Error("it is not a file of drill progress");
  if (stored.version > PROGRESS_VERSION) throw new Error("it is from a newer Blindspot");
  if (stored.player && report.key && stored.player !== report.key) throw new Error(`it is the progress of ${stored.player}`);
  /** @type {[string, Memory][]} */
  const entries = Object.entries(stored.positions);
  const isWhole = entries.every(([, memory]) => [memory.streak, memory.due, memory.changed, memory.fails].every(Number.isFinite) && typeof memory.epd === "string");
  if (!isWhole) throw new Error("it is damaged");
  for (const [id, memory] of entries) {
    if (memory.changed > (memories.get(id)?.changed ?? -1)) memories.set(id, memory);
  }
  return entries.length;
}

export function progressText() {
  return JSON.stringify({ format: "blindspot-drill", version: PROGRESS_VERSION, player: report.key || undefined, positions: Object.fromEntries(memories) });
}

/** Reads before it writes: another tab may have gone on, and what cannot be read must not be overwritten. */
function synchronise() {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored !== null) merge(stored);
    if (memories.size > 0) localStorage.setItem(STORAGE_KEY, progressText());
    storageFault = "";
  } catch (error) {
    storageFault = error instanceof Error ? error.message : String(error);
  }
}

/** @param {string} text */
export function importProgress(text) {
  const count = merge(text);
  synchronise();
  return count;
}

/**
 * @param {Exercise} exercise
 * @param {(memory: Memory) => Partial<Memory>} change
 */
function remember(exercise, change) {
  const epd = `${exercise.fen.split(" ").slice(0, 4).join(" ")} id "${exercise.id}"; pv ${exercise.line.join(" ")};`;
  const memory = memories.get(exercise.id) ?? { streak: 0, due: 0, changed: 0, fails: 0, taste: null, epd };
  memories.set(exercise.id, { ...memory, ...change(memory), changed: Math.max(Date.now(), memory.changed + 1) });
  synchronise();
}

/**
 * @param {number} streak
 * @param {number} fails
 */
function daysUntilDue(streak, fails) {
  const byStreak = report.schedule[Math.min(fails, report.schedule.length - 1)];
  return byStreak[Math.min(streak, byStreak.length - 1)];
}

/**
 * @param {Exercise} exercise
 * @param {boolean} solved
 */
export function recordAnswer(exercise, solved) {
  synchronise();
  // Solving it again before it is due shows nothing new.
  if (solved && !isDue(exercise)) return;
  remember(exercise, ({ streak, fails }) => (solved
    ? { streak: streak + 1, due: Date.now() + DAY * daysUntilDue(streak + 1, fails) }
    : { streak: 0, due: Date.now(), fails: fails + 1 }));
}

/**
 * @param {Exercise} exercise
 * @param {Memory["taste"]} taste Given again, it is taken back.
 */
export function recordTaste(exercise, taste) {
  remember(exercise, (memory) => ({ taste: memory.taste === taste ? null : taste }));
}

/** @param {Exercise} exercise */
export function isDue(exercise) {
  return (memories.get(exercise.id)?.due ?? 0) <= Date.now();
}

synchronise();
