import { button, choice, empty, h, menu, menuItem, pane, tick, when } from "./dom.js";
import { PageView } from "./page.js";
import { TablePane } from "./table.js";

function reach({ job, act }, found) {
  const { pages, details } = job.options;
  return [
    (found.can_follow || pages !== 1) && tick("Follow the next pages", pages !== 1, (follow) => act("configure", { follow })),
    (found.can_add_details || details) && tick("Add each item's details", details, (details) => act("configure", { details })),
  ];
}

function otherLists({ ask, act }, page) {
  const element = h("div.sources", {}, h("p.help", {}, "Looking…"));
  const item = (text, place) => menuItem(text, () => act("choose_list", { number: place + 1 }));
  ask("lists", { page }).then(({ lists }) => element.replaceChildren(...lists.map(item)));
  return element;
}

function changesSwitch({ state, go }, changes) {
  if (!changes.since) return "";
  const counts = Object.entries(changes.counts).map(([kind, count]) => `${count.toLocaleString("en")} ${kind}`);
  const side = (label, view) => button(label, () => go({ view }), "", { "aria-pressed": String((state.view ?? null) === view), "data-key": `view ${view}` });
  return h("div.switch.end", {}, side("All rows", null), side(`${counts.join(", ") || "No changes"} since ${when(changes.since)}`, "changes"));
}

function noList({ job, act }, found) {
  const likeliest = found.has_lists && button("Show its likeliest list", () => act("choose_list", { number: 1 }));
  const scripts = found.needs_scripts && !job.options.render && button("Run the page's scripts first", () => act("configure", { render: true }), ".primary");
  const afresh = found.has_wrapper && button("Find the list afresh", () => act("forget_wrapper"));
  return pane(empty("No list was found", found.why_empty, h("div.group", {}, scripts, afresh || likeliest)));
}

export async function records(context) {
  const { job, state, note, ask } = context;
  const found = await ask("records");
  const places = found.pages.map(([place]) => place);
  const page = places.includes(+state.page) ? +state.page : places[0];
  const pages = places.length > 1 && choice("Page", found.pages.map(([, source]) => source), places.indexOf(page), (chosen) => view.turn(places[chosen]));
  const onturn = (page) => (note({ page }), pages && (pages.lastChild.selectedIndex = places.indexOf(page)));
  const view = new PageView(context, page, { onturn });
  const narrow = (on) => (on ? context.act("keep_alike", { page: view.page }) : context.act("undo", { table: "records", key: ["only"] }));
  const alike = found.has_files && tick("Only pages like this one", found.is_narrowed, narrow);
  const lists = found.count > 0 && menu("Other lists", () => otherLists(context, view.page));

  // The earlier run has to be read again, and the table need not wait for that.
  const changes = found.count > 0 && job.runs.length > 1 ? ask("changes") : Promise.resolve({});
  const switcher = h("span");
  const tools = h("div.tools", {}, pages, alike, lists, reach(context, found), switcher);
  changes.then((changes) => switcher.replaceWith(changesSwitch(context, changes)));

  if (!found.count) return [tools, h("div.split", {}, view.element, noList(context, found))];
  const table = state.view === "changes" && (await changes).since
    ? new TablePane(context, "changes", { noun: "change" })
    : new TablePane(context, "records", { page: view, files: { wrapper: "Wrapper, to repeat this job" } });
  await table.load();
  return [tools, table.messages, h("div.split", {}, view.element, table.element)];
}
