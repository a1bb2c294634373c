// The app's state, as its server last gave it, and what the user is told of it.

import { signal } from "@preact/signals";
import type { Appearance, Query, Server } from "../api/source";
import { Outbox } from "./outbox";
import { causeOf, counted } from "./words";

/** The player whom games belong to that are no one player's. */
export const NOBODY = 0;
export const SCALES = ["FIDE", "Lichess", "chess.com"].map((scale) => [scale, scale]);

/** Seconds after which a tab that is opened looks for new games again. */
const STALE_AFTER = 600;
const JUST_NOW = 120;
/** Milliseconds. */
const FRESH = 4000;

export interface Action {
  text: string;
  run(): Promise<unknown>;
}

export function ratingText({ value, scale, assumed }: Schemas["Rating"]) {
  return assumed
    ? `No rating, so ${value} on ${scale} is assumed`
    : `${value} ${scale === "FIDE" ? scale : `on ${scale}`}`;
}

export function nameOf(player: Player) {
  return player.id === NOBODY ? "Other games" : player.name;
}

export function isFetching(player: Player | undefined) {
  return player?.accounts.some(({ asked }) => asked) ?? false;
}

export class Library {
  readonly state;
  readonly isConnected = signal(true);
  /** It stays until it is dismissed or replaced, or the user has read it and moved on. */
  readonly message = signal<{ texts: string[]; actions: Action[] }>({ texts: [], actions: [] });
  readonly outbox = new Outbox((cause) => this.tell([`That was not saved: ${cause}`]));
  readonly appearance: Appearance;
  private toldAt = 0;

  /** @param remembered What this tab has been told of each account's last fetch. It outlives a reload. */
  constructor(
    readonly server: Server,
    first: State,
    private readonly remembered: Pick<Storage, "getItem" | "setItem">,
  ) {
    this.state = signal(first);
    const [theme, looks] = [signal(first.settings.theme), signal(first.preferences.looks)];
    this.appearance = {
      theme,
      looks,
      change: (changes) => {
        theme.value = changes.theme ?? theme.value;
        looks.value = { ...looks.value, ...changes.looks };
        const name = Object.keys(changes.looks ?? changes).join();
        this.outbox.send(name, () => this.putSettings(changes));
      },
    };
    this.announceFetches();
  }

  get players() {
    return this.state.value.players;
  }

  /** Those whose games are reviewed. */
  get ownPlayers() {
    return this.players.filter((player) => !player.opponent && player.games > 0);
  }

  get me() {
    return this.players.find(({ standing }) => standing === "me");
  }

  playerWith(id: number) {
    return this.players.find((player) => player.id === id);
  }

  /** The one who is asked for, or else the one who was last looked at. */
  chosenPlayer(asked?: number) {
    const own = this.ownPlayers;
    return (
      this.players.find(({ id, games }) => id === asked && games > 0) ??
      own.find(({ id }) => id === this.state.value.settings.player) ??
      own.find(({ id }) => id === this.me?.id) ??
      own.at(-1)
    );
  }

  take(state: State) {
    this.state.value = state;
    this.isConnected.value = true;
    this.announceFetches();
  }

  async refresh() {
    this.take(await this.server.ask("state"));
  }

  /** For the requests that give the state. */
  async change(method: string, path: string, query: Query = {}) {
    this.take(await this.server.ask(path, { method, query }));
  }

  async putSettings(settings: Schemas["SettingsChange"]) {
    this.take(await this.server.send("PUT", "settings", settings));
  }

  tell(texts: string[], ...actions: Action[]) {
    this.message.value = { texts, actions };
    this.toldAt = Date.now();
  }

  /** On going to another view. What has just been said is meant for that view. */
  forgetOldNews() {
    if (Date.now() - this.toldAt > FRESH && this.message.peek().actions.length === 0) this.tell([]);
  }

  /** For work that has no place of its own for a failure. */
  attempt(work: Promise<unknown>) {
    work.catch((error) => this.tell([causeOf(error)]));
  }

  async restoreBackup(name: string) {
    const { summary, messages } = await this.server.ask<Imported>("restore", { method: "POST", query: { day: name } });
    this.tell([`The backup is restored. ${summary}`, ...messages]);
    await this.refresh();
  }

  async undoDeletion(game: number) {
    await this.server.send("PUT", `games/${game}/record`, { deleted: false });
    await this.refresh();
    return "The game is back.";
  }

  fetchStaleAccounts() {
    const isStale = ({ asked, fetched_at }: Account) => !asked && fetched_at < Date.now() / 1000 - STALE_AFTER;
    for (const { id, opponent, accounts } of this.players) {
      if (!opponent && !this.state.value.settings.paused && accounts.some(isStale))
        this.attempt(this.change("POST", `players/${id}/fetch`));
    }
  }

  /** Says how many games each fetch has brought, also one that ended just before the page opened. */
  private announceFetches() {
    const isNews = ({ source, asked, fetched_at, added }: Account) => {
      const mark = asked ? "" : `${fetched_at} ${added}`;
      const last = this.remembered.getItem(source);
      this.remembered.setItem(source, mark);
      return !asked && added > 0 && fetched_at > Date.now() / 1000 - JUST_NOW && mark !== last;
    };
    const news = this.players.flatMap(({ accounts }) => accounts).filter(isNews);
    if (news.length > 0) this.tell(news.map(({ source, added }) => `Added ${counted(added, "game")} from ${source}.`));
  }
}
