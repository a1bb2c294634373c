export function counted(count: number, noun: string) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A file's or an account's name at the start keeps its letters. */
export function sentence(text: string) {
  return (/^\S+[.:/]\S/.test(text) ? text : capitalised(text)).replace(/[^.!?]$/, "$&.");
}

/** For searching: without capitals and accents. */
export function plainLetters(text: string) {
  const others: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe" };
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[ßøłđıæœ]/g, (letter) => others[letter]);
}

export function causeOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

export function percentText(chance: number) {
  return chance > 0 && chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`;
}

/** A prediction is never sure. */
export function chanceText(chance: number) {
  return chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : percentText(chance);
}

/** @param date As 2024.05.17, with zeros for what is unknown. */
export function dateText(date: string) {
  return date.replaceAll(".00", "").replaceAll(".", "-");
}

/** @param seconds Since 1970. */
export function dayText(seconds: number) {
  return new Date(1000 * seconds).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/** @param theme Lichess's, as in "mateIn2". */
export function themeText(theme: string) {
  return capitalised(theme.replace(/[A-Z]|\d+/g, " $&").toLowerCase());
}

export function gameTitle(game: { sides: { name: string }[] }) {
  return `${game.sides[0].name} – ${game.sides[1].name}`;
}
