// Asking the server. Long work shows its progress and can be cancelled.
import { button, h, save, sentence } from "./dom.js";

const status = document.querySelector("#status");
let visit = 0;

export class Left extends Error {} // the user has gone to another screen

export function leave() {
  visit += 1;
  status.replaceChildren();
}

export function showError(error) {
  if (error instanceof Left) return;
  status.replaceChildren(h("div.error", { role: "alert" }, h("span", {}, sentence(error.message)), button("Dismiss", () => status.replaceChildren())));
}

export async function request(path, method = "GET", body = undefined) {
  const response = await fetch(path, { method, body, headers: { "X-Unstencil": "1" } }).catch(() => {
    throw new Error("The app is no longer running. Start it again with `unstencil serve`, then reload.");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.error ?? `The app failed (${response.status}). Reload the page.`);
}

export async function settle(pending) {
  const own = visit;
  let response = await pending;
  let answer = await response.json();
  const state = h("span");
  const bar = h("progress", { "aria-label": "Progress" });
  const cancel = button("Cancel", () => {
    cancel.disabled = true;
    request(`/tasks/${answer.task}`, "DELETE").catch(() => {});
  });
  const panel = h("div.working", {}, bar, state, cancel);
  try {
    while (response.status === 202 && own === visit) {
      if (!panel.isConnected) status.replaceChildren(panel);
      state.textContent = answer.state;
      if (answer.share >= 0) bar.value = answer.share;
      response = await request(`/tasks/${answer.task}`);
      answer = await response.json();
    }
  } finally {
    panel.remove();
  }
  if (own !== visit) throw new Left();
  return answer;
}

export const ask = (question, details = {}) => settle(request(`/ask/${question}`, "POST", JSON.stringify(details)));

export async function download(table, format, name, names) {
  try {
    save(name, await (await request(`/tables/${table.id}/file`, "POST", JSON.stringify({ format, names }))).blob());
  } catch (error) {
    showError(error);
  }
}

const FORMATS = { csv: "CSV", tsv: "TSV", json: "JSON", jsonl: "JSON Lines", parquet: "Parquet" };

// `more` holds other downloads: a label, a format and a suffix for each.
export function downloads(table, stem, names = () => undefined, more = []) {
  const all = [...Object.entries(FORMATS).map(([format, label]) => [label, format, format]), ...more];
  const item = ([label, format, suffix]) =>
    button(label, () => {
      menu.open = false;
      download(table, format, `${stem}.${suffix}`, names());
    });
  const menu = dropdown("Other formats", all.map(item));
  return h("div.group.end", {}, menu, button("Download Excel", () => download(table, "xlsx", `${stem}.xlsx`, names()), ".primary"));
}

export function dropdown(label, content) {
  const menu = h("details.menu", {}, h("summary", {}, label), h("div", {}, content));
  menu.onkeydown = (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.firstChild.focus();
  };
  return menu;
}

document.addEventListener("pointerdown", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(target);
});
