import { button, h, menu, menuItem, notes, plural } from "./dom.js";
import { fetchMore } from "./job.js";
import { PageView, previewAddress } from "./page.js";
import { TablePane } from "./table.js";

// The address, with the parts that differ from page to page marked.
function pattern(parts) {
  return h("span.pattern", { title: parts.map(({ text }) => text).join("") }, h("bdi", {}, parts.map(({ text, differs }) => (differs ? h("mark", {}, text) : text))));
}

function card({ job, go }, template, isChosen) {
  const picture = h("iframe", { src: previewAddress(job, template.pages[0][0], job.remote), sandbox: "allow-same-origin", loading: "lazy", inert: "", title: template.name, scrolling: "no" });
  picture.onload = () => {
    const page = picture.contentDocument;
    const start = page.querySelector("main h1") ?? page.querySelector("main") ?? page.querySelector("h1"); // above it, a site's templates are all alike
    picture.contentWindow.scrollBy({ top: (start?.getBoundingClientRect().top ?? 0) - 80, behavior: "instant" });
  };
  const words = h("span.words", {}, h("strong", { dir: "auto" }, template.name), h("span", {}, plural(template.count, "page")), pattern(template.address));
  return button([h("span.picture", {}, picture), words], () => go({ id: template.id, page: null }), ".card", { "aria-pressed": String(isChosen), "data-key": template.id });
}

export async function templates(context) {
  const { state, note, ask } = context;
  const all = (await ask("templates")).templates;
  const chosen = all.find(({ id }) => id === state.id) ?? all[0];
  const [page, source] = chosen.pages.find(([place]) => place === +state.page) ?? chosen.pages[0];
  const title = h("span", {}, source);
  const onturn = (page) => (note({ page }), (title.textContent = chosen.pages.find(([place]) => place === page)?.[1] ?? "Page"));
  const view = new PageView(context, page, { title, onturn });
  const links = () => h("div.sources", {}, chosen.pages.map(([place, source]) => menuItem(source, () => view.turn(place))));
  const files = chosen.is_template ? { skeleton: "Skeleton, as a Jinja template", skeletons: "All skeletons, as a zip" } : {};
  const table = await new TablePane(context, `fields ${chosen.id}`, { noun: "page", page: view, tools: menu("Pages", links), files }).load();
  const alone = !chosen.is_template && notes(["A template needs two pages that are made alike. Each of these pages is like no other, and is read alone."]);
  const cards = h("div.cards", {}, all.map((template) => card(context, template, template === chosen)), fetchMore(context));
  return [cards, alone, table.messages, h("div.split", {}, view.element, table.element)];
}
