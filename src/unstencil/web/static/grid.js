// A table of any length. Only the rows in view exist, and they are fetched a window at a time.
import { request, showError } from "./api.js";
import { h } from "./dom.js";

const ROW = 32;
const WINDOW = 200;
const NUMBERS = ["integer", "decimal", "price", "percent"];

export class Grid {
  constructor(table, { onRow = () => {}, onColumn = () => {} } = {}) {
    Object.assign(this, { table, onRow, onColumn, windows: new Map([[0, table.rows]]), sort: null, current: -1 });
    this.columns = table.columns.map((column, place) => {
      const longest = Math.max(...table.rows.map((row) => row[place + 1].length));
      const width = Math.min(Math.max(longest * 7.4 + 24, column.name.length * 7.8 + 40), column.type === "text" ? 320 : 210);
      return { ...column, place: place + 1, label: column.name, kept: true, width };
    });
    this.head = h("div.head", { role: "row" });
    this.body = h("div.body", { role: "rowgroup" });
    this.body.style.height = `${table.count * ROW}px`;
    const described = { role: "grid", tabindex: 0, "aria-label": "Table", "aria-rowcount": table.count + 1 };
    this.element = h("div.grid", described, this.head, this.body);
    this.element.onscroll = () => this.drawRows();
    this.element.onkeydown = (event) => this.step(event);
    this.element.onmouseleave = () => (this.point(-1), onColumn(null));
    new ResizeObserver(() => this.drawRows()).observe(this.element);
    this.draw();
  }

  get shown() {
    return this.columns.filter((column) => column.kept);
  }

  get names() {
    return this.shown.map((column) => [column.name, column.label]);
  }

  draw() {
    this.element.style.setProperty("--columns", `56px ${this.shown.map((column) => `${column.width}px`).join(" ")} 1fr`);
    this.head.replaceChildren(h("span.number", { role: "columnheader" }, "#"), ...this.shown.map((column) => this.header(column)));
    this.drawRows();
  }

  header(column) {
    const order = this.sort?.name === column.name && (this.sort.descending ? "descending" : "ascending");
    const point = () => (this.point(-1), this.onColumn(column.name));
    const sorter = h("button", { type: "button", title: `Sort by ${column.label}`, onmouseenter: point, onfocus: point }, column.label);
    sorter.onclick = () => {
      this.sort = order === "descending" ? null : { name: column.name, descending: order === "ascending" };
      this.windows = new Map();
      this.draw();
      this.head.querySelectorAll("button")[this.shown.indexOf(column)].focus();
    };
    return h(NUMBERS.includes(column.type) ? "span.right" : "span", { role: "columnheader", "aria-sort": order }, sorter);
  }

  drawRows() {
    const first = Math.max(Math.floor(this.element.scrollTop / ROW) - 5, 0);
    const last = Math.min(first + Math.ceil(this.element.clientHeight / ROW) + 10, this.table.count);
    this.body.replaceChildren(...Array.from({ length: Math.max(last - first, 0) }, (_, step) => this.row(first + step)));
  }

  row(position) {
    const cells = this.cellsAt(position);
    const cell = ({ place, type }) => h(NUMBERS.includes(type) ? "span.right" : "span", { role: "gridcell", title: cells?.[place] }, cells?.[place]);
    const described = { role: "row", "aria-rowindex": position + 2, "aria-selected": position === this.current && "true" };
    const row = h("div", described, h("span.number", { role: "rowheader" }, position + 1), this.shown.map(cell));
    row.style.top = `${position * ROW}px`;
    row.onmousemove = () => this.point(position);
    return row;
  }

  cellsAt(position) {
    const [start, windows] = [position - (position % WINDOW), this.windows];
    if (!windows.has(start)) {
      windows.set(start, []);
      const query = new URLSearchParams({ sort: this.sort?.name ?? "", ...(this.sort?.descending && { descending: 1 }) });
      request(`/tables/${this.table.id}/rows/${start}?${query}`)
        .then(async (response) => (windows.set(start, await response.json()), this.drawRows()))
        .catch(showError);
    }
    return windows.get(start)[position - start];
  }

  point(position) {
    if (position === this.current) return;
    this.current = position;
    for (const row of this.body.children) row.ariaSelected = +row.ariaRowIndex === position + 2 ? "true" : null;
    this.onRow(position < 0 ? null : this.cellsAt(position)?.[0]);
  }

  reveal(position) {
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(Math.max(scrollTop, (position + 2.5) * ROW - clientHeight), position * ROW);
    this.point(position);
  }

  step(event) {
    const { count } = this.table;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: count, Home: -count }[event.key];
    if (!steps) return;
    event.preventDefault();
    this.reveal(Math.min(Math.max(this.current + steps, 0), count - 1));
  }
}
