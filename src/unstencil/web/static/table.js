// One of a job's tables, with the tools that correct it. The server makes every correction, and keeps it.
import { download } from "./api.js";
import { bar, button, choice, closePopup, commandLine, form, h, menu, menuItem, notes, pane, plural, popup, redraw, shorten, textInput, tick } from "./dom.js";
import { Grid } from "./grid.js";

const FORMATS = { csv: "CSV", tsv: "TSV", json: "JSON", jsonl: "JSON Lines", parquet: "Parquet" };

export class TablePane {
  // `files` holds further downloads, as a label for each format. `page` is a PageView that points back at the table.
  constructor(context, name, { noun = "row", files = {}, tools = null, page = null } = {}) {
    Object.assign(this, { context, name, noun, files, tools, page, element: pane(), messages: h("div.messages") });
  }

  ask = (name, details) => this.context.ask(name, { table: this.name, ...details });
  act = (name, details) => this.ask(name, details).then(() => this.load());
  correct = (correction) => this.act("correct", { correction });

  async load() {
    const table = (this.table = await this.ask("table"));
    const { scrollTop = 0, scrollLeft = 0 } = this.grid?.element ?? {};
    this.grid = new Grid(table, {
      rows: async (start) => (await this.ask("rows", { start })).rows,
      sort: ({ name, order }) => this.act("sort", { column: name, order: { ascending: "descending", descending: "" }[order] ?? "ascending" }),
      menu: (column, box) => popup(box, this.columnTools(column)),
      move: (column, before) => this.correct({ do: "move", column, before }),
      resize: (column, width) => this.ask("resize", { column, width }),
      remove: (row) => this.act("remove_row", { row }),
      row: (row) => this.page?.lightRow(row),
      column: (column) => this.page?.lightColumn(column),
    });
    const corrections = table.corrections.length > 0 && menu(plural(table.corrections.length, "correction"), () => this.corrections());
    const leftOut = table.left_out.length > 0 && menu("Left out", () => this.leftOut());
    redraw(this.element, [bar(plural(table.count, this.noun), this.tools, leftOut, corrections, this.downloads()), this.grid.element, commandLine(table.command)]);
    this.grid.element.scrollTo(scrollLeft, scrollTop);
    this.grid.drawRows();
    this.page?.attach(this); // the table need not wait for its marks
    const problems = notes(table.problems, `The table is not whole: ${plural(table.problem_count, "problem")}. The first:`, ".bad");
    redraw(this.messages, [problems, notes(table.notes, `${plural(table.notes.length, "note")}. The first:`)]);
    return this;
  }

  downloads() {
    const save = (format) => download("table_file", { job: this.context.job.id, table: this.name, format });
    const items = () => Object.entries({ ...FORMATS, ...this.files }).map(([format, label]) => menuItem(label, () => save(format)));
    const waits = { disabled: !!this.context.job.running };
    return h("div.group.end", {}, menu("Other formats", items, waits), button("Download Excel", () => save("xlsx"), ".primary", waits));
  }

  columnTools({ name: column, place }) {
    const { columns } = this.table;
    const others = columns.map(({ name }) => name).filter((name) => name !== column);
    const name = textInput("Name", column);
    const at = textInput("Split at", "", { placeholder: "The text to cut at" });
    const last = tick("At its last occurrence", false);
    const other = choice("Merge with", others, Math.min(place, others.length - 1));
    const line = (field, label) => h("div.group", {}, field, h("button", {}, label));
    const move = (label, before) => menuItem(label, () => this.correct({ do: "move", column, before: columns[before]?.name ?? "" }));
    return [
      form(() => this.correct({ do: "rename", column, name: name.value.trim() }), line(name, "Rename")),
      form(() => this.correct({ do: "split", column, at: at.value, last: last.firstChild.checked }), line(at, "Split"), last),
      others.length > 0 && form(() => this.correct({ do: "merge", column, other: others[other.lastChild.selectedIndex] }), line(other, "Merge")),
      h("hr"),
      place > 0 && move("Move left", place - 1),
      place < others.length && move("Move right", place + 2),
      menuItem("Widen", () => this.act("resize", { column, width: this.grid.columns[place].width + 200 })),
      menuItem("Remove column", () => this.correct({ do: "drop", column })),
    ];
  }

  corrections() {
    // Only the table follows from a correction, but the whole screen may follow from a choice of list.
    const undo = (key) => (closePopup(), key[0] === "correction" ? this.act("undo", { key }) : this.ask("undo", { key }).then(this.context.show));
    const line = ({ text, key }) => h("li", {}, h("span", { dir: "auto" }, shorten(text, 120)), button("Undo", () => undo(key), "", { "aria-label": `Undo: ${text}` }));
    return [h("p.help", {}, "These hold for every page, and for later runs."), h("ul.lines", {}, this.table.corrections.map(line))];
  }

  leftOut() {
    const line = ({ what, examples }) => h("li", {}, h("span", {}, what, examples.map((text) => h("small", { dir: "auto" }, shorten(text)))));
    return [
      h("p.help", {}, "The page shows this text, and the table lacks it. To put back just one, click it in the page."),
      h("ul.lines", {}, this.table.left_out.map(line)),
      button("Put all back as columns", () => (closePopup(), this.act("put_back"))),
    ];
  }
}
