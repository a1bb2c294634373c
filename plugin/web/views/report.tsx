// The offline report.

import { useMemo } from "preact/hooks";
import { type OverviewData, type ReportData, storedAppearance, studyOfReport } from "../api/report-source";
import { currentAddress, visit } from "./address";
import { Frame } from "./frame";
import { useModel } from "./hooks";
import { LooksForm } from "./looks-form";
import { StudentsView } from "./students-view";
import { StudyView, tabOf } from "./study-view";

function Settings() {
  return (
    <div class="narrow stack">
      <h1>Settings</h1>
      <LooksForm />
    </div>
  );
}

export function Overview({ data }: { data: OverviewData }) {
  const appearance = useModel(storedAppearance);
  const isSettings = useMemo(() => currentAddress().path[0] === "settings", [visit.value]);
  const students = data.students.map(({ name, file, profile }) => ({
    name,
    href: `./${file}`,
    profile,
    games: profile.games,
    rating: { value: profile.rating, scale: profile.scale, assumed: profile.rating_assumed },
  }));
  return (
    <Frame appearance={appearance} tabs={{ students: "Students" }} tab={isSettings ? "" : "students"}>
      {isSettings ? <Settings /> : <StudentsView students={students} />}
    </Frame>
  );
}

export function Report({ data }: { data: ReportData }) {
  const [appearance, study] = useModel(() => [storedAppearance(), studyOfReport(data)] as const);
  const asked = useMemo(() => currentAddress().path, [visit.value]);
  const { games, profile } = data;
  const isSingle = games.length === 1;
  const tabs = {
    ...(profile && { plan: "Plan" }),
    games: isSingle ? "Game" : "Games",
    drill: "Train",
    ...(profile && !isSingle && { insights: "Insights" }),
    ...(profile && { profile: "Details" }),
  };
  const known = tabOf(asked[0]) ? asked : [profile && !isSingle ? "plan" : "games"];
  const path = known[0] === "games" && isSingle ? ["game", String(games[0].index)] : known;

  const isSettings = asked[0] === "settings";
  return (
    <Frame appearance={appearance} tabs={tabs} tab={isSettings ? "" : tabOf(path[0])}>
      {isSettings ? <Settings /> : <StudyView study={study} path={path} />}
    </Frame>
  );
}
