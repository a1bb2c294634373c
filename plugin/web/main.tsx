import { render } from "preact";
import type { HomeworkData, OverviewData, ReportData } from "./api/report-source";
import { App } from "./views/app/app";
import { Overview, Report } from "./views/report";
import { HomeworkPage } from "./views/training/homework-page";

// A file has its data in the page. The app has none, and asks its server.
const data: ReportData | OverviewData | HomeworkData | null = JSON.parse(
  document.getElementById("data")?.textContent ?? "",
);

function Page() {
  if (!data) return <App />;
  if ("homework" in data) return <HomeworkPage data={data} />;
  return "students" in data ? <Overview data={data} /> : <Report data={data} />;
}

render(<Page />, document.getElementById("page") as HTMLElement);
