// The address says only what is looked at. All else is in the saved job, so a reload repeats no work.
import { Left, ask, leave, request, settle, showError } from "./api.js";
import { content } from "./content.js";
import { closePopup, empty, h, redraw } from "./dom.js";
import { home, opening } from "./home.js";
import { jobBar, jobNotes } from "./job.js";
import { records } from "./records.js";
import { report } from "./report.js";
import { templates } from "./templates.js";

const SCREENS = { records, content, templates, report };
const main = document.querySelector("main");

const link = (screen, state) => `#/${screen}?${new URLSearchParams(Object.entries(state).filter(([, value]) => value != null))}`;

function tabs(screen, job) {
  const tab = (name) => h("a", { href: link(name, { job }), "aria-current": name === screen && "page", "data-key": name }, name[0].toUpperCase() + name.slice(1));
  return Object.keys(SCREENS).map(tab);
}

async function showJob(screen, state) {
  const job = await ask("job", { job: state.job });
  const context = {
    job,
    state,
    show,
    go: (changes) => (location.hash = link(screen, { ...state, ...changes })),
    note: (changes) => history.replaceState(null, "", link(screen, Object.assign(state, changes))), // without drawing again
    ask: (name, details) => ask(name, { job: job.id, ...details }),
    act: (name, details) => context.ask(name, details).then(show),
  };
  document.title = `${job.name} · unstencil`;
  redraw(document.querySelector("#job"), jobBar(context));
  // A run that fails or is cancelled says so in the job's notes.
  if (job.running) settle(request(`/tasks/${job.running}`)).then(show, (error) => error instanceof Left || show());
  return [jobNotes(job), await SCREENS[screen](context)];
}

async function show() {
  leave();
  closePopup();
  const [screen, query] = location.hash.slice(2).split("?");
  const state = Object.fromEntries(new URLSearchParams(query));
  const isJob = Object.hasOwn(SCREENS, screen);
  redraw(document.querySelector("nav"), isJob ? tabs(screen, state.job) : []);
  if (!isJob) document.querySelector("#job").replaceChildren();
  document.title = "unstencil";
  main.ariaBusy = "true";
  let parts;
  try {
    parts = await (isJob ? showJob(screen, state) : screen === "opening" ? opening(state) : home());
  } catch (error) {
    if (error instanceof Left) return;
    showError(error);
    if (!isJob) history.replaceState(null, "", "#/");
    const back = h("a", { href: "#/" }, "Go to the home screen");
    parts = isJob ? [empty("This screen could not be made", "Reload to try again.", back)] : await home().catch(() => []);
  }
  main.className = isJob ? `screen ${screen}` : "home";
  redraw(main, parts);
  main.ariaBusy = null;
  main.querySelector("[autofocus]")?.focus();
}

// A control whose action fails need not catch that itself.
addEventListener("unhandledrejection", (event) => (event.preventDefault(), showError(event.reason)));
document.ondragover = document.ondrop = (event) => event.preventDefault(); // or a dropped file would replace the app
addEventListener("hashchange", show);
show();
