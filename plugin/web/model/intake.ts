// The ways in which games come in.

import { signal } from "@preact/signals";
import type { Query, Server } from "../api/source";
import { type Action, type Library, NOBODY } from "./library";
import { type Answer, enrol, resembles, WhoIsThis } from "./who";
import { causeOf } from "./words";

/** The server's limit. It stops reading a larger upload, and then the browser cannot tell why. */
const LARGEST_UPLOAD = 50 * 2 ** 20;
const KEEPS_OTHERS = "keeps others";

export const SITES = [
  ["lichess", "Lichess"],
  ["chess.com", "chess.com"],
];

/** A file, a pasted text, or an account or a link. */
export type Input = File | { text: string } | { source: string };

/** A faulty one too, so that the user is told what is wrong with it. */
export function looksLikeFen(text: string) {
  return /^(\w+\/){4,}\w+(\s.*)?$/.test(text);
}

/** A name becomes one of that site. A link, or a name with its site, stays. */
export function sourceOf(text: string, site: string) {
  return /[:/]/.test(text) ? text : `${site}:${text.replace(/^@/, "")}`;
}

export function inputOf(text: string, site: string): Input {
  return /^((lichess|chess\.?com):.*|\S+)$/i.test(text) ? { source: sourceOf(text, site) } : { text };
}

export async function post<Reply>(
  server: Server,
  path: string,
  query: Query,
  body?: File | string,
  cancelled?: AbortSignal,
) {
  if (body instanceof File && body.size > LARGEST_UPLOAD)
    throw new Error("it has more than 50 MB; compress it, or split it");
  return server.ask<Reply>(path, { method: "POST", query, body, signal: cancelled });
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

export class Intake {
  /** While it waits for the user's answer. */
  readonly who = signal<WhoIsThis | undefined>(undefined);

  constructor(
    private readonly library: Library,
    private readonly remembered: Pick<Storage, "getItem" | "setItem">,
    private readonly openGame: (game: number, player: number) => void,
  ) {}

  /** Brings games in, and says what became of them. Gives the first import that added any, if there are games. */
  async add(inputs: Input[], { isOpponent = false, encoding = "" }, cancelled: AbortSignal) {
    const { library } = this;
    const faults: string[] = [];
    const surveys = await this.postEach<Survey>("names", inputs, { encoding }, cancelled, faults);
    const owners = await this.ownersOf(together([...surveys.values()]), isOpponent);
    if (!owners) return undefined;
    const imports = await this.postEach<Imported>(
      "games",
      [...surveys.keys()],
      { ...owners, encoding },
      cancelled,
      faults,
    );
    const from = (input: Input) => (input instanceof File && inputs.length > 1 ? `“${input.name}”: ` : "");
    const all = [...imports.values()];
    const main = all.find(({ added }) => added > 0) ?? all[0];
    // An account's games are counted once all of them have come.
    const isCountedLater = (input: Input) => surveys.get(input)?.games === 0 && main.added > 0;
    const news = [...imports].flatMap(([input, { summary, messages }]) =>
      isCountedLater(input) ? messages : [from(input) + summary, ...messages],
    );
    await library.refresh();
    if (main.games > 0 && main.newest.player === NOBODY)
      library.tell([...faults, ...news, "What you just added is kept under “Other games”."], ...this.claims(main));
    else if (faults.length + news.length > 0) library.tell([...faults, ...news]);
    return main.games > 0 ? main : undefined;
  }

  /** Asks about each input in turn. One that fails is told of, and the others go on; if all fail, that throws. */
  private async postEach<Reply>(path: string, inputs: Input[], query: Query, cancelled: AbortSignal, faults: string[]) {
    const { server } = this.library;
    const postOne = (input: Input): Promise<Reply> => {
      if (input instanceof File) return post(server, path, query, input, cancelled);
      if ("text" in input) return post(server, path, { ...query, encoding: "" }, input.text, cancelled);
      return post(server, path === "games" ? "sources" : path, { ...query, ...input }, undefined, cancelled);
    };
    const replies = new Map<Input, Reply>();
    for (const input of inputs) {
      try {
        replies.set(input, await postOne(input));
      } catch (error) {
        if (cancelled.aborted) throw error;
        faults.push(input instanceof File ? `“${input.name}”: ${causeOf(error)}` : causeOf(error));
      }
    }
    if (replies.size === 0) throw new Error(faults.join(". "));
    return replies;
  }

  private async askWho(survey: Survey, usual: Standing) {
    const last = this.remembered.getItem(KEEPS_OTHERS);
    const answer = await new Promise<Answer | null>((resolve) => {
      this.who.value = new WhoIsThis(survey, usual, this.library.players, last ? last === "true" : undefined, resolve);
    });
    this.who.value = undefined;
    if (answer && survey.games > 0 && usual !== "opponent")
      this.remembered.setItem(KEEPS_OTHERS, String(answer.keepsOthers));
    return answer;
  }

  /** Whose the games are, as the server is told it. It asks only where it cannot know. Null if the user gives up. */
  private async ownersOf(survey: Survey, isOpponent: boolean): Promise<Query | null> {
    const { me, ownPlayers, server } = this.library;
    const usual = isOpponent ? "opponent" : me ? "student" : "me";
    if (survey.games === 0) {
      const [{ player }] = survey.names;
      if (player !== null || isOpponent) return { opponent: isOpponent && "true" };
      if (!me && ownPlayers.every(({ id }) => id === NOBODY)) return { standing: "me" };
      const [whom] = (await this.askWho(survey, usual))?.whose.values() ?? [];
      return !whom ? null : "id" in whom ? { people: whom.id } : { standing: "standing" in whom && whom.standing };
    }
    const known = survey.names.flatMap(({ player }) => (player === null ? [] : [player]));
    const spellings = ownPlayers.flatMap(({ aliases }) => aliases);
    const isInDoubt = survey.names.some((name) => name.player === null && resembles(name, spellings));
    if (!isOpponent && !isInDoubt && (survey.of_strangers === 0 || survey.names.length === 0))
      return { people: [...new Set(known)].join(",") };
    const answer = await this.askWho(survey, usual);
    // Player 0 stands for nobody, so that the server does not guess at an owner.
    return answer && { people: (await enrol(server, answer)).join(",") || "0", others: String(answer.keepsOthers) };
  }

  /** For one game that came without the user's name. */
  private claims({ games, newest }: Imported): Action[] {
    const { library } = this;
    const { me, server } = library;
    if (games > 1 || !me) return [];
    const claim = async (side: string) => {
      const path = `games/${newest.game}/record`;
      const hasName = /\p{L}/u.test((await server.ask<GameRecord>(path)).tags[side] ?? "");
      const { index } = await server.send<GameRecord>("PUT", path, {
        player: me.id,
        side,
        tags: hasName ? {} : { [side]: me.name },
      });
      library.tell(["The game is now among yours."]);
      await library.refresh();
      this.openGame(index, me.id);
    };
    return ["White", "Black"].map((side) => ({ text: `I had ${side}`, run: () => claim(side) }));
  }
}
