import { startApp } from "./app/app";
import { byId } from "./dom";
import { type ReportData, startReport } from "./report";

// A report has its data in the page. The app has none, and asks its server.
const data: ReportData | null = JSON.parse(byId("data").textContent ?? "");
if (data) startReport(data);
else startApp();
