import { download } from "./api.js";
import { bar, button, choice, commandLine, copyButton, empty, h, menu, menuItem, pane, plural } from "./dom.js";

function overlay({ job, ask }, page) {
  const frame = h("iframe", { title: "The page's blocks", src: `/blocks/${encodeURIComponent(job.id)}/${page}` });
  frame.onload = () => frame.contentDocument.querySelector("input[type=range]")?.addEventListener("change", ({ target }) => ask("set_view", { granularity: target.valueAsNumber }));
  return frame;
}

export async function content(context) {
  const { job, state, go, ask, act } = context;
  const page = +state.page < job.pages ? +state.page : 0;
  const found = await ask("content", { page });
  const save = (format) => download("content_file", { job: job.id, format, page });
  const waits = { disabled: !!job.running };
  const formats = () => [menuItem("Zip of Markdown files", () => save("zip")), menuItem("JSON Lines", () => save("jsonl"))];
  const files = h("div.group.end", {}, copyButton(found.markdown), button("Download Markdown", () => save("markdown"), "", waits));
  const facts = [found.title, found.author, found.date, found.language, found.template && "read through the site's template"].filter(Boolean);
  const scripts = !job.options.render && button("Run the page's scripts first", () => act("configure", { render: true }));
  const text = found.text ? h("pre.markdown", { tabindex: 0, dir: "auto" }, found.markdown) : empty("This page has no text", "It may be empty until its scripts run.", scripts);
  const pages = job.pages > 1 && choice("Page", found.sources, page, (page) => go({ page }));
  return [
    h("div.tools", {}, pages, h("div.end", {}, menu(job.pages > 1 ? `Download all ${plural(job.pages, "page")}` : "Other formats", formats, { ...waits, class: "menu primary" }))),
    h("div.split.even", {}, pane(overlay(context, page)), pane(bar("Markdown", files), facts.length > 0 && h("p.facts", {}, facts.map((fact) => h("bdi", {}, fact))), text, commandLine(found.command))),
  ];
}
