import { ask, request, settle, showError } from "./api.js";
import { button, fresh, h, plural, tick } from "./dom.js";

const PAGES = /\.(x?html?|mht(ml)?|warc)(\.gz)?$/i;
const open = (details) => (location.hash = `#/opening?${new URLSearchParams({ ...details, run: fresh() })}`);

// A step of its own, so that a download or an upload survives a reload.
export async function opening({ address, render, task, run }) {
  const asked = () => (address ? ask("open", { address, render: render === "true", run }) : ask("example", { run }));
  const { work, problems } = await (task ? settle(request(`/tasks/${task}`)) : asked());
  sessionStorage.setItem(`problems ${work}`, JSON.stringify(problems ?? []));
  location.replace(`#/records?work=${work}`);
  return [];
}

async function upload(files) {
  const form = new FormData();
  for (const [name, file] of files) {
    // A folder also holds pictures and scripts, and a browser keeps a page's frames in `_files`.
    if (!name.includes("/") || (PAGES.test(name) && !/_files\//.test(name))) form.append("files", file, name);
  }
  const main = document.querySelector("main");
  main.ariaBusy = "true";
  try {
    open({ task: (await (await request("/upload", "POST", form)).json()).task });
  } catch (error) {
    main.ariaBusy = null;
    showError(error);
  }
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) found.push(...some);
  return (await Promise.all(found.map(filesIn))).flat();
}

function picker(label, kind) {
  const input = h("input", { type: "file", multiple: "", hidden: "", "aria-label": label, ...kind });
  input.onchange = () => upload([...input.files].map((file) => [file.webkitRelativePath || file.name, file]));
  return [input, button(label, () => input.click())];
}

function dropZone() {
  const pickers = h("div.group", {}, picker("Choose files", {}), picker("Choose a folder", { webkitdirectory: "" }));
  const zone = h("div.drop", {}, h("p", {}, "Or drop saved pages, a folder or a WARC file here"), pickers);
  document.ondragover = (event) => (event.preventDefault(), zone.classList.add("over"));
  document.ondragleave = () => zone.classList.remove("over");
  document.ondrop = async (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (entries.length) upload((await Promise.all(entries.map(filesIn))).flat());
  };
  return zone;
}

function earlierItem({ id, name, pages, created }) {
  const day = new Date(created * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
  const remove = () => confirm(`Remove the saved pages of ${name}?`) && ask("discard", { work: id, run: fresh() }).then(() => item.remove(), showError);
  const link = h("a", { href: `#/records?work=${encodeURIComponent(id)}` }, name);
  const item = h("li", {}, link, h("span", {}, `${plural(pages, "page")} · ${day}`), h("button.icon", { "aria-label": `Remove ${name}`, onclick: remove }, "×"));
  return item;
}

export async function home(address = "") {
  const { works } = await ask("earlier", { run: fresh() });
  const input = h("input", { type: "text", inputmode: "url", value: address, required: "", autofocus: "", placeholder: "https://shop.example/shoes", "aria-label": "Address" });
  let render = false;
  const onsubmit = (event) => (event.preventDefault(), open({ address: input.value, render }));
  return [
    h("h1", {}, "From a web page to a spreadsheet"),
    h("p.lead", {}, "Paste the address of any list: products, search results, jobs or posts."),
    h("form", { onsubmit }, input, h("button.primary", {}, "Get the table")),
    h("div.group.spread", {}, tick("Run the page's scripts first (needs Chrome)", false, (on) => (render = on)), button("Try the example shop", () => open({}), ".link")),
    dropZone(),
    works.length > 0 && h("section", {}, h("h2", {}, "Earlier work"), h("ul.earlier", {}, works.map(earlierItem))),
  ].filter(Boolean);
}
