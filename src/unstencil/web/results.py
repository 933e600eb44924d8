"""All that follows from one state of a job. The dear parts are remembered."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from unstencil.columns.corrections import Corrected, correct
from unstencil.columns.table import Table
from unstencil.content import Content, extract_content
from unstencil.errors import CancelledError, UnstencilError, UsageError
from unstencil.jobs.batch import Batch
from unstencil.jobs.batch.jobs import FEWEST_TO_LEARN, MOST_TO_LEARN
from unstencil.jobs.report import Report
from unstencil.page import Page
from unstencil.records.find.regions import Region
from unstencil.records.lists import all_lists
from unstencil.templates import Template, Templates
from unstencil.web.job import RECORDS, Job, Run
from unstencil.web.library import Library, Snapshot
from unstencil.web.listing import Listing, changes_between, read_listing
from unstencil.web.memo import Memo, Value
from unstencil.web.tasks import Task

MOST_READINGS = 16
MOST_RECENT = 8
MOST_LISTS = 12
MOST_LOOKED_BACK = 4  # runs, each of which must be read again
CHANGES, REPORT, FIELDS = "changes", "report", "fields "  # tables' names; a template's id follows the last


@dataclass(frozen=True)
class Group:
    """The pages of one template, or of none."""

    id: str  # unlike the template's own, it is the same in the job's other runs
    template: Template | None
    pages: Sequence[int]


@dataclass(frozen=True)
class Uncorrected:
    table: Table
    pages: Sequence[int] = ()  # for each row, the place of its page
    notes: Sequence[str] = ()
    problems: Sequence[str] = ()


@dataclass(frozen=True)
class Means:
    """What the results of all jobs are made with."""

    library: Library
    executor: Executor | None  # for heaps of more than one shard
    readings: Memo = field(default_factory=lambda: Memo(MOST_READINGS))  # what comes of reading all of a run's pages
    recent: Memo = field(default_factory=lambda: Memo(MOST_RECENT))  # quicker things, which must not oust those


class Results:
    def __init__(self, job: Job, means: Means, task: Task) -> None:
        self.job, self._means, self._task = job, means, task

    @cached_property
    def snapshot(self) -> Snapshot:
        return self._means.library.snapshot(self.job.run)

    def uncorrected(self, name: str) -> Uncorrected:
        if name == RECORDS:
            scrape = (listing := self.listing()).scrape
            return Uncorrected(scrape.table, listing.pages, scrape.notes, scrape.problems)
        if name == CHANGES:
            return self._changes()
        if name == REPORT:
            return Uncorrected(self.report().table)
        return self._fields(self.group(name))

    def corrected(self, name: str) -> Corrected:
        table, corrections = self.uncorrected(name).table, self.job.edits_of(name).corrections
        # The value holds the table, so that no other can get its id while the key is in use.
        return self._means.recent.get(
            (id(table), corrections), self._task, lambda: (table, correct(table, corrections))
        )[1]

    def listing(self) -> Listing:
        job, run = self.job, self.job.run
        options = replace(job.options, details=job.options.details and run.options.details, site_pages=0)
        name = (RECORDS, run.is_complete, options, job.edits_of(RECORDS).guidance, job.wrapper_for(run))
        return self._of_pages(name, lambda: read_listing(job, options, self.snapshot, self.inputs(), self._task))

    def inputs(self) -> Sequence[int]:
        """The places of the given pages that the list is read from: all, unless the chosen ones are in this run."""
        given, only = range(self.job.run.inputs), self.job.edits_of(RECORDS).guidance.only
        if only in self.snapshot.place_of:
            return [self.snapshot.place_of[only]]
        chosen = next((group.pages for group in self.groups() if group.id == only), ()) if only else ()
        return [place for place in chosen if place in given] or given

    def _of_run(self, run: Run) -> "Results":
        return Results(replace(self.job, shown=run.id), self._means, self._task)

    def page(self, place: int) -> Page:
        """The same one each time, so that it is parsed once."""
        return self._means.recent.get((self.job.shown, place), self._task, lambda: self.snapshot.page(place))

    def lists(self, place: int) -> Iterator[Region]:
        """A page's best lists. They cost more than its table, so they are found only as far as they are needed."""
        return islice(all_lists(self.page(place), "anchored"), MOST_LISTS)

    def wrapper(self) -> str:
        """As JSON: what gives the next run this one's columns. Empty if this one has no rows."""
        scrape = self.listing().scrape
        return scrape.wrapper.as_json() if len(scrape.table) else self.job.wrapper_for(self.job.run)

    @cached_property
    def last_time(self) -> Run | None:
        """The last run before this one that read the whole list, or else the last that read any of it."""
        wanted = replace(self.job.options, details=False)
        earlier = [run for run in self.job.runs if run.started < self.job.run.started and run.is_complete]
        partial = None
        for run in islice((each for each in earlier if each.options.covers(wanted)), MOST_LOOKED_BACK):
            if (scrape := self._of_run(run).listing().scrape).is_complete:
                return run
            partial = partial or (run if len(scrape.table) else None)
        return partial

    def _changes(self) -> Uncorrected:
        if self.last_time is None:
            raise UsageError("There is no earlier run to compare this one with. Choose “Run again”.")
        before, after = self._of_run(self.last_time).listing().scrape, self.listing().scrape
        corrections = self.job.edits_of(RECORDS).corrections
        notes = ["This run is not whole, so no row is reported as gone."] * (not after.is_complete)
        notes += ["The earlier run was not whole, so a new row may be one that it missed."] * (not before.is_complete)

        def make() -> tuple[object, Uncorrected]:
            return (before, after), Uncorrected(changes_between(before, after, corrections), (), notes, after.problems)

        return self._means.recent.get((CHANGES, id(before), id(after), corrections), self._task, make)[1]

    def templates(self) -> Templates:
        return self._of_pages("templates", lambda: self.batch().templates())

    def groups(self) -> list[Group]:
        """By the same test as fills the Fields table and the report, so that all three count alike."""
        return self._of_pages("groups", self._groups)

    def _groups(self) -> list[Group]:
        templates, pages = self.templates(), defaultdict(list)
        for place, page in enumerate(self.snapshot.pages()):
            self._task.report(f"Sorting {len(self.snapshot):,} pages by template", place / len(self.snapshot))
            pages[templates.match(page)].append(place)
        groups, seen = [], Counter[str]()
        for template in filter(pages.__contains__, templates):
            seen[id := f"{template.kind} {template.url_pattern}"] += 1
            groups.append(Group(f"{id} {seen[id]}", template, pages[template]))
        return groups + [Group("none", None, pages[None])] * bool(pages[None])

    def group(self, table: str) -> Group:
        if group := next((each for each in self.groups() if FIELDS + each.id == table), None):
            return group
        raise UsageError("This run has no such table. Reload the page.")

    def _fields(self, group: Group) -> Uncorrected:
        """Pages that fit no template are each read alone."""
        guidance = self.job.edits_of(FIELDS + group.id).guidance

        def make() -> Uncorrected:
            known = (self.templates(), group.template.id) if group.template else (None, None)
            batch = self.batch(group.pages, notes := list[str]())
            try:
                table = batch.fields(*known, examples=dict(guidance.examples), all_columns=guidance.all_columns)
            except CancelledError:
                raise
            except UnstencilError as error:
                notes.append(str(error))
                table = Table().with_column("source", [self.snapshot.sources[place] for place in group.pages])
            return Uncorrected(table, [self.snapshot.place_of[str(each)] for each in table["source"]], notes)

        return self._of_pages((FIELDS, group.id, guidance), make)

    def report(self) -> Report:
        return self._of_pages(REPORT, lambda: self.batch().report(self.templates()))

    def content(self, place: int) -> Content:
        """Through templates that are learned from as many pages as a batch would take."""

        def learn() -> Templates:
            if len(self.snapshot) < FEWEST_TO_LEARN:
                return Templates()
            if len(self.snapshot) <= MOST_TO_LEARN:
                return self.templates()
            return self.batch(range(0, len(self.snapshot), 1 + len(self.snapshot) // MOST_TO_LEARN)).templates()

        return extract_content(self.snapshot.page(place), self._of_pages("sampled templates", learn))

    def batch(self, places: Iterable[int] | None = None, notes: list[str] | None = None) -> Batch:
        def report(pages: int, share: float) -> None:
            self._task.report(f"{pages:,} pages read", share)

        def note(message: object) -> None:
            if notes is not None:
                notes.append(str(message))

        pages = self.snapshot.pages(places)
        return Batch(*pages, executor=self._means.executor, on_error=note, on_note=note, on_progress=report)

    def _of_pages(self, name: Hashable, make: Callable[[], Value]) -> Value:
        return self._means.readings.get((name, self.snapshot.key), self._task, make)
