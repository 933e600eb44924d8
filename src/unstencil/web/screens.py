"""What each screen asks for. Each public method is one question, and answers with what JSON can hold."""

import shlex
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from unstencil.arrays import where
from unstencil.columns.table import Row
from unstencil.content import extract_content
from unstencil.errors import InputError
from unstencil.jobs.batch import Batch
from unstencil.jobs.batch.documents import with_title
from unstencil.jobs.report.charts import charts
from unstencil.jobs.scraping import Scraper
from unstencil.jobs.scraping.lists import Afresh
from unstencil.page import Page
from unstencil.page.preview import preview
from unstencil.records.extraction import region_table
from unstencil.records.find.regions import Region, all_regions
from unstencil.sources.pager import next_link
from unstencil.store import Collection
from unstencil.templates import Templates
from unstencil.templates.describing import describe
from unstencil.web.library import Library
from unstencil.web.tables import Shown, Tables
from unstencil.web.tasks import CancelledError, Task
from unstencil.wrappers import Wrapper

MOST_LISTS = 12
MOST_MARKED = 1000  # records
MOST_NAMED = 2000  # pages

_OPTIONS = {"--table", "--pages", "--details"}

Answer = dict[str, Any]


class Screens:
    def __init__(self, library: Library, tables: Tables) -> None:
        self._library, self._tables = library, tables
        self._learned: dict[Collection, Templates] = {}

    def open(self, task: Task, address: str, render: bool = False) -> Answer:
        task.report(f"Downloading {address}")
        return {"work": self._library.download(address, render=render)}

    def example(self, task: Task) -> Answer:
        return {"work": self._library.add_example()}

    def more(self, task: Task, work: str) -> Answer:
        self._library.download_more(work, task)
        return {}

    def discard(self, task: Task, work: str) -> Answer:
        self._library.store.discard(work)
        return {}

    def earlier(self, task: Task) -> Answer:
        return {"works": [each._asdict() for each in self._library.store.collections()]}

    def work(self, task: Task, work: str) -> Answer:
        sources = islice(self._library.store.sources(work).values(), MOST_NAMED)
        return self._library.collection(work)._asdict() | {"sources": list(sources)}

    def records(self, task: Task, work: str, page: int = 0, number: int = 1, remote: bool = False) -> Answer:
        """One page's lists, and one of them as a table."""
        found = self._library.page(work, page)
        regions = list(islice(all_regions(found, "anchored"), MOST_LISTS))
        region = regions[number - 1] if 0 < number <= len(regions) else Region.none("no list")
        table, marks = region_table(found, region), _top_nodes(found, region)
        is_main = region.reason.startswith("the main")
        shown = Shown(table, partial(Wrapper.of, table, [(found.unparsed(), region)]) if len(table) else None)
        return {
            "table": self._tables.add(shown),
            "lists": [f"{len(each):,} rows: {_opening(found, each)}" for each in regions],
            "is_main": is_main,
            "needs_scripts": found.needs_scripts,
            "marks": marks,
            "selectors": {column.name: column.selector for column in table.columns},
            "preview": preview(found, [node for nodes in marks for node in nodes], with_remote=remote),
            "can_follow": bool(found.url and next_link(found)),
            "can_add_details": bool(found.url and "url" in table.names),
            "command": _command("records", found.source, *([] if is_main else ["--table", str(number)])),
        }

    def gather(
        self, task: Task, work: str, page: int = 0, number: int = 1, follow: bool = False, details: bool = False
    ) -> Answer:
        """Follow the list's pages, or its records' links. Cancelling keeps what was read."""
        first, most = self._library.page(work, page), None if follow else 1
        with self._library.web(work) as web:
            scraper = Scraper(web, pages=most, details=details, number=number)
            try:
                for state in scraper.steps([first]):
                    task.report(state.capitalize())
            except CancelledError:
                scraper.fail("Cancelled. The table has what was read until then.")
        result = scraper.result(with_source=follow)
        options = [*["--table", str(number)] * (number > 1), *["--pages", "all"] * follow, *["--details"] * details]
        return {
            "table": self._tables.add(Shown(result.table, (lambda: result.wrapper) if len(result.table) else None)),
            "notes": [*result.problems[:5], *result.notes],
            "command": _command("records", first.url or first.source, *options),
        }

    def combine(self, task: Task, work: str, page: int = 0, number: int = 1) -> Answer:
        """The same list from all the pages that have it."""
        first, collection = self._library.page(work, page), self._library.collection(work)
        gathered, sources = Afresh("anchored", number), [first.source]
        sources *= gathered.add(first, False, lambda _: True)
        for count, other in enumerate(self._library.pages(work), 1):
            task.report(f"{count:,} of {collection.pages:,} pages", count / collection.pages)
            with suppress(InputError):
                sources += [other.source] * (other.source != first.source and gathered.add(other, True, lambda _: True))
        table = gathered.table()
        return {
            "table": self._tables.add(Shown(table.with_column("source", sources), lambda: gathered.wrapper(table))),
            "notes": [f"{len(set(sources)):,} of {collection.pages:,} pages have this list."],
            "command": _command("records", *islice(dict.fromkeys(sources), 20)),
        }

    def content(self, task: Task, work: str, page: int = 0) -> Answer:
        row: Row = {**extract_content(found := self._library.page(work, page)).row()}
        return row | {"markdown": with_title(row, "markdown"), "command": _command("content", found.source)}

    def templates(self, task: Task, work: str) -> Answer:
        found = self._templates(task, work)
        listed = [
            {"id": each.id, "pages": each.pages, "kind": each.kind, "url_pattern": each.url_pattern} for each in found
        ]
        return {"templates": listed}

    def template(self, task: Task, work: str, id: str) -> Answer:
        found = self._templates(task, work)
        template = found.get(id)
        table, slots = self._batch(task, work).fields(found, id), template.merged().slots_of_first()
        return describe(template, found) | {
            "table": self._tables.add(Shown(table, documents={"skeleton": lambda: template.skeleton})),
            "sources": [member.source for member in template.members[:MOST_NAMED]],
            "marks": slots,
            "preview": preview(template.samples[0], slots),
        }

    def report(self, task: Task, work: str) -> Answer:
        report = self._batch(task, work).report(self._templates(task, work))
        return {
            "table": self._tables.add(Shown(report.table, documents={"html": lambda: report.html})),
            "charts": charts(report),
        }

    def _templates(self, task: Task, work: str) -> Templates:
        collection = self._library.collection(work)
        if (found := self._learned.get(collection)) is None:
            self._learned = {collection: (found := self._batch(task, work).templates())}
        return found

    def _batch(self, task: Task, work: str) -> Batch:
        def report(pages: int, share: float) -> None:
            task.report(f"{pages:,} pages read", share)

        return Batch(*self._library.pages(work), on_error=lambda _: None, on_progress=report)


def _top_nodes(page: Page, region: Region) -> list[list[int]]:
    parent = page.tree.parent
    spans = zip(region.start[:MOST_MARKED].tolist(), region.stop.tolist(), strict=False)
    return [(start + where(parent[start:stop] == parent[start])).tolist() for start, stop in spans]


def _opening(page: Page, region: Region) -> str:
    texts = (
        " ".join(page.tree.text[start:stop][:30].tolist())
        for start, stop in zip(region.start[:2], region.stop, strict=False)
    )
    return " | ".join(" ".join(text.split())[:32] for text in texts)


def _command(name: str, *arguments: str) -> str:
    return shlex.join(
        ["unstencil", name, *(f"./{each}" if each[:1] == "-" and each not in _OPTIONS else each for each in arguments)]
    )
