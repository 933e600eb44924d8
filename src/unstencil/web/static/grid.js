// A table of any length. Only the rows in view exist, and they are fetched a window at a time.
import { button, h, iconButton } from "./dom.js";

const ROW = 32; // pixels
const WINDOW = 200; // rows
const NARROWEST = 60;
const NUMBERS = ["integer", "decimal", "price", "percent"];

// `on` holds: rows(start), sort(column), menu(column, box), move(name, before), resize(name, width) and remove(position);
// and, if a page is beside it, row(row) and column(column) for what is pointed at.
export class Grid {
  constructor(table, on) {
    Object.assign(this, { table, on, windows: new Map([[0, table.rows]]), current: -1 });
    this.columns = table.columns.map((column, place) => ({ ...column, place, width: column.width ?? this.fitting(column, place) }));
    const head = h("div.head", { role: "row" }, h("span.number", { role: "columnheader" }, "#"), this.columns.map((column) => this.header(column)));
    this.body = h("div.body", { role: "rowgroup" });
    this.body.style.height = `${table.count * ROW}px`;
    const described = { role: "grid", tabindex: 0, "aria-label": "Table", "aria-rowcount": table.count + 1, "data-key": "grid" };
    this.element = h("div.grid", described, head, this.body);
    this.element.onscroll = () => this.drawRows();
    this.element.onkeydown = (event) => this.step(event);
    this.element.onmouseleave = () => (this.point(-1), on.column?.(null));
    new ResizeObserver(() => this.drawRows()).observe(this.element);
    this.layOut();
  }

  fitting(column, place) {
    const longest = Math.max(...this.table.rows.map(({ cells }) => cells[place].length), 0);
    return Math.round(Math.max(Math.min(longest * 7.4 + 24, column.type === "text" ? 320 : 210), Math.min(column.name.length * 7.8 + 62, 240)));
  }

  layOut() {
    this.element.style.setProperty("--columns", `64px ${this.columns.map(({ width }) => `${width}px`).join(" ")} 1fr`);
  }

  header(column) {
    const point = () => (this.point(-1), this.on.column?.(column));
    const sorter = button(column.name, () => this.on.sort(column), ".name", { title: "Click to sort, drag to move", dir: "auto", draggable: "true", "data-key": `sort ${column.name}` });
    const opener = iconButton("▾", `Change ${column.name}`, () => this.on.menu(column, header.getBoundingClientRect()));
    const header = h(NUMBERS.includes(column.type) ? "span.right" : "span", { role: "columnheader", "aria-label": column.name, "aria-sort": column.order }, sorter, opener, this.edge(column));
    header.onmouseenter = sorter.onfocus = point;
    sorter.ondragstart = ({ dataTransfer }) => (dataTransfer.setData("text/plain", column.name), (this.dragged = column));
    sorter.ondragend = () => (this.dragged = null);
    header.ondragover = () => this.dragged && (header.dataset.drop = this.dragged.place < column.place ? "after" : "before");
    header.ondragleave = () => delete header.dataset.drop;
    header.ondrop = () => {
      const { dragged } = this;
      delete header.dataset.drop;
      if (dragged && dragged !== column) this.on.move(dragged.name, this.columns[column.place + (dragged.place < column.place)]?.name ?? "");
    };
    return header;
  }

  edge(column) {
    const edge = h("i.edge", { title: "Drag to widen" });
    edge.onpointerdown = (start) => {
      const width = column.width;
      start.preventDefault(); // or the drag would select text
      edge.setPointerCapture(start.pointerId);
      edge.onpointermove = ({ clientX }) => {
        column.width = Math.round(Math.max(width + clientX - start.clientX, NARROWEST));
        this.layOut();
      };
    };
    edge.onlostpointercapture = () => {
      edge.onpointermove = null;
      this.on.resize(column.name, column.width);
    };
    return edge;
  }

  drawRows() {
    const first = Math.max(Math.floor(this.element.scrollTop / ROW) - 5, 0);
    const last = Math.min(first + Math.ceil(this.element.clientHeight / ROW) + 10, this.table.count);
    this.body.replaceChildren(...Array.from({ length: Math.max(last - first, 0) }, (_, step) => this.row(first + step)));
  }

  row(position) {
    const cells = this.rowAt(position)?.cells;
    const cell = ({ place, type }) => h(NUMBERS.includes(type) ? "span.right" : "span", { role: "gridcell", dir: "auto", title: cells?.[place] }, cells?.[place]);
    const remover = iconButton("×", `Remove row ${position + 1}`, () => this.on.remove(position));
    remover.tabIndex = -1; // the Delete key does the same
    const described = { role: "row", "aria-rowindex": position + 2, "aria-selected": position === this.current && "true" };
    const row = h("div", described, h("span.number", { role: "rowheader" }, remover, position + 1), this.columns.map(cell));
    row.style.top = `${position * ROW}px`;
    row.onmousemove = () => this.point(position);
    return row;
  }

  rowAt(position) {
    const start = position - (position % WINDOW);
    if (!this.windows.has(start)) {
      this.windows.set(start, []);
      this.on.rows(start).then((rows) => {
        this.windows.set(start, rows);
        this.drawRows();
        if (this.current >= 0) this.on.row?.(this.rowAt(this.current));
      });
    }
    return this.windows.get(start)[position - start];
  }

  point(position) {
    if (position === this.current) return;
    this.current = position;
    for (const row of this.body.children) row.ariaSelected = +row.ariaRowIndex === position + 2 ? "true" : null;
    this.on.row?.(position < 0 ? null : this.rowAt(position));
  }

  reveal(position) {
    const { scrollTop, clientHeight } = this.element;
    this.element.scrollTop = Math.min(Math.max(scrollTop, (position + 2.5) * ROW - clientHeight), position * ROW);
    this.point(position);
  }

  step(event) {
    const { count } = this.table;
    if (event.key === "Delete" && this.current >= 0) return this.on.remove(this.current);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: count, Home: -count }[event.key];
    if (!steps) return;
    event.preventDefault();
    this.reveal(Math.min(Math.max(this.current + steps, 0), count - 1));
  }
}
