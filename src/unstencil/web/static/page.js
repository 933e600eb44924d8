// A saved page beside its table. Pointing at one lights the other, and a click in the page corrects the table.
import { bar, form, h, pane, popup, shorten, textInput, tick } from "./dom.js";

const TURN_DELAY = 200; // milliseconds for which a row is pointed at before its page is shown
const MARGIN = 80; // pixels above what is scrolled to
const STYLE = `
  [data-unstencil-record] { outline: 1px dashed #14776d88; outline-offset: -1px }
  [data-unstencil-lit] { outline: 2px solid #e08700 !important; outline-offset: -1px; background-color: #ffc24d44 !important }
  [data-unstencil-slot] { outline: 1px solid #e08700; outline-offset: -1px; background-color: #ffc24d44 !important }
  [data-unstencil-slot]::before { content: attr(data-unstencil-slot) !important; all: initial; margin-inline-end: 4px; padding: 0 4px;
    border-radius: 3px; background: #8a5200; color: #fff; font: 600 11px/16px system-ui, sans-serif; white-space: nowrap }
  [data-unstencil-hover] { cursor: copy !important; box-shadow: 0 0 0 2px #14776d !important }`;

const squeezed = (text) => text.replace(/\s+/g, "");
const ownText = (element) => [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
const addressOf = (element) => element.dataset.unstencilAddress;

export const previewAddress = (job, page, remote) => `/pages/${encodeURIComponent(job.run)}/${page}${remote ? "?remote" : ""}`;

function holdersWithin(element, wanted) {
  if (element.localName === "style" || !squeezed(element.textContent).includes(wanted)) return [];
  const inner = [...element.children].flatMap((child) => holdersWithin(child, wanted));
  return inner.length ? inner : [element];
}

// The element that shows a cell's text with least else, or that has its address. A list has one for each value.
function holderOf(value, roots) {
  const wanted = squeezed(value.replace(/…$/, ""));
  if (!wanted) return [];
  const linked = roots.flatMap((root) => [root, ...root.querySelectorAll("[data-unstencil-address]")]).find((each) => addressOf(each) === value);
  const holders = linked ? [linked] : roots.flatMap((root) => holdersWithin(root, wanted));
  if (!holders.length) return value.includes("; ") ? value.split("; ").flatMap((each) => holderOf(each, roots)) : [];
  return [holders.reduce((best, each) => (squeezed(each.textContent).length < squeezed(best.textContent).length ? each : best))];
}

export class PageView {
  // `onturn` hears of each page that is shown.
  constructor(context, page, { title = "Page", onturn = () => {} } = {}) {
    Object.assign(this, { context, page, onturn, records: [], nodes: new Map(), lit: [] });
    // The frame may run nothing. It shares our origin only so that we can point at its nodes.
    this.frame = h("iframe", { title: "The page", sandbox: "allow-same-origin", tabindex: -1, onload: () => this.loaded() });
    this.frame.src = previewAddress(context.job, page, context.job.remote);
    const remote = tick("Load its styles and pictures", context.job.remote, async (on) => {
      await context.ask("set_view", { remote: (context.job.remote = on) });
      this.turn(this.page);
    });
    this.hint = h("p.hint");
    this.element = pane(bar(title, h("div.end", {}, remote)), this.frame, this.hint);
  }

  async turn(page) {
    Object.assign(this, { page, records: [], marks: null, nodes: new Map() });
    this.frame.contentWindow.location.replace(previewAddress(this.context.job, page, this.context.job.remote)); // with no step in the history
    this.onturn(page);
    if (this.table) await this.attach(this.table);
  }

  async attach(table) {
    const { page } = this;
    this.table = table;
    this.hint.textContent = "Click a value that the table lacks, to add it.";
    const marks = await table.ask("marks", { page });
    if (page !== this.page) return;
    this.marks = marks;
    this.mark();
  }

  loaded() {
    const page = this.frame.contentDocument;
    const sheet = new this.frame.contentWindow.CSSStyleSheet();
    sheet.replaceSync(STYLE);
    page.adoptedStyleSheets = [sheet];
    page.addEventListener("mouseover", ({ target }) => this.hover(target));
    page.addEventListener("click", (event) => (event.preventDefault(), this.offer(event.target)));
    this.nodes = new Map([...page.querySelectorAll("[data-unstencil-node]")].map((element) => [+element.dataset.unstencilNode, element]));
    this.isScrolled = false;
    this.mark();
  }

  // Called when the page has loaded and when its marks have come, in either order.
  mark() {
    if (!this.marks || !this.nodes.size) return;
    for (const element of this.nodes.values()) for (const name of ["record", "slot"]) element.removeAttribute(`data-unstencil-${name}`);
    this.records = this.marks.rows.map((row) => ({ ...row, elements: this.elementsOf(row.nodes) }));
    const first = this.marks.is_list ? this.outlineRecords() : this.labelSlots();
    if (first && !this.isScrolled) this.scrollTo(first, this.frame.clientHeight * 0.8);
    this.isScrolled = true;
    if (this.pointed?.page === this.page) this.lightRow(this.pointed);
  }

  // This and the next return the element to start at.
  outlineRecords() {
    for (const { elements, position } of this.records) for (const element of elements) element.dataset.unstencilRecord = position;
    return this.frame.contentDocument.querySelector("[data-unstencil-record]");
  }

  labelSlots() {
    const label = (column) => this.holdersOf(column).map((element) => ((element.dataset.unstencilSlot ??= column.name), element));
    return this.table.grid.columns.flatMap(label)[0];
  }

  // A template knows where its slots are. Any other cell is looked for by its text, within its record.
  holdersOf({ name, place }) {
    const slot = Object.hasOwn(this.marks.slots, name) ? this.elementsOf(this.marks.slots[name]) : null;
    return this.records.flatMap(({ cells, elements }) => {
      const holders = holderOf(cells[place] ?? "", slot ?? elements);
      return holders.length || !slot || !cells[place] ? holders : slot.slice(0, 1);
    });
  }

  elementsOf(nodes) {
    return nodes.map((node) => this.nodes.get(node)).filter(Boolean);
  }

  scrollTo(element, lowest = this.frame.clientHeight) {
    // Without its style sheets, a record may open with a screenful of room for a picture.
    const isTall = element.offsetHeight > this.frame.clientHeight - MARGIN;
    const text = isTall && [...element.querySelectorAll("*")].find((each) => ownText(each) && each.offsetHeight);
    const { top, bottom } = (text || element).getBoundingClientRect();
    if (top < 0 || bottom > lowest) this.frame.contentWindow.scrollBy({ top: top - MARGIN, behavior: "instant" });
  }

  light(elements, scrolls) {
    for (const element of this.lit) delete element.dataset.unstencilLit;
    for (const element of (this.lit = elements)) element.dataset.unstencilLit = "";
    if (scrolls && elements.length && !this.frame.matches(":hover")) this.scrollTo(elements[0]);
  }

  lightRow(row) {
    clearTimeout(this.turning);
    this.pointed = row;
    this.light((this.marks?.is_list && this.records.find(({ position }) => position === row?.position)?.elements) || [], true);
    if (row?.page != null && row.page !== this.page) this.turning = setTimeout(() => this.frame.isConnected && this.turn(row.page), TURN_DELAY);
  }

  lightColumn(column) {
    this.light(column && this.marks ? this.holdersOf(column) : [], !this.marks?.is_list);
  }

  hover(target) {
    if (!this.table) return;
    if (this.hovered) delete this.hovered.dataset.unstencilHover;
    if (ownText((this.hovered = target))) target.dataset.unstencilHover = "";
    const record = target.closest("[data-unstencil-record]");
    if (record) this.table.grid.reveal(+record.dataset.unstencilRecord);
  }

  offer(target) {
    if (!this.table || !ownText(target)) return;
    const value = textInput("Value", (target.innerText ?? target.textContent).replace(/\s+/g, " ").trim());
    const name = textInput("Name of the column", "", { placeholder: "Name of the column", required: "" });
    const isOutside = this.marks?.is_list && !target.closest("[data-unstencil-record]");
    const cells = this.records.find(({ elements }) => elements.some((each) => each.contains(target)))?.cells ?? [];
    const known = this.table.table.columns[cells.findIndex((cell) => squeezed(cell) === squeezed(value.value))];
    const help = known ? `The column ${known.name} has this. To add a part of it, keep only that part.` : "Keep only the part that you want. Every row then gets the value in that place.";
    const [frame, box] = [this.frame, target].map((element) => element.getBoundingClientRect());
    const add = () => this.table.ask("add_example", { name: name.value.trim(), value: value.value }).then(isOutside ? this.context.show : () => this.table.load());
    const pick = () => this.table.ask("pick_list", { page: this.page, node: +target.closest("[data-unstencil-node]").dataset.unstencilNode }).then(this.context.show);
    popup(
      { left: frame.left + box.left, bottom: frame.top + box.bottom },
      isOutside && form(pick, h("p.help", {}, `“${shorten(value.value)}” is outside the list.`), h("button.primary", {}, "Use its list instead")),
      isOutside && h("hr"),
      form(add, name, value, h("p.help", {}, help), h(isOutside ? "button" : "button.primary", {}, "Add as a column")),
    );
  }
}
