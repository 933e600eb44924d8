// The address holds the whole state, so a reload or the back button returns to the same screen and the same work.
import { Left, ask, leave, showError } from "./api.js";
import { content } from "./content.js";
import { choice, empty, fresh, h } from "./dom.js";
import { home, opening } from "./home.js";
import { records } from "./records.js";
import { report, templates } from "./templates.js";

const SCREENS = { records, content, templates, report };
const main = document.querySelector("main");

function link(screen, state) {
  return `#/${screen}?${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`;
}

async function contextOf(screen, state) {
  if (state.more) await ask("more", { work: state.work, run: state.more });
  const work = await ask("work", { work: state.work, run: fresh() });
  const page = +(state.page ?? 0);
  const go = (changes) => (location.hash = link(screen, { ...state, ...changes }));
  const turn = (place) => (location.hash = link(screen, { work: work.id, page: place }));
  const pageChoice = work.sources.length > 1 && choice("Page", work.sources, page, turn);
  return { work, page, state, go, pageChoice, known: { work: work.id, run: `${work.created} ${work.pages}` } };
}

async function show() {
  leave();
  const [screen, query] = location.hash.slice(2).split("?");
  const state = Object.fromEntries(new URLSearchParams(query));
  const isWork = Object.hasOwn(SCREENS, screen);
  const tab = (name) =>
    h("a", { href: link(name, { work: state.work, page: state.page }), "aria-current": name === screen && "page", "data-key": name }, name[0].toUpperCase() + name.slice(1));
  const focused = document.activeElement?.dataset.key;
  document.querySelector("nav").replaceChildren(...(isWork ? Object.keys(SCREENS).map(tab) : []));
  main.ariaBusy = "true";
  try {
    const context = isWork && (await contextOf(screen, state));
    document.querySelector(".work-name").textContent = context.work?.name ?? "";
    document.title = context ? `${context.work.name} · unstencil` : "unstencil";
    const parts = await (isWork ? SCREENS[screen](context) : screen === "opening" ? opening(state) : home());
    main.className = isWork ? "screen" : "home";
    main.replaceChildren(...parts.filter(Boolean));
  } catch (error) {
    if (error instanceof Left) return;
    showError(error);
    main.className = isWork ? "screen" : "home";
    const back = h("a", { href: "#/" }, "Go to the home screen");
    main.replaceChildren(...(isWork ? [empty("Nothing to show", "Reload to try again, or start afresh.", back)] : await home(state.address).catch(() => [])));
  }
  main.ariaBusy = null;
  (focused ? [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused) : main.querySelector("[autofocus]"))?.focus();
}

addEventListener("hashchange", show);
show();
