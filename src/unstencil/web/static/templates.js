// The two screens about a whole heap of pages.
import { ask, download, downloads, dropdown } from "./api.js";
import { button, empty, fresh, h, plural, previewFrame, stemOf } from "./dom.js";
import { Grid } from "./grid.js";

const STYLE = `html::after { content: ""; position: fixed; inset: 0; z-index: 2147483647; background: #4a7fd41a; pointer-events: none }
  [data-unstencil-node] { background-color: #ffc24d99 !important; outline: 2px solid #e08700; outline-offset: -1px }`;

const moreButton = ({ work, go }, kind) => work.address && button("Fetch 40 more pages of this site", () => go({ more: fresh() }), kind);

function card(template, isChosen, go) {
  const described = { type: "button", "aria-pressed": String(isChosen), "data-key": template.id, onclick: () => go({ id: template.id }) };
  return h("button.card", described, h("strong", {}, plural(template.pages, `${template.kind} page`)), h("span", { title: template.url_pattern }, template.url_pattern), h("code", {}, template.id));
}

export async function templates(context) {
  const { state, go, known } = context;
  const all = (await ask("templates", known)).templates;
  if (!all.length) {
    return [empty("No templates yet", "A template shows once two pages are made from it. Add more pages of the same site.", moreButton(context, ".primary"))];
  }
  const { id } = all.find((each) => each.id === state.id) ?? all[0];
  const found = await ask("template", { ...known, id });
  const frame = previewFrame(`/tasks/${found.task}/preview`, STYLE, (_, nodes) => {
    nodes.forEach((element, node) => (element.title = found.marks[node]));
    const title = [...nodes.values()].find((element) => element.title === "title");
    frame.contentWindow.scrollBy(0, Math.max((title?.getBoundingClientRect().top ?? 0) - 160, 0));
  });
  const skeleton = button("Download skeleton", () => download(found.table, "skeleton", `${id}.html.j2`));
  const legend = h("div.bar", {}, h("span.key.fixed", {}, "Fixed"), h("span.key.slot", {}, "Slot"), h("div.end", {}, skeleton));
  const sources = dropdown("Pages", h("ul.sources", { tabindex: 0 }, found.sources.map((source) => h("li", {}, source))));
  const bar = h("div.bar", {}, h("h2", {}, "Fields"), sources, downloads(found.table, `fields-${id}`));
  return [
    h("div.cards", {}, all.map((template) => card(template, template.id === id, go)), moreButton(context, "")),
    h("div.split", {}, h("section.pane", {}, legend, frame), h("section.pane", {}, bar, new Grid(found.table).element)),
  ];
}

export async function report(context) {
  const found = await ask("report", context.known);
  const charts = h("div.charts");
  charts.innerHTML = found.charts; // the server's own drawing, with no text from any page
  const files = downloads(found.table, `${stemOf(context.work.name)}-report`, undefined, [["HTML, with the charts", "html", "html"]]);
  const bar = h("div.bar", {}, h("h2", {}, plural(found.table.count, "page")), moreButton(context, ""), files);
  return [charts, h("section.pane", {}, bar, new Grid(found.table).element)];
}
