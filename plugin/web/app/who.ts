// The question "Who is this?", about the names in new games. Nothing is joined but by its answer.

import { button, fill, form, html, inPortions, labelled, select } from "../dom";
import { counted, plainLetters } from "../words";
import { send } from "./server";
import { me, NOBODY, state } from "./state";

/** A person who is there, a new one, or whoever another of the names is. */
export type Whom = { id: number } | { standing: Standing } | { like: FoundName };
export interface Answer {
  whose: Map<FoundName, Whom>;
  keepsOthers: boolean;
}

const SHOWN_AT_FIRST = 30;
const KEEPS_OTHERS = "keeps others";

export function handleText({ site, name }: Schemas["Handle"]) {
  return site ? `${name} on ${site === "lichess" ? "Lichess" : site}` : name;
}

const longWords = ({ name }: Schemas["Handle"]): string[] => plainLetters(name).match(/\p{L}{3,}/gu) ?? [];

/** Whether a name in a file may be another spelling of one of these. That is only ever a reason to ask. */
export function resembles(name: FoundName, others: Schemas["Handle"][]) {
  return name.site === "" && others.some((other) => longWords(other).includes(longWords(name)[0] ?? ""));
}

/** By their values in a menu. */
function candidates(name: FoundName, names: FoundName[], chosen: Map<FoundName, string>) {
  const user = me();
  const isNew = (other: FoundName) => other !== name && ["student", "opponent"].includes(chosen.get(other) ?? "");
  return [
    ["", "Choose…"],
    user ? [String(user.id), `Me (${user.name})`] : ["me", "Me"],
    ["student", "A new student"],
    ["opponent", "A new opponent"],
    ...names.flatMap((other, at) => (isNew(other) ? [[`like ${at}`, `The same as ${handleText(other)}`]] : [])),
    ...state.players
      .filter(({ id }) => id !== NOBODY && id !== user?.id)
      .map((player) => [String(player.id), `${player.name} (${player.standing})`]),
  ];
}

function whomOf(value: string, names: FoundName[]): Whom {
  if (value.startsWith("like ")) return { like: names[Number(value.slice(5))] };
  return /^\d/.test(value) ? { id: Number(value) } : { standing: value as Standing };
}

/** Known people are ticked, and so is a name that is in nearly all of the games, on whichever sites. */
function firstChoices({ names, games }: Survey, usual: Standing) {
  const chosen = new Map<FoundName, string>();
  for (const name of names) {
    if (name.player !== null && usual !== "opponent") chosen.set(name, String(name.player));
  }
  const gamesByKey = new Map<string, number>();
  for (const name of names) gamesByKey.set(name.key, name.games + (gamesByKey.get(name.key) ?? 0));
  const regulars = [...gamesByKey].filter(([, count]) => count >= 0.8 * games);
  for (const name of regulars.length === 1 ? names.filter(({ key }) => key === regulars[0][0]) : [])
    chosen.set(name, String(name.player ?? (usual === "student" ? "" : usual)));
  return chosen;
}

/**
 * Shows the question in `place`. Gives null if the user thinks better of it.
 * @param usual What a new name most likely is.
 */
export function askWho(place: HTMLElement, survey: Survey, usual: Standing) {
  const { names, games } = survey;
  const isAccount = games === 0;
  const chosen = firstChoices(survey, usual);
  const menus = new Map<FoundName, HTMLElement>();
  const keptLastTime = localStorage.getItem(KEEPS_OTHERS);
  const others = html("input", {
    type: "checkbox",
    checked: usual !== "opponent" && (keptLastTime ? keptLastTime === "true" : chosen.size === 0 && games <= 20),
  });
  const [list, more, fault] = [
    html("ul", { class: "names" }),
    html("div"),
    html("p", { class: "wrong", role: "alert" }),
  ];

  function drawMenus(changed?: FoundName) {
    for (const [name, holder] of menus) {
      if (name === changed) continue;
      const options = candidates(name, names, chosen);
      if (chosen.has(name) && !options.some(([value]) => value === chosen.get(name))) chosen.set(name, "");
      const menu = select(options, chosen.get(name) ?? "", (value) => {
        chosen.set(name, value);
        drawMenus(name);
      });
      menu.ariaLabel = `Who ${name.name} is`;
      menu.disabled = name.player !== null;
      fill(holder, {}, chosen.has(name) && menu);
    }
  }

  function entry(name: FoundName) {
    const like = name.player === null && state.players.find(({ aliases }) => resembles(name, aliases));
    const tick = html("input", { type: "checkbox", checked: chosen.has(name), hidden: isAccount });
    tick.addEventListener("change", () => {
      // A slip here would make a second person, so only a run of new students is filled in.
      const isRun = !like && [...chosen.values()].includes("student");
      const likeliest = usual === "opponent" ? usual : isRun ? "student" : "";
      if (tick.checked) chosen.set(name, String(name.player ?? likeliest));
      else chosen.delete(name);
      drawMenus();
    });
    menus.set(name, html("span"));
    queueMicrotask(drawMenus);
    return html(
      "li",
      {},
      html(
        "label",
        {},
        tick,
        ` ${handleText(name)} `,
        !isAccount &&
          html("span", { class: "quiet" }, counted(name.games, "game"), like && `; looks like ${like.name}`),
      ),
      menus.get(name),
    );
  }

  function drawList(wanted: string) {
    const fitting = names.filter((name) => chosen.has(name) || plainLetters(name.name).includes(plainLetters(wanted)));
    // Other spellings of a ticked name should not be lost among the opponents.
    const ticked = [...chosen.keys()];
    const alike = new Set(fitting.filter((name) => resembles(name, ticked)));
    const nearness = (name: FoundName) => (chosen.has(name) ? 2 : Number(alike.has(name)));
    menus.clear();
    fill(
      more,
      {},
      inPortions(
        list,
        fitting.sort((a, b) => nearness(b) - nearness(a)),
        Math.max(SHOWN_AT_FIRST, chosen.size),
        entry,
      ),
    );
  }

  return new Promise<Answer | null>((resolve) => {
    function submit() {
      if (!isAccount && usual !== "opponent") localStorage.setItem(KEEPS_OTHERS, String(others.checked));
      const open = [...chosen].find(([, value]) => value === "");
      if (open) fault.textContent = `Choose who ${open[0].name} is.`;
      else if (chosen.size === 0 && !others.checked)
        fault.textContent =
          usual === "opponent" ? "Tick a name." : "Tick a name, or keep the games under “Other games”.";
      else
        resolve({
          whose: new Map([...chosen].map(([name, value]) => [name, whomOf(value, names)])),
          keepsOthers: others.checked,
        });
    }
    const search = html("input", { type: "search", oninput: () => drawList(search.value) });
    drawList("");
    fill(
      place,
      {},
      form(
        submit,
        { class: "card stack who", "aria-label": "Who is this?" },
        html("h2", { tabindex: -1 }, "Who is this?"),
        !isAccount &&
          html(
            "p",
            { class: "quiet" },
            `${counted(games, "game")}. Tick each name whose games you want. One person may have several.`,
          ),
        names.length > SHOWN_AT_FIRST && labelled("Find a name", search),
        list,
        more,
        !isAccount &&
          usual !== "opponent" &&
          html("label", {}, others, " Keep the games of names without a tick, under “Other games”"),
        fault,
        html(
          "p",
          { class: "actions" },
          html("button", { type: "submit", class: "primary" }, "Add the games"),
          button("Cancel", () => resolve(null)),
        ),
      ),
    );
    place.querySelector("h2")?.focus();
  });
}

/** Makes the new people, and gives each their new names. Returns everybody's id. */
export async function enrol({ whose }: Answer) {
  const ids = new Map<FoundName, number>();
  let user: number | undefined;
  for (const [name, whom] of [...whose].sort(([, a], [, b]) => Number("like" in a) - Number("like" in b))) {
    const aliases = name.player === null ? [{ site: name.site, name: name.name }] : [];
    const known =
      "id" in whom ? whom.id : "like" in whom ? ids.get(whom.like) : whom.standing === "me" ? user : undefined;
    const { id, standing } =
      known === undefined
        ? await send<Player>("POST", "players", { ...whom, name: name.name, aliases })
        : await send<Player>("PUT", `players/${known}`, { aliases });
    if (standing === "me") user = id;
    ids.set(name, id);
  }
  return [...new Set(ids.values())];
}
