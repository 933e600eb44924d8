import { ask, downloads } from "./api.js";
import { columnEditor, isEdited } from "./columns.js";
import { choice, commandLine, empty, fresh, h, notes, plural, previewFrame, stemOf, tick } from "./dom.js";
import { Grid } from "./grid.js";

const STYLE = `[data-unstencil-record] { outline: 1px dashed #14776d88; outline-offset: -1px }
  [data-unstencil-lit] { outline: 2px solid #e08700 !important; outline-offset: -1px; background-color: #ffc24d44 !important }`;

function pageView(found, isRemote, onPoint) {
  let [records, lit] = [[], []];
  const light = (elements, scrolls) => {
    for (const element of lit) delete element.dataset.unstencilLit;
    for (const element of (lit = elements)) element.dataset.unstencilLit = "";
    const box = scrolls && lit[0]?.getBoundingClientRect();
    if (box && (box.top < 0 || box.top > frame.clientHeight - 60)) frame.contentWindow.scrollBy(0, box.top - 80);
  };
  const frame = previewFrame(`/tasks/${found.task}/preview${isRemote ? "?remote" : ""}`, STYLE, (page, nodes) => {
    records = found.marks.map((marks) => marks.map((node) => nodes.get(node)).filter(Boolean));
    records.forEach((elements, row) => elements.forEach((element) => (element.dataset.unstencilRecord = row)));
    page.addEventListener("mouseover", ({ target }) => {
      const record = target.closest("[data-unstencil-record]");
      if (record) onPoint(+record.dataset.unstencilRecord);
    });
    const first = records[0]?.[0]?.getBoundingClientRect();
    if (first?.top > frame.clientHeight / 2) frame.contentWindow.scrollBy(0, first.top - 80);
  });
  const within = (selector) => records.flat().flatMap((element) => (element.matches(selector) ? [element] : [...element.querySelectorAll(selector)]));
  return {
    frame,
    onRow: (row) => light(records[row] ?? [], !frame.matches(":hover")),
    onColumn: (name) => light(found.selectors[name] ? within(found.selectors[name]) : [], false),
  };
}

function widenings({ work, state, go }, found) {
  const change = (name) => (on) => go({ combine: null, [name]: on && 1, run: fresh() });
  const combine = (on) => go({ follow: null, details: null, combine: on && 1 });
  return [
    found.can_follow && tick("Follow the next pages", !!state.follow, change("follow")),
    found.can_add_details && tick("Add each item's details", !!state.details, change("details")),
    work.pages > 1 && tick(`Use all ${plural(work.pages, "saved page")}`, !!state.combine, combine),
  ];
}

export async function records(context) {
  const { work, page, state, go, pageChoice, known } = context;
  const where = { ...known, page, number: +(state.list ?? 1) };
  const found = await ask("records", { ...where, remote: !!state.remote });
  const unread = JSON.parse(sessionStorage.getItem(`problems ${work.id}`) ?? "[]");
  let grid;
  const view = pageView(found, state.remote, (row) => grid && !grid.sort && grid.reveal(row));
  const remote = tick("Load its styles and pictures", !!state.remote, (on) => go({ remote: on && 1 }));
  const left = h("section.pane", {}, h("div.bar", {}, h("h2", {}, "Page"), h("div.end", {}, remote)), view.frame);
  if (!found.table.count) {
    const advice = found.needs_scripts
      ? "It is empty until its scripts run. On the home screen, tick “Run the page's scripts first”."
      : "Nothing on it repeats. Its text is under Content.";
    return [pageChoice && h("div.tools", {}, pageChoice), notes(unread), h("div.split", {}, left, h("section.pane", {}, empty("This page has no list", advice)))];
  }

  const wanted = { follow: !!state.follow, details: !!state.details, run: state.run };
  const result = state.combine ? await ask("combine", where) : wanted.follow || wanted.details ? await ask("gather", { ...where, ...wanted }) : found;
  grid = new Grid(result.table, view);
  const stem = stemOf(work.sources[page] ?? work.name);
  const command = commandLine("");
  const showCommand = () => {
    const plain = isEdited(grid) ? `${result.command.replace(/ --table \d+/, "")} --using ${stem}.wrapper.json` : result.command;
    command.querySelector("code").textContent = `${plain} -o ${stem}.xlsx`;
  };
  const editor = columnEditor(grid, `columns ${work.id} ${where.number} ${found.table.columns.map(({ name }) => name)}`, showCommand);
  showCommand();

  const lists = found.lists.length > 1 && choice("List", found.lists, where.number - 1, (place) => go({ list: place + 1 }));
  const files = downloads(result.table, stem, () => grid.names, [["Wrapper, to repeat this job", "wrapper", "wrapper.json"]]);
  const doubt = !found.is_main && where.number === 1 ? ["This page has no main list, so this is only the likeliest one. Its text is under Content."] : [];
  return [
    h("div.tools", {}, pageChoice, lists, widenings(context, found)),
    notes([...unread, ...doubt, ...(result.notes ?? [])]),
    h("div.split", {}, left, h("section.pane", {}, h("div.bar", {}, h("h2", {}, plural(result.table.count, "row")), editor, files), grid.element, command)),
  ];
}
