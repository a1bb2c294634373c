import { type Child, html, table } from "../dom";
import { counted } from "../words";
import { blindSpotLabel, pointsText, TRENDS, verdictOf } from "./plan-view";

export interface Student {
  name: string;
  href: string;
  profile: Profile | null;
  facts?: string[];
  remark?: string;
  actions?: Child[];
}

function itemEntry(item: PlanItem) {
  return html(
    "li",
    verdictOf(item),
    html("strong", {}, item.name),
    blindSpotLabel(item),
    html(
      "div",
      { class: "quiet" },
      [`loses ${pointsText(item.cost)} points in 100 games, peers ${pointsText(item.peers)}`, TRENDS[item.trend]]
        .filter(Boolean)
        .join(" · "),
    ),
  );
}

export function studentCard({ name, href, profile, facts, remark, actions }: Student) {
  return html(
    "section",
    { class: "card" },
    html("h2", {}, html("a", { href }, name)),
    facts && html("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
    remark && html("p", { class: "quiet" }, remark),
    profile && [
      !facts &&
        html(
          "p",
          { class: "quiet" },
          `${profile.plan_summary.rating} on Lichess · ${counted(profile.games, "game")} · accuracy ${Math.round(profile.accuracy)}%`,
        ),
      profile.plan.length > 0
        ? html("ol", {}, profile.plan.map(itemEntry))
        : html("p", {}, profile.plan_summary.introduction),
      profile.strength && html("p", {}, `★ Costs less than it costs peers: ${profile.strength.name.toLowerCase()}.`),
    ],
    actions && html("p", { class: "actions" }, actions),
  );
}

/** Whatever is in anybody's plan, for everybody. */
export function comparison(students: Student[]) {
  const planned = students.filter(({ profile }) => profile?.plan.length);
  if (planned.length < 2) return null;
  const names = new Map(
    planned.flatMap(({ profile }) => profile?.plan.map(({ id, name }) => [id, name] as const) ?? []),
  );
  const rows = [...names].map(([id, name]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      planned.map(({ profile }) => {
        const cause = profile?.causes.find((one) => one.id === id);
        return cause?.games
          ? html(
              "td",
              { class: cause.stands_out && "wrong" },
              cause.stands_out && "▲ ",
              pointsText(cause.cost),
              html("span", { class: "quiet" }, ` (${pointsText(cause.peers)})`),
            )
          : html("td", {}, "–");
      }),
    ),
  );
  return html(
    "section",
    { class: "card scrolling", tabindex: 0, "aria-label": "Side by side" },
    table(["Points lost (by peers)", ...planned.map(({ name }) => name)], rows, "causes"),
  );
}

export function studentsView(students: Student[]) {
  return html(
    "div",
    {},
    html("h1", {}, counted(students.length, "student")),
    html(
      "p",
      { class: "quiet" },
      "What each should train, with the points that it loses in 100 games. All ratings are on Lichess's scale.",
    ),
    html("div", { class: "tiles students" }, students.map(studentCard)),
    comparison(students),
  );
}
