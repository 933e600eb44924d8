"""The requests that only look. Each answers with what JSON can hold."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from urllib.parse import unquote

from unstencil.columns.corrections import Corrected, Sort
from unstencil.columns.table.cells import as_text
from unstencil.columns.table.left_out import LeftOut
from unstencil.content.blocks.overlay import overlay
from unstencil.jobs.report.charts import charts
from unstencil.jobs.report.report import NO_TEMPLATE, distinct_names
from unstencil.language import Type
from unstencil.page import Page
from unstencil.records.find.regions import Region
from unstencil.records.lists import record_texts
from unstencil.templates import Template
from unstencil.web import commands
from unstencil.web.advice import in_app_words
from unstencil.web.job import RECORDS, Edits
from unstencil.web.pointing import record_nodes, slot_nodes
from unstencil.web.requests import Answer, Requests
from unstencil.web.results import CHANGES, Group, Results

MOST_NAMED = 2000  # pages
MOST_PROBLEMS = 100
MOST_EXAMPLES = 5
MOST_MARKED = 1000  # rows of one page
WINDOW = 200  # rows
LONGEST_SHOWN = 300  # characters of a cell
OPENING = 32  # characters of a record, by which a list is known

_STEPS = re.compile(r"([/?])")


class Screens(Requests):
    def jobs(self) -> Answer:
        pages = self._library.page_counts()
        return {
            "jobs": [
                {"id": job.id, "name": job.name, "runs": len(job.runs), "started": job.run.started}
                | {"pages": pages.get(job.shown, 0)}
                for job in self._library.jobs()
            ]
        }

    def job(self, job: str) -> Answer:
        attempt = self._runner.attempts.get(job)
        running = attempt if attempt and not attempt.task.done.is_set() else None  # before the job, which it may change
        found, pages = self._library.job(job), self._library.page_counts()
        failure = attempt.task.error if attempt and not running and not attempt.task.cancelled.is_set() else None
        sizes = self._library.store.sizes()
        runs = [
            {"id": run.id, "started": run.started, "is_complete": run.is_complete, "pages": pages.get(run.id, 0)}
            | {"bytes": sizes.get(run.id, 0), "files": run.files}
            for run in found.runs
        ]
        return _problems(found.run.problems) | {
            "id": found.id,
            "name": found.name,
            "address": found.address,
            "options": asdict((running or found).options),
            "run": found.shown,
            "runs": runs,
            "pages": pages.get(found.shown, 0),
            "running": running and running.task.id,
            "failure": failure and f"The last run failed, so this is the one before. {failure}",
            "header_names": found.header_names,
            "lacks_headers": self._runner.lacks_login(found),
            "remote": found.remote,
        }

    def records(self, job: str) -> Answer:
        results = self._results(job)
        listing, run = results.listing(), results.job.run
        places = list(dict.fromkeys(listing.pages)) or list(results.inputs())
        first, table = results.page(places[0]), listing.scrape.table
        return {
            "count": len(table),
            "pages": _named(results, places),
            "has_lists": len(table) > 0 or any(map(len, results.lists(places[0]))),
            "why_empty": " ".join(map(in_app_words, listing.scrape.problems[:1]))
            + " Its text is under Content, and its fields are under Templates.",
            "needs_scripts": not len(table) and first.needs_scripts,
            "has_files": run.inputs > 1,
            "is_narrowed": bool(results.job.edits_of(RECORDS).guidance.only),
            "has_wrapper": bool(results.job.wrapper_for(run)),
            "can_follow": bool(first.url and listing.scrape.has_more),
            "can_add_details": bool(first.url and any(each.type == Type.URL for each in table.series)),
        }

    def lists(self, job: str, page: int) -> Answer:
        results = self._results(job)
        return {"lists": [f"{len(each):,} rows: {_opening(results.page(page), each)}" for each in results.lists(page)]}

    def changes(self, job: str) -> Answer:
        results = self._results(job)
        if results.last_time is None:
            return {"since": None}
        counts = Counter(map(str, results.uncorrected(CHANGES).table.series[0].cells))
        return {"since": results.last_time.started, "counts": dict(sorted(counts.items(), reverse=True))}

    def table(self, job: str, table: str) -> Answer:
        results = self._results(job)
        found, corrected, edits = results.uncorrected(table), results.corrected(table), results.job.edits_of(table)
        sorts = (each for each in edits.corrections if isinstance(each, Sort))
        orders = {each.column: "descending" if each.descending else "ascending" for each in sorts}
        columns = [
            {"name": each.name, "type": each.type, "order": orders.get(each.name), "width": edits.widths.get(each.name)}
            for each in corrected.table.series
        ]
        return _problems(found.problems) | {
            "count": len(corrected.table),
            "columns": columns,
            "rows": _window(corrected, found.pages, 0),
            "notes": list(map(in_app_words, found.notes[:MOST_PROBLEMS])),
            "corrections": list(_corrections(edits)),
            "left_out": [_left_out(each) for each in found.table.left_out if any(map(str.isalnum, each.example))],
            "command": commands.for_table(results, table),
        }

    def rows(self, job: str, table: str, start: int) -> Answer:
        results = self._results(job)
        return {"rows": _window(results.corrected(table), results.uncorrected(table).pages, max(start, 0))}

    def marks(self, job: str, table: str, page: int) -> Answer:
        """Where on one page the table's rows are."""
        results = self._results(job)
        corrected, found = results.corrected(table), results.uncorrected(table)
        own = [row for row, place in enumerate(found.pages) if place == page][:MOST_MARKED]
        slots: dict[str, list[int]] = {}
        if table == RECORDS:
            nodes_of = record_nodes(results.page(page), results.lists(page), found.table, own)
        else:
            nodes_of = {row: [0] for row in own}
            if template := results.group(table).template:
                slots = slot_nodes(results.page(page), template, results.job.edits_of(table).corrections)
        rows = [
            _row(corrected, found.pages, position) | {"nodes": nodes_of[origin]}
            for position, origin in enumerate(corrected.origins)
            if origin in nodes_of
        ]
        return {"rows": rows, "slots": slots, "is_list": table == RECORDS}

    def content(self, job: str, page: int = 0) -> Answer:
        results = self._results(job)
        row: Answer = results.content(page).row()
        return row | {
            "markdown": row["markdown"],
            "sources": results.snapshot.sources[:MOST_NAMED],
            "command": commands.for_content(results),
        }

    def blocks(self, job: str, page: int) -> Answer:
        results = self._results(job)
        return {"document": overlay(results.snapshot.page(page), results.content(page).blocks, results.job.granularity)}

    def templates(self, job: str) -> Answer:
        results = self._results(job)
        names = distinct_names(group.template for group in results.groups() if group.template)
        groups = sorted(results.groups(), key=lambda group: (group.template is None, -len(group.pages)))
        return {"templates": [_card(results, group, names) for group in groups]}

    def report(self, job: str) -> Answer:
        return {"charts": charts(self._results(job).report())}


def _problems(problems: Sequence[str]) -> Answer:
    return {"problems": list(map(in_app_words, problems[:MOST_PROBLEMS])), "problem_count": len(problems)}


def _named(results: Results, places: Sequence[int]) -> list[tuple[int, str]]:
    return [(place, results.snapshot.sources[place]) for place in places[:MOST_NAMED]]


def _window(corrected: Corrected, pages: Sequence[int], start: int) -> list[Answer]:
    return [_row(corrected, pages, position) for position in range(len(corrected.table))[start : start + WINDOW]]


def _row(corrected: Corrected, pages: Sequence[int], position: int) -> Answer:
    texts = (as_text(each.cells[position]) for each in corrected.table.series)
    cells = [text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}…" for text in texts]
    return {"position": position, "page": pages[corrected.origins[position]] if pages else None, "cells": cells}


def _corrections(edits: Edits) -> Iterator[Answer]:
    """Each with the key by which it is undone."""
    if edits.guidance.only:
        yield {"key": ["only"], "text": "Read only some of the pages"}
    if edits.guidance.number:
        yield {"key": ["number"], "text": f"Chose list {edits.guidance.number}"}
    for name, value in edits.guidance.examples:
        yield {"key": ["example", name], "text": f"Added {name}, like “{value}”"}
    if edits.guidance.all_columns:
        yield {"key": ["all_columns"], "text": "Put back what was left out"}
    for place, correction in enumerate(edits.corrections):
        yield {"key": ["correction", place], "text": correction.describe()}


def _left_out(left_out: LeftOut) -> Answer:
    commonest = [text for text, _ in Counter(left_out.texts).most_common() if any(map(str.isalnum, text))]
    return {"what": f"{left_out.count:,} {left_out.kind}", "examples": commonest[:MOST_EXAMPLES]}


def _opening(page: Page, region: Region) -> str:
    texts = islice(record_texts(page, region), 2)
    return " | ".join(" ".join(text.split())[:OPENING] for text in texts)


def _address(template: Template, page: Page) -> list[Answer]:
    """One page's address in parts, each of which is the same for all the template's pages, or differs."""
    own, pattern = (_STEPS.split(each) for each in (page.url or page.source, template.url_pattern or ""))
    steps = zip(own if len(own) == len(pattern) else pattern, pattern, strict=True)
    return [{"text": unquote(step), "differs": "*" in general} for step, general in steps]


def _card(results: Results, group: Group, names: dict[str, str]) -> Answer:
    template = group.template
    return {
        "id": group.id,
        "name": names[template.id] if template else NO_TEMPLATE,
        "is_template": template is not None,
        "count": len(group.pages),
        "address": _address(template, results.snapshot.page(group.pages[0])) if template else [],
        "pages": _named(results, group.pages),
    }
