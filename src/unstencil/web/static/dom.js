// Elements are built, never parsed, so a page's text stays text.
export function h(spec, properties = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on") || ["checked", "selected", "disabled", "value"].includes(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const shorten = (text, most = 60) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
export const when = (seconds) => new Date(seconds * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const button = (label, onclick, kind = "", more = {}) => h(`button${kind}`, { type: "button", onclick, ...more }, label);
export const iconButton = (icon, label, onclick) => button(icon, onclick, ".icon", { "aria-label": label, title: label });
export const tick = (label, checked, onchange) =>
  h("label.tick", {}, h("input", { type: "checkbox", checked, "data-key": label, onchange: (event) => onchange?.(event.target.checked) }), label);
export const textInput = (label, value = "", more = {}) => h("input", { type: "text", value, dir: "auto", "aria-label": label, ...more });
export const empty = (title, text, ...actions) => h("div.empty", {}, h("h2", {}, title), h("p", {}, text), actions);
export const pane = (...children) => h("section.pane", {}, children);
export const bar = (title, ...children) => h("div.bar", {}, title && h("h2", { dir: "auto" }, title), children);

export function choice(label, options, chosen, onchange) {
  const select = h("select", { "data-key": label, "aria-label": label, onchange: () => onchange?.(select.selectedIndex) });
  select.append(...options.map((text, place) => h("option", { selected: place === chosen }, text)));
  return h("label.choice", {}, label, select);
}

// Many messages fold into one line, so that they do not push the table out of sight.
export function notes(texts, summary, kind = "") {
  if (!texts?.length) return null;
  const list = h("ul", {}, texts.map((text) => h("li", {}, text)));
  if (texts.length <= 2) return h(`div.notes${kind}`, {}, list);
  return h(`details.notes${kind}`, {}, h("summary", {}, `${summary} ${texts[0]}`), list);
}

// A form that shows its own error, and stays open until it has worked.
export function form(submit, ...children) {
  const error = h("p.mistake", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await submit(event.submitter?.value);
      event.target.closest(".popup")?.remove();
    } catch (failure) {
      error.textContent = failure.message;
    }
  };
  return h("form.stack", { onsubmit }, children, error);
}

export const closePopup = () => document.querySelector(".popup")?.remove();

// Opens under a box of the window, and stays within the window.
export function popup(box, ...children) {
  closePopup();
  const element = h("div.popup", { popover: "auto", role: "dialog" }, children);
  element.ontoggle = ({ newState }) => newState === "closed" && element.remove();
  document.body.append(element);
  element.showPopover();
  const place = () => {
    element.style.left = `${Math.max(Math.min(box.left, innerWidth - element.offsetWidth - 8), 8)}px`;
    element.style.top = `${Math.max(Math.min(box.bottom + 4, innerHeight - element.offsetHeight - 8), 8)}px`;
  };
  place();
  new ResizeObserver(place).observe(element);
  element.querySelector("input, button, a")?.focus({ preventScroll: true });
}

export function menu(label, content, more = {}) {
  const opener = button(label, () => popup(opener.getBoundingClientRect(), content()), ".menu", { "aria-haspopup": "dialog", ...more });
  return opener;
}

export const menuItem = (label, onclick) => button(label, () => (closePopup(), onclick()), ".item");

// Lets the user pick files, without a field that would have to be in the page.
export function pickFiles(onpick, attributes = {}) {
  const input = h("input", { type: "file", ...attributes });
  input.onchange = () => onpick([...input.files]);
  input.click();
}

export function copyButton(text) {
  return button("Copy", async ({ target }) => {
    await navigator.clipboard.writeText(text);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy"), 1500);
  });
}

export const commandLine = (text) => text && h("div.command", {}, h("span", {}, "In a terminal"), h("code", { tabindex: 0 }, text), copyButton(text));

// Replaces an element's children, and gives the keyboard back to the control that had it.
export function redraw(element, children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (key) [...element.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key)?.focus({ preventScroll: true });
}
