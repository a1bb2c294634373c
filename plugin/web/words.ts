export function counted(count: number, noun: string) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(text: string) {
  return capitalised(text).replace(/[^.!?]$/, "$&.");
}

export function causeOf(error: unknown) {
  return error instanceof Error ? error.message : String(error);
}

export function percentText(chance: number) {
  return chance > 0 && chance < 0.005 ? "<1%" : `${Math.round(100 * chance)}%`;
}

/** @param date As 2024.05.17, with zeros for what is unknown. */
export function dateText(date: string) {
  return date.replaceAll(".00", "").replaceAll(".", "-");
}

export function gameTitle(game: { sides: { name: string }[] }) {
  return `${game.sides[0].name} – ${game.sides[1].name}`;
}
