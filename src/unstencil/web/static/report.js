import { h } from "./dom.js";
import { fetchMore } from "./job.js";
import { TablePane } from "./table.js";

export async function report(context) {
  const charts = h("div.charts");
  charts.innerHTML = (await context.ask("report")).charts; // the server's own drawing, in which it has escaped the templates' names
  const table = new TablePane(context, "report", { noun: "page", tools: fetchMore(context), files: { html: "HTML, with the charts" } });
  return [charts, (await table.load()).element];
}
