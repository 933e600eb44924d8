// Asking the server. Long work shows its progress and can be cancelled.
import { button, h } from "./dom.js";

const status = document.querySelector("#status");
let visit = 0;

export class Left extends Error {} // the user has gone to another screen

export function leave() {
  visit += 1;
  status.replaceChildren();
}

export function showError(error) {
  if (error instanceof Left) return;
  status.replaceChildren(h("div.error", { role: "alert" }, h("span", {}, error.message), button("Dismiss", () => status.replaceChildren())));
}

export async function request(path, method = "GET", body = undefined) {
  const response = await fetch(path, { method, body, headers: { "X-Unstencil": "1" } }).catch(() => {
    throw new Error("The app is no longer running. Start it again with `unstencil serve`, then reload.");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({}));
  throw new Error(failure.error ?? `The app failed (${response.status}). Reload the page.`);
}

// Waits for a task's answer. Leaving the screen ends the wait, unless the task `outlasts` it.
export async function settle(pending, { outlasts = false } = {}) {
  const own = visit;
  const isWanted = () => outlasts || own === visit;
  let response = await pending;
  let answer = await response.json();
  const state = h("span");
  const progress = h("progress", { "aria-label": "Progress" });
  const cancel = button("Cancel", () => {
    cancel.disabled = true;
    request(`/tasks/${answer.task}`, "DELETE").catch(() => {});
  });
  const panel = h("div.working", {}, progress, state, cancel);
  try {
    while (response.status === 202 && isWanted()) {
      if (!panel.isConnected) status.append(panel);
      state.textContent = answer.state;
      if (answer.share >= 0) progress.value = answer.share;
      response = await request(`/tasks/${answer.task}`);
      answer = await response.json();
    }
  } finally {
    panel.remove();
  }
  if (!isWanted()) throw new Left();
  return answer;
}

export const send = (name, details = {}) => request(`/ask/${name}`, "POST", JSON.stringify(details));
export const ask = (name, details) => settle(send(name, details));

export async function download(name, details) {
  try {
    const { task, file } = await settle(send(name, details), { outlasts: true });
    h("a", { href: `/tasks/${task}/file`, download: file }).click();
  } catch (error) {
    showError(error);
  }
}
