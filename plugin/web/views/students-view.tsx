import type { ComponentChildren } from "preact";
import { ratingText } from "../model/library";
import { counted } from "../model/words";
import { Table } from "./controls";
import { BlindSpotLabel, changeText, pointsText, verdictOf } from "./plan-view";

/** A plan takes so many. */
const FEWEST_GAMES = 10;

export interface Student {
  name: string;
  href: string;
  profile: Profile | null;
  games: number;
  rating: Schemas["Rating"];
  remark?: string;
}

/** It speaks of the games that the card counts, of which the plan may have fewer. */
function noPlanText({ games, profile }: Student) {
  if (profile && profile.games >= FEWEST_GAMES) return profile.plan_summary.introduction;
  const usable = profile && profile.games < games ? `, and ${profile.games} of these can be used so far` : "";
  return `A plan takes ${FEWEST_GAMES} games${usable}.`;
}

export function StudentCard({ student, children }: { student: Student; children?: ComponentChildren }) {
  const { name, href, profile, games, rating, remark } = student;
  const facts = [ratingText(rating), counted(games, "game"), profile && `accuracy ${Math.round(profile.accuracy)}%`];
  return (
    <section class="card">
      <h2>
        <a href={href}>{name}</a>
      </h2>
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
      {remark && <p class="quiet">{remark}</p>}
      {profile?.plan.length ? (
        <ol>
          {profile.plan.map((item) => (
            <li {...verdictOf(item)}>
              <strong>{item.name}</strong>
              <BlindSpotLabel cause={item} />
              <div class="quiet">
                {[
                  `loses ${pointsText(item.cost)} points in 100 games, peers ${pointsText(item.peers)}`,
                  item.since?.games &&
                    `since then ${pointsText(item.since.cost)} in ${counted(item.since.games, "game")}`,
                  changeText(item),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </div>
            </li>
          ))}
        </ol>
      ) : (
        <p>{noPlanText(student)}</p>
      )}
      {profile?.strength && <p>★ Costs less than it costs peers: {profile.strength.name.toLowerCase()}.</p>}
      {children && <p class="actions">{children}</p>}
    </section>
  );
}

/** Whatever is in anybody's plan, for everybody. */
export function Comparison({ students }: { students: Student[] }) {
  const planned = students.filter(({ profile }) => profile?.plan.length);
  if (planned.length < 2) return null;
  const names = new Map(
    planned.flatMap(({ profile }) => profile?.plan.map(({ id, name }) => [id, name] as const) ?? []),
  );
  return (
    <section class="card scrolling" tabIndex={0} aria-label="Side by side">
      <Table kind="causes" headings={["Points lost (by peers)", ...planned.map(({ name }) => name)]}>
        {[...names].map(([id, name]) => (
          <tr>
            <th scope="row">{name}</th>
            {planned.map(({ profile }) => {
              const cause = profile?.causes.find((one) => one.id === id);
              if (!cause?.games) return <td>–</td>;
              return (
                <td class={cause.stands_out ? "wrong" : undefined}>
                  {cause.stands_out && "▲ "}
                  {pointsText(cause.cost)} <span class="quiet">({pointsText(cause.peers)})</span>
                </td>
              );
            })}
          </tr>
        ))}
      </Table>
    </section>
  );
}

export function StudentsView({ students }: { students: Student[] }) {
  return (
    <div>
      <h1>{counted(students.length, "student")}</h1>
      <p class="quiet">What each should train, with the points that it loses in 100 games.</p>
      <div class="tiles students">
        {students.map((student) => (
          <StudentCard student={student} />
        ))}
      </div>
      <Comparison students={students} />
    </div>
  );
}
