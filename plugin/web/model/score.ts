/** White's winning chance by Lichess's formula. */
export function winPercent({ cp = 0, mate }: Score) {
  if (mate !== undefined) return mate > 0 ? 100 : 0;
  return 100 / (1 + Math.exp(-0.00368208 * Math.min(Math.max(cp, -1000), 1000)));
}

export function scoreText({ cp = 0, mate, tablebase }: Score) {
  if (tablebase) return cp === 0 ? "½–½" : cp > 0 ? "1–0" : "0–1";
  if (mate !== undefined) return `#${mate}`.replace("-", "−");
  const pawns = (Math.abs(cp) / 100).toFixed(1);
  return (pawns === "0.0" ? "" : cp > 0 ? "+" : "−") + pawns;
}

/** Of a position in which the game has ended with this move. It is written as the result. */
export function finalScore(san: string, byWhite: boolean): Score {
  return { cp: san.endsWith("#") ? (byWhite ? 1000 : -1000) : 0, tablebase: true };
}

export function clockText(seconds: number) {
  const whole = Math.max(Math.floor(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (number: number) => String(number).padStart(2, "0");
  const tenths = seconds < 10 ? `.${Math.max(Math.floor(10 * seconds), 0) % 10}` : "";
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}${tenths}`;
}

export function durationText(seconds: number) {
  return seconds >= 90 ? `${Math.round(seconds / 60)} min` : seconds < 1 ? "under 1 s" : `${Math.round(seconds)} s`;
}
