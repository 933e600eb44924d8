"""The jobs that can be done over many pages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from unstencil.columns.choice import Choice
from unstencil.columns.table import Row, Table
from unstencil.errors import InputError, Notice
from unstencil.jobs.batch.feed import Feed, Outcome, Value
from unstencil.jobs.batch.running import run
from unstencil.jobs.lists import add_list, with_page_names
from unstencil.jobs.repeats import Listed, find_repeats
from unstencil.page import Page
from unstencil.records import Collector, Method
from unstencil.sources.reading import Input, Inputs, OnError, raise_error
from unstencil.sources.shards import Shard

if TYPE_CHECKING:
    from unstencil.content.classifier import Classifier
    from unstencil.content.rows import Form
    from unstencil.jobs.report import Report
    from unstencil.sources.web import Web
    from unstencil.store import Store
    from unstencil.templates import Templates

PATIENCE = 120.0  # seconds for one page

_LINK = "\0link"  # a name for the records' own link, which is needed whether or not it is chosen


class Batch:
    """The same inputs as `read_pages` takes, and pages too. Results are in input order, whatever the executor.

    `on_note` gets what is worth knowing but is no error. `on_progress` gets the pages read so far, and the share of
    the current pass that is done. `ahead` is how many shards, of up to 500 pages, may be under way: about twice the
    workers.
    """

    def __init__(
        self,
        *inputs: Input,
        url: str | None = None,
        encoding: str | None = None,
        web: "Web | None" = None,
        render: Callable[[Page], Page] | None = None,
        executor: Executor | None = None,
        ahead: int = 8,
        patience: float = PATIENCE,
        on_error: OnError | None = None,
        on_note: Callable[[str], object] = lambda note: None,
        on_progress: Callable[[int, float], object] = lambda pages, share: None,
    ) -> None:
        self._inputs = Inputs(inputs, url, encoding, web, render)
        self._executor, self._ahead, self._patience = executor, ahead, patience
        self._on_error, self._on_note, self._on_progress = on_error or raise_error, on_note, on_progress

    @cached_property
    def shards(self) -> list[Shard]:
        return list(self._inputs.shards())

    def map(self, function: Callable[[Page], Value]) -> Iterator[Value]:
        """The function's result for each page. For an executor with processes, it must be one that can be pickled."""
        return (value for values in self.values(partial(_map_job, function)) for value in values)

    def content(
        self,
        templates: "Templates | Store | None" = None,
        *,
        single: bool = False,
        classifier: "Classifier | None" = None,
        chunks: int | None = None,
        links: bool = True,
        images: bool = True,
    ) -> Iterator[Row]:
        """Each page's `Content.row()`, or a row for each of its chunks of at most `chunks` characters.

        With neither `templates` nor `single`, templates are learned on the way.
        """
        from unstencil.content.rows import Form, rows_of

        job = content_job(Form(chunks=chunks, links=links, images=images), templates, single, classifier)
        return (row for rows in self.values(job) for page_row in rows for row in rows_of(page_row))

    def records(
        self,
        *,
        method: Method = "anchored",
        table: int | None = None,
        with_source: bool = True,
        columns: Iterable[str] | None = None,
        examples: Mapping[str, str] | None = None,
        all_columns: bool = False,
    ) -> Table:
        """The pages' lists as one table. A record that several pages repeat, link and all, gives one row.

        `table` takes that list of `find_tables` on each page, counted from 1, in place of the main one.
        """
        choice = Choice.of(columns, examples, all_columns)
        with_link = replace(choice, columns=(*choice.columns, (_LINK, "url"))) if choice.columns else choice
        collector, pages = Collector(method, with_link), []
        for part, listed in self.values(partial(_records_job, method, table, with_link)):
            collector.merge(part)
            pages += listed
        found = collector.table(with_source=with_source and not choice.columns)
        repeats = find_repeats(found, pages, [_LINK])
        self.report_problems(list(map(Notice, repeats.notes)))
        if choice.columns and len(found):
            missing = tuple(name for name in found.missing if name in dict(choice.columns).values())
            found = replace(found, series=found.series[:-1], missing=missing)
            found = with_page_names(found, choice, [page.source for page in pages for _ in range(page.rows)])
        return found.take(repeats.kept) if repeats.notes else found

    def learn(self, store: "Store") -> None:
        from unstencil.jobs.batch.jobs import learn_job

        store.extend(self.values(learn_job))

    def templates(self) -> "Templates":
        """The templates of the pages. Of a heap too large for memory, they are those of an even sample."""
        from unstencil.jobs.batch.jobs import learn_job
        from unstencil.templates.hosts import finish, in_rounds

        spread = sorted(range(len(self.shards)), key=lambda number: f"{number:032b}"[::-1])
        outcomes = self.outcomes(learn_job, [self.shards[number] for number in spread])
        return finish(next(in_rounds(outcome.value for outcome in outcomes), {}))

    def fields(
        self,
        templates: "Templates | None" = None,
        template: str | None = None,
        *,
        columns: Iterable[str] | None = None,
        examples: Mapping[str, str] | None = None,
        all_columns: bool = False,
    ) -> Table:
        """A row for each page of one template: the one with that id, or else the one that has most of these pages.

        Pages of several sites are each read alone, as by `extract_fields`, and all get a row.
        """
        from unstencil.jobs.batch.fields import read_fields

        return read_fields(self, templates, template, Choice.of(columns, examples, all_columns), self._on_note)

    def report(self, templates: "Templates | None" = None) -> "Report":
        from unstencil.jobs.batch.jobs import report_job
        from unstencil.jobs.report import Report

        templates = self.templates() if templates is None else templates
        found = self.values(partial(report_job, templates.for_matching()))
        return Report.of([row for rows in found for row in rows], templates)

    def outcomes(self, job: Callable[[Feed], Value], shards: Sequence[Shard] | None = None) -> Iterator[Outcome[Value]]:
        """One for each shard, with its problems not yet reported."""
        shards = self.shards if shards is None else shards
        executor = self._executor if len(shards) > 1 else None
        total, size, pages = sum(shard.size for shard in shards) or 1, 0, 0
        feeds = (Feed(shard, self._patience) for shard in shards)
        for shard, outcome in zip(shards, run(job, feeds, executor, self._ahead), strict=True):
            size, pages = size + shard.size, pages + outcome.count
            self._on_progress(pages, size / total)
            yield outcome

    def report_problems(self, problems: Sequence[InputError]) -> None:
        for problem in problems:
            if isinstance(problem, Notice):
                self._on_note(str(problem))
            else:
                self._on_error(problem)

    def values(self, job: Callable[[Feed], Value]) -> Iterator[Value]:
        """The job's result for each shard."""
        for outcome in self.outcomes(job):
            self.report_problems(outcome.problems)
            yield outcome.value


def content_job(
    form: "Form", templates: "Templates | Store | None", single: bool, classifier: "Classifier | None"
) -> Callable[[Feed], list[Row]]:
    from unstencil.jobs.batch.jobs import ContentJob
    from unstencil.templates import Templates

    if single or isinstance(templates, Templates):
        templates = templates.for_matching() if isinstance(templates, Templates) and not single else Templates()
    return ContentJob(form, templates, classifier)


def _map_job(function: Callable[[Page], Value], feed: Feed) -> list[Value]:
    return list(feed.each(function))


def _records_job(method: Method, number: int | None, choice: Choice, feed: Feed) -> tuple[Collector, list[Listed]]:
    collector = Collector(method, choice)
    return collector, list(feed.each(lambda page: Listed(page.source, None, len(add_list(collector, page, number)))))
