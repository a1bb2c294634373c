// The ways in which games and positions come in.

import { link, type Query, untilLeft } from "../address";
import { button, type Child, filePicker, html } from "../dom";
import { causeOf } from "../words";
import { tell, tellFailure } from "./activity";
import type { Errand } from "./errand";
import { ask, send } from "./server";
import { me, NOBODY, ownPlayers, refreshState } from "./state";
import { askWho, enrol, resembles } from "./who";

/** The server's limit. It stops reading a larger upload, and then the browser cannot tell why. */
const LARGEST_UPLOAD = 50 * 2 ** 20;

export const SITES = [
  ["lichess", "Lichess"],
  ["chess.com", "chess.com"],
];

/** A file, a pasted text, or an account or a link. */
export type Input = File | { text: string } | { source: string };

/** A name becomes one of that site. A link, or a name with its site, stays. */
export function sourceOf(text: string, site: string) {
  return /[:/]/.test(text) ? text : `${site}:${text.replace(/^@/, "")}`;
}

export function post<Answer>(path: string, query: Query = {}, body?: File | string, signal?: AbortSignal) {
  if (body instanceof File && body.size > LARGEST_UPLOAD)
    throw new Error("it has more than 50 MB; compress it, or split it");
  return ask<Answer>(path, { method: "POST", query, body, signal });
}

/** Asks about each input in turn. One that fails is told of, and the others go on; if all fail, that throws. */
async function postEach<Answer>(path: string, inputs: Input[], query: Query, signal: AbortSignal, faults: string[]) {
  const answers = new Map<Input, Answer>();
  for (const input of inputs) {
    try {
      if ("source" in input)
        answers.set(input, await post(path === "games" ? "sources" : path, { ...query, ...input }, undefined, signal));
      else
        answers.set(
          input,
          await post(
            path,
            input instanceof File ? query : { ...query, encoding: "" },
            input instanceof File ? input : input.text,
            signal,
          ),
        );
    } catch (error) {
      if (signal.aborted) throw error;
      faults.push(input instanceof File ? `“${input.name}”: ${causeOf(error)}` : causeOf(error));
    }
  }
  if (answers.size === 0) throw new Error(faults.join(". "));
  return answers;
}

function together(surveys: Survey[]): Survey {
  const names = new Map<string, FoundName>();
  for (const name of surveys.flatMap((survey) => survey.names)) {
    const key = `${name.site}:${name.key}`;
    names.set(key, { ...name, games: name.games + (names.get(key)?.games ?? 0) });
  }
  const sum = (count: "games" | "of_strangers") => surveys.reduce((all, survey) => all + survey[count], 0);
  return {
    games: sum("games"),
    of_strangers: sum("of_strangers"),
    names: [...names.values()].sort((a, b) => b.games - a.games),
  };
}

/** Whose the games are, as the server is told it. It asks only where it cannot know. Null if the user gives up. */
async function ownersOf(survey: Survey, isOpponent: boolean, place: HTMLElement): Promise<Query | null> {
  const usual = isOpponent ? "opponent" : me() ? "student" : "me";
  if (survey.games === 0) {
    const [{ player }] = survey.names;
    if (player !== null || isOpponent) return { opponent: isOpponent && "true" };
    if (ownPlayers().every(({ id }) => id === 0)) return { standing: "me" };
    const [whom] = (await askWho(place, survey, usual))?.whose.values() ?? [];
    return !whom ? null : "id" in whom ? { people: whom.id } : { standing: "standing" in whom && whom.standing };
  }
  const known = survey.names.flatMap(({ player }) => (player === null ? [] : [player]));
  const spellings = ownPlayers().flatMap(({ aliases }) => aliases);
  const isInDoubt = survey.names.some((name) => name.player === null && resembles(name, spellings));
  if (!isOpponent && !isInDoubt && (survey.of_strangers === 0 || survey.names.length === 0))
    return { people: [...new Set(known)].join(",") };
  const answer = await askWho(place, survey, usual);
  // Player 0 stands for nobody, so that the server does not guess at an owner.
  return answer && { people: (await enrol(answer)).join(",") || "0", others: String(answer.keepsOthers) };
}

/** For one game that came without the user's name. */
function claimButtons({ games, newest }: Imported) {
  const player = me()?.id;
  async function claim(side: string) {
    const path = `games/${newest.game}/record`;
    const hasName = /\p{L}/u.test((await ask<GameRecord>(path)).tags[side] ?? "");
    const { index } = await send<GameRecord>("PUT", path, {
      player,
      side,
      tags: hasName ? {} : { [side]: me()?.name },
    });
    tell(["The game is now among yours."]);
    await refreshState();
    location.hash = link(`game/${index}`, { player });
  }
  if (games > 1 || player === undefined) return [];
  return ["White", "Black"].map((side) => button(`I had ${side}`, () => claim(side).catch(tellFailure)));
}

/** Brings games in, and says what became of them. `done` gets the first import that added any. */
export function addGames(
  errand: Errand,
  inputs: Input[],
  options: { isOpponent?: boolean; encoding?: string },
  done: (first: Imported) => unknown,
) {
  return errand.run("source" in inputs[0] ? "Getting the games…" : "Reading the games…", async (signal, waitAgain) => {
    const { encoding, isOpponent = false } = options;
    const faults: string[] = [];
    const surveys = await postEach<Survey>("names", inputs, { encoding }, signal, faults);
    const owners = await ownersOf(together([...surveys.values()]), isOpponent, errand.element);
    if (!owners) return;
    waitAgain();
    const imports = await postEach<Imported>("games", [...surveys.keys()], { ...owners, encoding }, signal, faults);
    const from = (input: Input) => (input instanceof File && inputs.length > 1 ? `“${input.name}”: ` : "");
    const all = [...imports.values()];
    const main = all.find(({ added }) => added > 0) ?? all[0];
    // An account's games are counted once all of them have come.
    const isCountedLater = (input: Input) => surveys.get(input)?.games === 0 && main.added > 0;
    const news = [...imports].flatMap(([input, { summary, messages }]) =>
      isCountedLater(input) ? messages : [from(input) + summary, ...messages],
    );
    await refreshState();
    if (main.games > 0 && main.newest.player === NOBODY)
      tell([...faults, ...news, "What you just added is kept under “Other games”."], ...claimButtons(main));
    else if (faults.length + news.length > 0) tell([...faults, ...news]);
    if (main.games > 0) await done(main);
  });
}

/** While the view is shown, files may be dropped anywhere on the page. */
export function dropZone(text: string, take: (files: File[]) => void, ...more: Child[]) {
  const zone = html(
    "div",
    { class: "drop-zone" },
    html("p", {}, text),
    html("p", { class: "actions" }, filePicker("Choose files", take, true), more),
  );
  const on = (type: "dragover" | "dragleave" | "drop") =>
    document.addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        zone.classList.toggle("ready", type === "dragover");
        if (type === "drop" && event.dataTransfer.files.length > 0) take([...event.dataTransfer.files]);
      },
      { signal: untilLeft() },
    );
  (["dragover", "dragleave", "drop"] as const).forEach(on);
  return zone;
}

/** Enter submits it; a pasted text keeps its lines. */
export function pasteBox(label: string, placeholder: string) {
  const box = html("textarea", {
    rows: 2,
    "aria-label": label,
    placeholder,
    required: true,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    box.form?.requestSubmit();
  });
  return box;
}
