// What every screen of a job has: which run it shows, running it again, and its settings.
import { settle } from "./api.js";
import { button, choice, form, h, menu, menuItem, notes, pickFiles, plural, textInput, tick, when } from "./dom.js";
import { HEADER_HELP, headerInput, named, sendFiles } from "./home.js";

const describe = (run) => `${when(run.started)} · ${plural(run.pages, "page")}${run.is_complete ? "" : " · stopped early"}`;

const size = (runs) => `${Math.max(runs.reduce((sum, run) => sum + run.bytes, 0) / 1e6, 0.1).toFixed(1)} MB`;

function removing({ job, act }) {
  const place = job.runs.findIndex(({ id }) => id === job.run);
  const needed = new Set(job.runs.slice(0, place + 1).map(({ files }) => files));
  const older = job.runs.slice(place + 1).filter(({ id }) => !needed.has(id));
  const item = (what, runs) => {
    const question = `Remove ${what} for good, with ${plural(runs.reduce((sum, run) => sum + run.pages, 0), "page")}?`;
    return menuItem(`Remove ${what} (${size(runs)})…`, () => confirm(question) && act("remove_runs", { runs: runs.map(({ id }) => id) }));
  };
  return [item("this run", [job.runs[place]]), older.length > 0 && item(plural(older.length, "older run"), older)];
}

function settings({ job, act }) {
  const name = textInput("Name of the job", job.name);
  const headers = headerInput("");
  const sent = job.header_names.length > 0 && h("p.help", {}, `${job.lacks_headers ? "Needed again" : "Now sent"}: ${job.header_names.join(", ")}. `, button("Send none", () => act("set_headers", { headers: "" }), ".link"));
  const load = async ([file]) => act("load_wrapper", { name: file.name, text: await file.text() });
  return [
    form(() => act("rename", { name: name.value }), h("div.group", {}, name, h("button", {}, "Rename"))),
    tick("Run the page's scripts first", job.options.render, (render) => act("configure", { render })),
    job.address && form(() => act("set_headers", { headers: headers.value }), h("h3", {}, "Cookie or header"), sent, headers, h("p.help", {}, HEADER_HELP), h("button", {}, "Run again with it")),
    h("hr"),
    menuItem("Load a wrapper file…", () => pickFiles(load, { accept: ".json" })),
    ...(job.runs.length > 1 && !job.running ? removing({ job, act }) : []),
  ];
}

export function jobBar(context) {
  const { job, act, show } = context;
  const label = job.address ? "Downloaded" : "Added";
  const runs = job.runs.length > 1
    ? choice(label, job.runs.map(describe), job.runs.findIndex(({ id }) => id === job.run), (place) => act("show_run", { run: job.runs[place].id }))
    : h("span.date", {}, `${label} ${describe(job.runs[0])}`);
  const addFiles = (files) => settle(sendFiles(named(files), { job: job.id })).then(show);
  const again = job.address
    ? button("Run again", () => act("run_again"), "", { disabled: !!job.running, title: "Download every page afresh, and see what has changed" })
    : button("Run on new files…", () => pickFiles(addFiles, { multiple: "" }), "", { disabled: !!job.running });
  return [h("span.name", { dir: "auto", title: job.name }, job.name), runs, again, menu("Settings", () => settings(context))];
}

export function jobNotes(job) {
  return [
    job.running && notes(["A new run is under way. Until it ends, this screen shows the earlier one, and downloads wait."]),
    job.failure && h("div.notes.bad", { role: "alert" }, job.failure),
    notes(job.problems, `${plural(job.problem_count, "page")} could not be read. The first:`, ".bad"),
  ];
}

export const fetchMore = ({ job, act }, kind = "") =>
  job.address && button("Fetch 40 more pages of this site", () => act("fetch_more"), kind, { disabled: !!job.running });
