import { render } from "preact";
import type { ReportData } from "./api/report-source";
import { App } from "./views/app/app";
import { Report } from "./views/report";

// A report has its data in the page. The app has none, and asks its server.
const data: ReportData | null = JSON.parse(document.getElementById("data")?.textContent ?? "");
render(data ? <Report data={data} /> : <App />, document.getElementById("page") as HTMLElement);
