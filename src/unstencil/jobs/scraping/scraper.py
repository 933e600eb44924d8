"""Follow a list's pages and its records' links. Whatever stops it, what was read so far is kept."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from unstencil.columns.corrections import correct
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Table
from unstencil.errors import InputError, Notice, UsageError
from unstencil.jobs.lists import Afresh, Gatherer, Wrapped
from unstencil.jobs.loop import Loop
from unstencil.jobs.repeats import Listed, find_repeats
from unstencil.jobs.scraping.paging import Walk
from unstencil.language import Type
from unstencil.page import Page
from unstencil.records import Method
from unstencil.sources.defects import defects
from unstencil.sources.names import is_url
from unstencil.sources.reading import Input, Inputs, flattened
from unstencil.sources.shards import Found
from unstencil.sources.web import Web
from unstencil.wrappers import Wrapper
from unstencil.wrappers.changes import ID_NAMES
from unstencil.wrappers.columns import worth_keeping
from unstencil.wrappers.details import detail_rules, fresh_fields, read_details, without_repeats

if TYPE_CHECKING:
    from unstencil.store import JobRun, Store

MOST_FAILURES = 10  # detail pages in a row


@dataclass(frozen=True)
class Scrape:
    """What `scrape` read, and what it could not."""

    table: Table
    notes: tuple[str, ...]  # why the paging stopped, and what was repaired
    problems: tuple[str, ...]  # what is missing from the table
    _learn: Callable[[], Wrapper] = field(repr=False)
    pages: int = 1  # of the list, that were read
    has_more: bool = False  # whether the list goes on after them
    is_complete: bool = True  # whether nothing failed, and it read as many pages as its wrapper asks for
    keys: tuple[str, ...] = ()  # the columns that identify a row, if the wrapper knows them
    sources: tuple[str, ...] = ()  # of each row's page

    @cached_property
    def wrapper(self) -> Wrapper:
        """It does the same job again."""
        return self._learn()

    def keep(self, store: "Store", job: str) -> "JobRun":
        """Add this to the runs of a job. `store.jobs.changes(run)` then tells what is new, gone or changed."""
        return store.jobs.keep(
            job,
            self.table,
            keys=self.keys,
            pages=self.pages,
            has_more=self.has_more,
            is_complete=self.is_complete,
            problems=self.problems,
        )


def scrape(
    *inputs: Input,
    pages: int | Literal["all"] | None = None,
    details: bool = False,
    using: Wrapper | None = None,
    web: Web | None = None,
) -> Scrape:
    """The list on each input, over so many `pages`. `details` adds the fields of the records' own pages."""
    if not (pages is None or pages == "all" or (isinstance(pages, int) and pages > 0)):
        raise UsageError('pages takes a number from 1, or "all".')
    if not isinstance(using, Wrapper | None):
        raise UsageError("using takes a Wrapper. Open a saved one with Wrapper.load(path).")
    inputs = tuple(flattened(inputs))
    most, details = extent(inputs, pages, details, using)
    with nullcontext(web) if web else Web() as web:
        scraper = Scraper(web, pages=most, details=details, using=using)
        for _ in scraper.steps(Inputs(inputs, web=web).found()):
            pass
    return scraper.result(with_source=most != 1 or len(inputs) > 1)


def extent(
    inputs: Sequence[Input], pages: int | Literal["all"] | None, details: bool, using: Wrapper | None
) -> tuple[int | None, bool]:
    """How many pages to read, or None for all, and whether to add details.

    A wrapper repeats its downloads only for addresses, so reading a saved file never goes online unasked.
    """
    again = using if all(isinstance(each, str) and is_url(each) for each in inputs) else None
    most = None if pages == "all" else pages or (again.pages if again else 1)
    return most, details or bool(again and again.details)


class Scraper:
    """One job, step by step: `steps` does the work, and `result` gives what has been read so far."""

    def __init__(
        self,
        web: Web,
        *,
        pages: int | None = 1,
        details: bool = False,
        using: Wrapper | None = None,
        method: Method = "anchored",
        number: int | None = None,
        encoding: str | None = None,
    ) -> None:
        self._web, self._most, self._with_details, self._using, self._encoding = web, pages, details, using, encoding
        self._loop = Loop()
        self._list: Gatherer = Wrapped(using, self._loop.problems) if using else Afresh(method, number)
        self._pages: list[Listed] = []
        self._details: dict[str, Page] = {}
        self._has_more = self._is_cut_short = False

    def fail(self, problem: object) -> None:
        self._loop.fail(problem)

    def _note(self, note: str) -> None:
        self._loop.fail(Notice(note))

    def steps(self, firsts: Iterable[Found]) -> Iterator[str]:
        """Do the work, and say after each page how far it has come. It may be left at any step."""
        rows = 0
        for first in self._loop.readable(firsts):
            walk = Walk(self._web, self._loop, self._list, self._most, self._encoding, self._note)
            try:
                for listed in walk.pages(first):
                    self._pages.append(listed)
                    rows += listed.rows
                    yield f"{len(self._pages):,} pages, {rows:,} rows"
            except InputError as error:
                self.fail(error)
            # Saved pages are most often those of one list, which goes on only if it does after the last of them.
            is_live = first.source == first.given_url
            self._has_more = walk.has_more or (is_live and self._has_more)
            if walk.has_more and is_live and self._using:
                self._is_cut_short |= self._using.pages is None or walk.count < self._using.pages
        if self._with_details and self._pages:
            yield from self._fetch_details()

    @property
    def _origins(self) -> list[Listed]:
        """Each row's page."""
        return [page for page in self._pages for _ in range(page.rows)]

    def _fetch_details(self) -> Iterator[str]:
        table, failures = self._list.table(), 0
        if self._link_column(table) is None:
            lost = (
                "The wrapper has lost the column with `follow`"
                if self._using
                else "The records have no links of their own"
            )
            return self.fail(f"{lost}, so there are no details to add.")
        links = {link: page.url for link, page in zip(self._links(table), self._origins, strict=True) if link}
        for number, (link, home) in enumerate(links.items(), 1):
            try:
                if home is None:
                    return self.fail("The page's address is unknown, so its links cannot be followed. Give --url.")
                self._loop.problems += defects(page := self._web.follow(link, home, self._encoding))
                self._details[link], failures = page.unparsed(), 0
            except InputError as error:
                self.fail(error)
                if (failures := failures + 1) == MOST_FAILURES and not self._details:
                    return self.fail(f"Gave up on the details after {MOST_FAILURES} failures in a row.")
            yield f"details of {number:,} of {len(links):,} records"

    def _link_column(self, table: Table) -> str | None:
        """The one that a wrapper marks, or else the title's link, or else the one that tells most records apart."""
        rules = self._using.columns if self._using else ()
        if marked := [rule.name for rule in rules if rule.follow] or [
            rule.name for rule in rules if rule.meaning == "url"
        ]:
            return marked[0]
        if self._using and self._using.details:  # another link would lead to other pages
            return None
        links = [each for each in table.series if each.type == Type.URL and list not in map(type, each.cells)]
        best = max(links, key=lambda each: len(set(each.cells)) * (2 if each.name == "url" else 1), default=None)
        return best.name if best else None

    def _links(self, table: Table) -> list[str | None]:
        name = self._link_column(table)
        cells = table.series[table.names.index(name)].cells if name else [None] * len(table)
        return [str(cell[0] if isinstance(cell, list) else cell) if cell else None for cell in cells]

    def result(self, *, with_source: bool) -> Scrape:
        listed = self._list.table()
        details, learn_details = self._detail_columns(listed) if len(listed) else (Table(), tuple)
        table = replace(listed, series=listed.series + details.series)
        repeats = find_repeats(listed, self._pages, self._keys(listed))
        if with_source and len(table):
            table = table.with_column("source", [page.source for page in self._origins])
        table = table.take(repeats.kept) if repeats.notes else table
        table, kept = correct(table, self._using.corrections if self._using else ())
        sources = [page.source for page in self._origins]
        link = self._link_column(listed) if details.series else None
        notes = [str(each) for each in self._loop.problems if isinstance(each, Notice)] + repeats.notes
        problems = [str(each) for each in self._loop.problems if not isinstance(each, Notice)]
        return Scrape(
            table,
            tuple(dict.fromkeys(notes)),
            tuple(dict.fromkeys(problems)),
            partial(_wrapper, partial(self._list.wrapper, listed), learn_details, link, self._most),
            pages=len(self._pages),
            has_more=self._has_more,
            is_complete=not (problems or self._is_cut_short),
            keys=self._keys(table),
            sources=tuple(sources[repeats.kept[row]] for row in kept),
        )

    def _keys(self, table: Table) -> tuple[str, ...]:
        """A wrapper knows its link and ids by their meaning, whatever the user has named them."""
        rules = (*self._using.columns, *self._using.details) if self._using else ()
        own = (rule.name for rule in rules if rule.follow or rule.meaning in {"url", *ID_NAMES})
        return tuple(name for name in own if name in table.names)

    def _detail_columns(self, listed: Table) -> tuple[Table, Callable[[], tuple[Rule, ...]]]:
        pages = list(self._details.values())
        if self._using and self._using.details:
            mended = read_details(self._using.details, pages)
            for change in mended.changes:
                (self.fail if mended.unsure else self._note)(f"details: {change}.")
            own = Table(tuple(mended.series))
            return self._by_row(own, listed), partial(tuple, mended.rules)
        own = fresh_fields(pages)
        if pages and not own.series:
            self.fail("The records' own pages share no template, so they add no columns.")
        joined = without_repeats(self._by_row(own, listed), listed)
        first_row = {link: place for place, link in reversed(list(enumerate(self._links(listed))))}
        by_page = joined.take([first_row[link] for link in self._details])
        return joined, partial(detail_rules, by_page)

    def _by_row(self, by_page: Table, listed: Table) -> Table:
        place_of = {link: place for place, link in enumerate(self._details)}
        return by_page.take([place_of.get(link or "") for link in self._links(listed)])


def _wrapper(
    learn: Callable[[], Wrapper], learn_details: Callable[[], tuple[Rule, ...]], link: str | None, pages: int | None
) -> Wrapper:
    wrapper = learn()
    columns = tuple(replace(rule, follow=rule.name == link) for rule in wrapper.columns)
    return replace(wrapper, columns=columns, pages=pages, details=worth_keeping(learn_details()))
