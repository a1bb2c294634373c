import { link } from "../address";
import { button, fill, html, linkButton } from "../dom";
import type { Progress } from "../study/progress";
import { accuracyChart } from "../views/charts";
import { entryOf, shortGameTable } from "../views/games-view";
import { blindSpotLabel, costBars, trainingLinks, TRENDS, verdictOf } from "../views/plan-view";
import { counted, sentence } from "../words";
import { tellFailure } from "./activity";
import { studyOf } from "./library";
import { changeState, isFetching, nameOf, NOBODY, playerWith, ratingText, state, watch } from "./state";

const RECENT = 6;
const CHARTED = 100;
const OLDER = 200;

function planSection(player: Player, profile: Profile | null, cards: Card[]) {
  if (!profile?.plan.length) {
    const text =
      player.id === NOBODY
        ? "A plan needs ten games of one person. Add them by a user name, or add a file and tick their name."
        : player.opponent
          ? "An opponent's games are not reviewed, so they have no plan."
          : player.waiting > 0 && (state.fault || state.settings.paused)
            ? "Your plan comes when ten games are reviewed, and the reviews are waiting."
            : player.waiting > 0
              ? "Your plan comes when ten games are reviewed. Meanwhile, look at the newest."
              : player.failed + player.uncounted >= player.games
                ? "None of these games can count for a plan."
                : (profile?.plan_summary.introduction ?? "Your plan is being made.");
    return html("section", { class: "card" }, html("h2", {}, "What to train"), html("p", {}, text));
  }
  return html(
    "section",
    {},
    html(
      "div",
      { class: "title-row" },
      html("h2", {}, "What to train"),
      html("a", { href: link("plan") }, "The whole plan"),
    ),
    html(
      "div",
      { class: "thirds" },
      profile.plan.map((item, at) =>
        html(
          "article",
          { class: "card plan-tile", ...verdictOf(item) },
          html("h3", {}, `${at + 1}. ${item.name}`),
          html("p", { class: "quiet" }, blindSpotLabel(item), "Points lost in 100 games"),
          costBars(item),
          TRENDS[item.trend] && html("p", {}, html("strong", {}, `This is ${TRENDS[item.trend]}.`)),
          html("p", { class: "advice" }, item.advice),
          trainingLinks(item, cards),
        ),
      ),
    ),
  );
}

function cardsSection(cards: Card[], progress: Progress) {
  const due = cards.filter((card) => progress.isDue(card));
  const again = due.filter(({ id }) => progress.memories.has(id)).length;
  const title =
    cards.length === 0
      ? "No cards yet"
      : due.length === 0
        ? "All done for today"
        : `${counted(due.length, "card")} to train`;
  const text =
    due.length > 0
      ? `${again} to repeat and ${due.length - again} new, the costliest first.`
      : cards.length > 0
        ? "Come back tomorrow, or play a game."
        : "Each mistake in a reviewed game becomes a card.";
  return html(
    "section",
    { class: "card title-row" },
    html("div", {}, html("h2", {}, title), html("span", { class: "quiet" }, text)),
    due.length > 0 ? linkButton("Train now", link("drill"), true) : linkButton("Play a game", link("play")),
  );
}

function trendSection(rows: GameRow[]) {
  const games = rows
    .slice(0, CHARTED)
    .map(entryOf)
    .flatMap(({ date, accuracy }) => (accuracy === null ? [] : [{ date, accuracy }]))
    .reverse();
  const span = games.length < 20 ? 3 : 10;
  return html(
    "section",
    { class: "card" },
    html("h2", {}, "Accuracy"),
    games.length <= span
      ? html("p", { class: "quiet" }, "The trend shows from four reviewed games on.")
      : html(
          "figure",
          {},
          accuracyChart(games, span),
          html("figcaption", {}, `A dot for each of the last ${games.length} games. The line is the mean of ${span}.`),
        ),
  );
}

function fetchButtons(player: Player) {
  const get = (older: number) => () => changeState("POST", `players/${player.id}/fetch`, { older }).catch(tellFailure);
  const disabled = isFetching(player);
  return player.accounts.length > 0
    ? [
        button("Get new games", get(0), { class: "primary", disabled }),
        button("Get older games", get(OLDER), { disabled }),
      ]
    : [];
}

export function fetchNote({ source, asked, fetched_at, added, failed, message }: Account) {
  if (asked || fetched_at === 0) return null;
  const time = new Date(1000 * fetched_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  if (failed)
    return html(
      "p",
      { class: "wrong", role: "alert" },
      `${source}: ${sentence(message)} It will be tried again by itself.`,
    );
  return html(
    "p",
    { class: "quiet" },
    `${source}: ${added === 0 ? "no new games" : counted(added, "new game")} on ${time}. ${message && sentence(message)}`,
  );
}

/** What the user might want to change. */
function remarks(player: Player) {
  const edit = (text: string) => html("a", { href: link(`person/${player.id}`) }, text);
  if (player.id === NOBODY) return [];
  return [
    player.rating.assumed && html("p", { class: "quiet" }, `${ratingText(player)}. `, edit("Give the rating")),
    player.uncounted > 0 &&
      html(
        "p",
        { class: "quiet" },
        `Left out of the plan, as unrated, against a computer, or by your choice: ${counted(player.uncounted, "game")}. `,
        html("a", { href: link("games") }, "See the games"),
      ),
    player.failed > 0 &&
      html(
        "p",
        { class: "wrong" },
        `${counted(player.failed, "game")} could not be reviewed, and will be tried again. `,
        html("a", { href: link("games") }, "See why"),
      ),
  ];
}

export async function homeView(first: Player) {
  const study = studyOf(first);
  const player = () => playerWith(first.id) ?? first;
  const [head, plan, games] = [html("div"), html("div", { class: "stack" }), html("div", { class: "split" })];

  function drawHead() {
    fill(
      head,
      {},
      html(
        "div",
        { class: "title-row" },
        html(
          "div",
          {},
          html("h1", {}, nameOf(player())),
          html(
            "span",
            { class: "quiet" },
            counted(player().games, "game"),
            !player().rating.assumed && player().id !== NOBODY && ` · ${ratingText(player())}`,
          ),
        ),
        html("div", { class: "actions" }, fetchButtons(player())),
      ),
      player().accounts.map(fetchNote),
      remarks(player()),
    );
  }
  async function drawPlan() {
    const [profile, cards, progress] = await Promise.all([study.profile(), study.cards(), study.progress()]);
    fill(plan, {}, cardsSection(cards, progress), planSection(player(), profile, cards));
  }
  async function drawGames() {
    const rows = await study.rows();
    fill(
      games,
      {},
      html(
        "section",
        { class: "card" },
        html(
          "div",
          { class: "title-row" },
          html("h2", {}, "Recent games"),
          html("a", { href: link("games") }, "All games"),
        ),
        shortGameTable(rows.slice(0, RECENT)),
      ),
      trendSection(rows),
    );
  }

  watch(() => [player().games, player().accounts, player().rating, player().uncounted, player().failed], drawHead);
  watch(
    () => [player().plan_basis, player().waiting > 0, state.fault, state.settings.paused],
    () => drawPlan().catch(tellFailure),
  );
  study.onNewRows?.(() => drawGames().catch(tellFailure));
  drawHead();
  await Promise.all([drawPlan(), drawGames()]);
  return html("div", { class: "stack roomy" }, head, plan, games);
}
