// The offline report.

import { useMemo } from "preact/hooks";
import { type ReportData, storedAppearance, studyOfReport } from "../api/report-source";
import { currentAddress, visit } from "./address";
import { Frame } from "./frame";
import { useModel } from "./hooks";
import { LooksForm } from "./looks-form";
import { StudentsView } from "./students-view";
import { StudyView, tabOf } from "./study-view";

export function Report({ data }: { data: ReportData }) {
  const [appearance, study] = useModel(() => [storedAppearance(), studyOfReport(data)] as const);
  const asked = useMemo(() => currentAddress().path, [visit.value]);
  const { games, profile } = data;
  const isSingle = games.length === 1;
  const tabs = {
    ...(profile && { plan: "Plan" }),
    games: isSingle ? "Game" : "Games",
    drill: "Train",
    ...(profile && { profile: "Details" }),
  };
  const known = tabOf(asked[0]) ? asked : [profile && !isSingle ? "plan" : "games"];
  const path = known[0] === "games" && isSingle ? ["game", String(games[0].index)] : known;
  const students = data.students?.map(({ name, file, profile: theirs }) => ({
    name,
    href: `./${file}`,
    profile: theirs,
    games: theirs.games,
    rating: { value: theirs.rating, scale: theirs.scale, assumed: theirs.rating_assumed },
  }));
  const isSettings = asked[0] === "settings";
  return (
    <Frame
      appearance={appearance}
      tabs={students ? { students: "Students" } : tabs}
      tab={isSettings ? "" : students ? "students" : tabOf(path[0])}
    >
      {isSettings ? (
        <div class="narrow stack">
          <h1>Settings</h1>
          <LooksForm />
        </div>
      ) : students ? (
        <StudentsView students={students} />
      ) : (
        <StudyView study={study} path={path} />
      )}
    </Frame>
  );
}
