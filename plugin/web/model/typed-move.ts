// Moves as people type them.

function plain(text: string) {
  return text
    .replace(/^\d+\s*[.…]+/, "")
    .replace(/0/g, "O")
    .replace(/e\.?p\.?$|[\sx:+#=!?()-]/g, "");
}

/** SAN with as much or as little of the first square as one likes, and UCI. */
function spellingsOf({ san, uci }: Step) {
  if (san.startsWith("O")) return [plain(san), uci, `K${uci}`];
  const piece = /^[NBRQK]/.exec(san)?.[0] ?? "";
  const rest = uci.slice(2, 4) + uci.slice(4).toUpperCase();
  return [plain(san), uci, ...[uci[0], uci[1], uci.slice(0, 2)].map((from) => piece + from + rest)];
}

/** Gives the move, or else a sentence that says why there is none. */
export function typedMove(text: string, legal: Step[]): Step | string {
  const typed = plain(text.trim());
  const among = (fits: (spelling: string) => boolean) => legal.filter((move) => spellingsOf(move).some(fits));
  // The exact case first, since bxc4 and Bxc4 may both be legal.
  const found = [
    among((spelling) => spelling === typed),
    among((spelling) => spelling.toLowerCase() === typed.toLowerCase()),
    among((spelling) => spelling.toLowerCase() === `${typed.toLowerCase()}q`),
    legal.filter(({ san, uci }) => (san[0] + uci.slice(2, 4)).toLowerCase() === typed.toLowerCase()),
  ].find((moves) => moves.length > 0);
  if (!found) return `${text.trim() || "That"} is not a legal move here.`;
  return found.length === 1 ? found[0] : `Which one: ${found.map(({ san }) => san).join(" or ")}?`;
}
