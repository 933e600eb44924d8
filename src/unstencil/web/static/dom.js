// Elements are built, never parsed, so a page's text stays text.
export function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on") || ["checked", "selected", "disabled", "value"].includes(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => (/^\w+[ .]/.test(text) && !/^\S+:/.test(text) ? text[0].toUpperCase() + text.slice(1) : text);
export const fresh = () => Math.random().toString(36).slice(2);

export const button = (label, onclick, kind = "") => h(`button${kind}`, { type: "button", onclick }, label);
export const tick = (label, checked, onchange) =>
  h("label.tick", {}, h("input", { type: "checkbox", checked, "data-key": label, onchange: (event) => onchange(event.target.checked) }), label);
export const empty = (title, text, ...actions) => h("div.empty", {}, h("h2", {}, title), h("p", {}, text), ...actions);
export const notes = (texts) => texts?.length > 0 && h("ul.notes", {}, texts.map((text) => h("li", {}, sentence(text))));

export function choice(label, options, chosen, onchange) {
  const select = h("select", { "data-key": label, onchange: () => onchange(select.selectedIndex) });
  select.append(...options.map((text, place) => h("option", { selected: place === chosen }, text)));
  return h("label.choice", {}, label, select);
}

export function copyButton(text, label = "Copy") {
  return button(label, async ({ target }) => {
    await navigator.clipboard.writeText(text());
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = label), 1500);
  });
}

export function commandLine(text) {
  const code = h("code", { tabindex: 0 }, text);
  return h("div.command", {}, h("span", {}, "In a terminal"), code, copyButton(() => code.textContent));
}

export function save(name, data) {
  const link = h("a", { href: URL.createObjectURL(new Blob([data])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const stemOf = (source) =>
  source.replace(/^https?:\/\/(www\.)?|\?.*|\.\w+(\.gz)?$/g, "").replace(/\W+/g, "-").replace(/^-|-$/g, "").slice(0, 50) || "page";

// The frame may run nothing. It shares our origin only so that we can point at its nodes.
export function previewFrame(address, style, onload) {
  const frame = h("iframe", { title: "The page", sandbox: "allow-same-origin", src: address, tabindex: -1 });
  frame.onload = () => {
    const page = frame.contentDocument;
    const sheet = new frame.contentWindow.CSSStyleSheet();
    sheet.replaceSync(style);
    page.adoptedStyleSheets = [sheet];
    page.addEventListener("click", (event) => event.preventDefault());
    const marked = [...page.querySelectorAll("[data-unstencil-node]")];
    onload(page, new Map(marked.map((element) => [+element.dataset.unstencilNode, element])));
  };
  return frame;
}
