import { ask, request, send, settle } from "./api.js";
import { button, h, iconButton, pickFiles, plural, textInput, tick, when } from "./dom.js";

const PAGES = /\.(x?html?|mht(ml)?|warc)(\.gz)?$/i;
export const HEADER_HELP = "One a line. For a login, copy the Cookie header of a request from your browser's developer tools. It goes only to this site, and is never saved.";

// What was typed outlasts a failed attempt. It is kept out of the address, since a cookie is a secret.
const typed = { address: "", render: false, headers: "" };

// A step of its own, so that a download or an upload survives a reload.
export async function opening({ task }) {
  const { job } = await settle(request(`/tasks/${task}`));
  Object.assign(typed, { address: "", headers: "" }); // so that the cookie cannot go to the next site
  location.replace(`#/records?job=${job}`);
  return [];
}

async function open(pending) {
  const main = document.querySelector("main");
  main.ariaBusy = "true";
  try {
    location.hash = `#/opening?task=${(await (await pending).json()).task}`;
  } finally {
    main.ariaBusy = null;
  }
}

// `files` holds pairs of a name and a file.
export function sendFiles(files, query) {
  const form = new FormData();
  for (const [name, file] of files) {
    // A folder also holds pictures and scripts, and a browser keeps a page's frames in `_files`.
    if (!name.includes("/") || (PAGES.test(name) && !/_files\//.test(name))) form.append("files", file, name);
  }
  return request(`/upload?${new URLSearchParams(query)}`, "POST", form);
}

export const named = (files) => files.map((file) => [file.webkitRelativePath || file.name, file]);
const upload = (files) => open(sendFiles(files, typed.render ? { render: 1 } : {}));

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((done, fail) => entry.file(done, fail))]];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) found.push(...some);
  return (await Promise.all(found.map(filesIn))).flat();
}

function dropZone() {
  const picker = (label, kind) => button(label, () => pickFiles((files) => upload(named(files)), kind));
  const pickers = h("div.group", {}, picker("Choose files", { multiple: "" }), picker("Choose a folder", { webkitdirectory: "" }));
  const zone = h("div.drop", {}, h("p", {}, "Or drop saved pages, a folder or a WARC file here"), pickers);
  const main = document.querySelector("main");
  main.ondragover = () => zone.classList.add("over");
  main.ondragleave = () => zone.classList.remove("over");
  main.ondrop = async ({ dataTransfer }) => {
    zone.classList.remove("over");
    const entries = [...dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (zone.isConnected && entries.length) await upload((await Promise.all(entries.map(filesIn))).flat());
  };
  return zone;
}

function savedJob({ id, name, pages, started, runs }) {
  const remove = () => confirm(`Remove ${name}, with all its runs and pages?`) && ask("discard", { job: id }).then(() => item.remove());
  const facts = [plural(pages, "page"), runs > 1 && plural(runs, "run"), when(started)].filter(Boolean).join(" · ");
  const link = h("a", { href: `#/records?job=${encodeURIComponent(id)}`, dir: "auto" }, name);
  const item = h("li", {}, link, h("span", {}, facts), iconButton("×", `Remove ${name}`, remove));
  return item;
}

export function headerInput(value, oninput) {
  return h("textarea", { rows: 2, value, oninput, spellcheck: "false", placeholder: "Cookie: session=abc", "aria-label": "Cookie or header" });
}

export async function home() {
  const { jobs } = await ask("jobs");
  const keep = (name) => (event) => (typed[name] = event.target.value);
  const address = textInput("Address", typed.address, { inputmode: "url", required: "", autofocus: "", placeholder: "https://shop.example/shoes", oninput: keep("address") });
  const onsubmit = (event) => (event.preventDefault(), open(send("open", typed)));
  const login = [h("summary", {}, "Cookie or header"), headerInput(typed.headers, keep("headers")), h("p.help", {}, HEADER_HELP)];
  return [
    h("h1", {}, "From a web page to a spreadsheet"),
    h("p.lead", {}, "Paste the address of any list: products, search results, jobs or posts."),
    h("form", { onsubmit }, address, h("button.primary", {}, "Get the table")),
    h("div.group.spread", {}, tick("Run the page's scripts first", typed.render, (on) => (typed.render = on)), button("Try the example shop", () => open(send("example")), ".link")),
    h("details.login", { open: !!typed.headers }, login),
    dropZone(),
    jobs.length > 0 && h("section", {}, h("h2", {}, "Saved jobs"), h("ul.saved", {}, jobs.map(savedJob))),
  ];
}
