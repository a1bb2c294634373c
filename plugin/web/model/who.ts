// The question "Who is this?", about the names in new games. Nothing is joined but by its answer.

import { signal } from "@preact/signals";
import type { Server } from "../api/source";
import { NOBODY } from "./library";
import { plainLetters } from "./words";

/** A person who is there, a new one, or whoever another of the names is. */
export type Whom = { id: number } | { standing: Standing } | { like: FoundName };
export interface Answer {
  whose: Map<FoundName, Whom>;
  keepsOthers: boolean;
}

export function handleText({ site, name }: Schemas["Handle"]) {
  return site ? `${name} on ${site === "lichess" ? "Lichess" : site}` : name;
}

const longWords = ({ name }: Schemas["Handle"]): string[] => plainLetters(name).match(/\p{L}{3,}/gu) ?? [];

/** Whether a name in a file may be another spelling of one of these. That is only ever a reason to ask. */
export function resembles(name: FoundName, others: Schemas["Handle"][]) {
  return name.site === "" && others.some((other) => longWords(other).includes(longWords(name)[0] ?? ""));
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

export class WhoIsThis {
  /** The ticked names, each with its value in the menu of `candidates`. */
  readonly chosen;
  readonly keepsOthers;
  readonly fault = signal("");

  /**
   * @param usual What a new name most likely is.
   * @param conclude Gets null if the user thinks better of it.
   */
  constructor(
    readonly survey: Survey,
    readonly usual: Standing,
    private readonly players: Player[],
    keptOthersLastTime: boolean | undefined,
    readonly conclude: (answer: Answer | null) => void,
  ) {
    this.chosen = signal(firstChoices(survey, usual));
    this.keepsOthers = signal(
      usual !== "opponent" && (keptOthersLastTime ?? (this.chosen.value.size === 0 && survey.games <= 20)),
    );
  }

  get isAccount() {
    return this.survey.games === 0;
  }

  /** A person who may have this name under another spelling. */
  likeness(name: FoundName) {
    return name.player === null ? this.players.find(({ aliases }) => resembles(name, aliases)) : undefined;
  }

  /** Values with their texts. */
  candidates(name: FoundName) {
    const user = this.players.find(({ standing }) => standing === "me");
    const isNew = (other: FoundName) =>
      other !== name && ["student", "opponent"].includes(this.chosen.value.get(other) ?? "");
    return [
      ["", "Choose…"],
      user ? [String(user.id), `Me (${user.name})`] : ["me", "Me"],
      ["student", "A new student"],
      ["opponent", "A new opponent"],
      ...this.survey.names.flatMap((other, at) =>
        isNew(other) ? [[`like ${at}`, `The same as ${handleText(other)}`]] : [],
      ),
      ...this.players
        .filter(({ id }) => id !== NOBODY && id !== user?.id)
        .map((player) => [String(player.id), `${player.name} (${player.standing})`]),
    ];
  }

  /** The ticked names come first, and then their other spellings, which should not be lost among the opponents. */
  listed(search: string) {
    const chosen = this.chosen.value;
    const fitting = this.survey.names.filter(
      (name) => chosen.has(name) || plainLetters(name.name).includes(plainLetters(search)),
    );
    const ticked = [...chosen.keys()];
    const alike = new Set(fitting.filter((name) => resembles(name, ticked)));
    const nearness = (name: FoundName) => (chosen.has(name) ? 2 : Number(alike.has(name)));
    return fitting.sort((a, b) => nearness(b) - nearness(a));
  }

  tick(name: FoundName, isTicked: boolean) {
    // A slip here would make a second person, so only a run of new students is filled in.
    const isRun = !this.likeness(name) && [...this.chosen.value.values()].includes("student");
    const likeliest = this.usual === "opponent" ? this.usual : isRun ? "student" : "";
    this.choose(name, isTicked ? String(name.player ?? likeliest) : undefined);
  }

  choose(name: FoundName, value: string | undefined) {
    const chosen = new Map(this.chosen.value);
    if (value === undefined) chosen.delete(name);
    else chosen.set(name, value);
    this.chosen.value = chosen;
    const isOffered = (other: FoundName, its: string) => this.candidates(other).some(([one]) => one === its);
    this.chosen.value = new Map([...chosen].map(([other, its]) => [other, isOffered(other, its) ? its : ""]));
  }

  submit() {
    const chosen = [...this.chosen.value];
    const open = chosen.find(([, value]) => value === "");
    if (open) this.fault.value = `Choose who ${open[0].name} is.`;
    else if (chosen.length === 0 && !this.keepsOthers.value)
      this.fault.value =
        this.usual === "opponent" ? "Tick a name." : "Tick a name, or keep the games under “Other games”.";
    else
      this.conclude({
        whose: new Map(chosen.map(([name, value]) => [name, this.whomOf(value)])),
        keepsOthers: this.keepsOthers.value,
      });
  }

  private whomOf(value: string): Whom {
    if (value.startsWith("like ")) return { like: this.survey.names[Number(value.slice(5))] };
    return /^\d/.test(value) ? { id: Number(value) } : { standing: value as Standing };
  }
}

/** Makes the new people, and gives each their new names. Returns everybody's id. */
export async function enrol(server: Server, { whose }: Answer) {
  const ids = new Map<FoundName, number>();
  let user: number | undefined;
  for (const [name, whom] of [...whose].sort(([, a], [, b]) => Number("like" in a) - Number("like" in b))) {
    const aliases = name.player === null ? [{ site: name.site, name: name.name }] : [];
    const known =
      "id" in whom ? whom.id : "like" in whom ? ids.get(whom.like) : whom.standing === "me" ? user : undefined;
    const { id, standing } =
      known === undefined
        ? await server.send<Player>("POST", "players", { ...whom, name: name.name, aliases })
        : await server.send<Player>("PUT", `players/${known}`, { aliases });
    if (standing === "me") user = id;
    ids.set(name, id);
  }
  return [...new Set(ids.values())];
}
