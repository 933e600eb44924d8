import { ask } from "./api.js";
import { button, commandLine, copyButton, empty, h, save, stemOf } from "./dom.js";

export async function content({ work, page, pageChoice, known }) {
  const found = await ask("content", { ...known, page });
  const overlay = h("iframe", { title: "The page's blocks", src: `/overlay/${encodeURIComponent(work.id)}/${page}` });
  const facts = [found.title, found.author, found.date, found.language].filter(Boolean).join(" · ");
  const download = button("Download Markdown", () => save(`${stemOf(found.source)}.md`, `${found.markdown}\n`), ".primary");
  const bar = h("div.bar", {}, h("h2", {}, "Markdown"), h("div.group.end", {}, copyButton(() => found.markdown), download));
  const text = found.text
    ? h("pre.markdown", { tabindex: 0 }, found.markdown)
    : empty("This page has no text", "It may need its scripts. On the home screen, tick “Run the page's scripts first”.");
  return [
    pageChoice && h("div.tools", {}, pageChoice),
    h("div.split.even", {}, h("section.pane", {}, overlay), h("section.pane", {}, bar, facts && h("p.facts", {}, facts), text, commandLine(found.command))),
  ];
}
