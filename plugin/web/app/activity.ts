// The strip under the tabs: work that goes on behind, and what the user should know of it.

import { button, byId, fill, html } from "../dom";
import { causeOf, counted, sentence } from "../words";
import { isConnected, isFetching, onChange, putSettings, state } from "./state";

const told = html("div", { role: "status" });

/** Stays until it is dismissed. */
export function tell(messages: string[]) {
  fill(told, {}, messages.length > 0 && html("div", { class: "strip" },
    html("ul", {}, messages.map((message) => html("li", {}, sentence(message)))), button("Dismiss", () => tell([]))));
}

export function tellFailure(error: unknown) {
  tell([causeOf(error)]);
}

export function showActivity() {
  // These stay in the page, so that a click is not lost to an update.
  const text = html("span");
  const bar = html("progress", { "aria-label": "Games reviewed" });
  const pause = button("", () => putSettings({ paused: !state.settings.paused }).catch(tellFailure));
  const work = html("div", { class: "strip" }, text, bar, pause);
  const fault = html("p", { class: "strip wrong", role: "alert" });
  function draw() {
    const sum = (count: "reviewed" | "waiting") => state.players.reduce((all, player) => all + player[count], 0);
    const { paused } = state.settings;
    const fetched = state.players.find(isFetching);
    text.textContent = fetched ? `Getting the games of ${fetched.name}…` : `${counted(sum("waiting"), "game")} to review${paused ? ", paused" : ""}`;
    bar.max = Math.max(sum("reviewed") + sum("waiting"), 1);
    bar.value = sum("reviewed");
    pause.textContent = paused ? "Go on" : "Pause";
    work.hidden = sum("waiting") === 0 && !fetched && !paused;
    fault.textContent = !isConnected ? "Blindspot has stopped. Your games are safe. Start it again, and it opens a new tab." : state.fault && `Games cannot be reviewed: ${sentence(state.fault)}`;
    fault.hidden = !fault.textContent;
  }
  onChange(draw);
  draw();
  fill(byId("activity"), {}, work, fault, told);
}
