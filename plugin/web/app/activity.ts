// The strip under the tabs: work that goes on behind, and what the user should know of it.

import { link } from "../address";
import { button, byId, type Child, fill, html, linkButton } from "../dom";
import { causeOf, counted, sentence } from "../words";
import { ask } from "./server";
import { changeState, isConnected, isFetching, onChange, putSettings, refreshState, state } from "./state";

const JUST_NOW = 120; // seconds

const told = html("div", { role: "status" });

/** Stays until it is dismissed. */
export function tell(messages: string[], ...actions: Child[]) {
  fill(
    told,
    {},
    messages.length > 0 &&
      html(
        "div",
        { class: "strip" },
        html(
          "ul",
          {},
          messages.map((message) => html("li", {}, sentence(message))),
        ),
        actions,
        button("Dismiss", () => tell([])),
      ),
  );
}

export function tellFailure(error: unknown) {
  tell([causeOf(error)]);
}

export async function restoreBackup(name: string) {
  const { summary, messages } = await ask<Imported>("restore", { method: "POST", query: { day: name } });
  tell([`The backup is restored. ${summary}`, ...messages]);
  await refreshState();
  location.hash = link("home");
}

function fetchText(player: Player) {
  const status = player.accounts.map((account) => account.status).find(Boolean);
  return `Getting the games of ${player.name}${status ? `: ${status}` : "…"}`;
}

function reviewText(waiting: number, outdated: number) {
  const again = outdated === 0 ? "" : outdated === waiting ? " again" : `, ${outdated} of them again`;
  return `${counted(waiting, "game")} to review${again}${state.settings.paused ? ", paused" : ""}`;
}

/** The elements of these strips stay in the page, so that a click is not lost to an update. */
function workStrips() {
  const [fetching, reviewing] = [html("span", { class: "grows" }), html("span")];
  const bar = html("progress", { "aria-label": "Games reviewed" });
  const pause = button("", () => putSettings({ paused: !state.settings.paused }).catch(tellFailure));
  const cancel = () =>
    Promise.all(state.players.filter(isFetching).map(({ id }) => changeState("DELETE", `players/${id}/fetch`))).catch(
      tellFailure,
    );
  const strips = [
    html("div", { class: "strip" }, fetching, button("Cancel", cancel)),
    html("div", { class: "strip" }, reviewing, bar, pause),
  ];
  function draw() {
    const sum = (count: "reviewed" | "waiting" | "outdated") =>
      state.players.reduce((all, player) => all + player[count], 0);
    fetching.textContent = state.players.filter(isFetching).map(fetchText).join(" ");
    strips[0].hidden = !fetching.textContent;
    reviewing.textContent = reviewText(sum("waiting"), sum("outdated"));
    bar.max = Math.max(sum("reviewed") + sum("waiting"), 1);
    bar.value = sum("reviewed");
    pause.textContent = state.settings.paused ? "Go on" : "Pause";
    strips[1].hidden = sum("waiting") === 0 && !state.settings.paused;
  }
  onChange(draw);
  draw();
  return strips;
}

function faultText() {
  if (!isConnected) return "Blindspot has stopped. Your games are safe. Start it again, and it opens a new tab.";
  if (state.fault && !(state.loss && state.fault.startsWith(state.loss)))
    return `The reviews wait, and go on by themselves once this is mended: ${sentence(state.fault)}`;
  const failed = state.players
    .flatMap(({ accounts, opponent }) => (opponent ? [] : accounts))
    .find((account) => account.failed && !account.asked);
  if (failed) return `The games of ${failed.source} wait, and will be fetched again: ${sentence(failed.message)}`;
  return state.backups.fault && `No backup can be made: ${sentence(state.backups.fault)}`;
}

function lossOffer() {
  const [day] = state.backups.days;
  return html(
    "div",
    { class: "strip offer", role: "alert" },
    html(
      "span",
      { class: "grows" },
      html("strong", {}, sentence(state.loss)),
      day ? ` The last backup is of ${day}.` : " There is no backup.",
    ),
    day && button("Restore the backup", () => restoreBackup(day).catch(tellFailure), { class: "primary" }),
    linkButton("Restore an export", link("students")),
    button("Start afresh", () => changeState("DELETE", "loss").catch(tellFailure)),
  );
}

/** Says how many games each fetch has brought, also one that ended just before the page opened. */
function announceFetches() {
  const since = Date.now() / 1000 - JUST_NOW;
  function isNews({ source, asked, fetched_at, added }: Account) {
    const mark = asked ? "" : `${fetched_at} ${added}`;
    const last = sessionStorage.getItem(source);
    sessionStorage.setItem(source, mark);
    return !asked && added > 0 && fetched_at > since && mark !== last;
  }
  function look() {
    const news = state.players.flatMap(({ accounts }) => accounts).filter(isNews);
    if (news.length > 0) tell(news.map(({ source, added }) => `Added ${counted(added, "game")} from ${source}.`));
  }
  onChange(look);
  look();
}

export function showActivity() {
  const fault = html("p", { class: "strip wrong", role: "alert" });
  const loss = html("div");
  function draw() {
    fault.textContent = faultText();
    fault.hidden = !fault.textContent;
    if (Boolean(state.loss) !== loss.hasChildNodes()) fill(loss, {}, state.loss !== "" && lossOffer());
  }
  onChange(draw);
  draw();
  announceFetches();
  fill(byId("activity"), {}, loss, workStrips(), fault, told);
}
