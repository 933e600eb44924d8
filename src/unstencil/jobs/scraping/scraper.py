"""Follow a list's pages and its records' links. Whatever stops it, what was read so far is kept."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Literal

from unstencil.columns.choice import NO_CHOICE, Choice
from unstencil.columns.corrections import correct
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Cell, Table
from unstencil.errors import InputError, Notice, UsageError
from unstencil.jobs.lists import Afresh, Gatherer, Wrapped, with_page_names
from unstencil.jobs.loop import Loop
from unstencil.jobs.repeats import Listed, find_repeats
from unstencil.jobs.scraping.details import Details
from unstencil.jobs.scraping.paging import Walk
from unstencil.records import Method
from unstencil.sources.names import is_url
from unstencil.sources.reading import Input, Inputs, flattened
from unstencil.sources.shards import Found
from unstencil.sources.web import Web
from unstencil.wrappers import Wrapper
from unstencil.wrappers.changes import ID_NAMES
from unstencil.wrappers.columns import never_read, worth_keeping

if TYPE_CHECKING:
    from unstencil.store import JobRun, Store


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
    page_numbers: tuple[int, ...] = ()  # for each row, which of the `pages` it is from, counted from 0
    links: tuple[Cell, ...] = field(default=(), repr=False)  # each row's own, where that is no column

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
            links=self.links,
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
    columns: Iterable[str] | None = None,
    examples: Mapping[str, str] | None = None,
    all_columns: bool = False,
) -> Scrape:
    """The list on each input, over so many `pages`. `details` adds the fields of the records' own pages.

    `columns`, `examples` and `all_columns` are as for `extract_records`, and go into the wrapper.
    """
    if not (pages is None or pages == "all" or (isinstance(pages, int) and pages > 0)):
        raise UsageError('pages takes a number from 1, or "all".')
    if not isinstance(using, Wrapper | None):
        raise UsageError("using takes a Wrapper. Open a saved one with Wrapper.load(path).")
    inputs = tuple(flattened(inputs))
    most, details = extent(inputs, pages, details, using)
    with nullcontext(web) if web else Web() as web:
        scraper = Scraper(
            web, pages=most, details=details, using=using, choice=Choice.of(columns, examples, all_columns)
        )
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
        choice: Choice = NO_CHOICE,
    ) -> None:
        if using and (choice.examples or choice.all_columns):
            raise UsageError("A wrapper knows its own columns. For --example or --all-columns, save a new one.")
        has_link, using = bool(using and using.link), using and using.with_link()
        self._hidden = using.columns[-1].name if using and has_link else None  # the link, which is read and not given
        self._web, self._most, self._with_details, self._using, self._encoding = web, pages, details, using, encoding
        self._loop, self._choice = Loop(), choice
        self._list: Gatherer = (
            Wrapped(using, self._loop.problems, None if details else self._hidden)
            if using
            else Afresh(method, number, replace(choice, columns=()))
        )
        self._pages: list[Listed] = []
        self._details = Details(web, self._loop, using, encoding)
        self._has_more = self._is_cut_short = False

    def fail(self, problem: object) -> None:
        self._loop.fail(problem)

    def _note(self, note: str) -> None:
        self._loop.fail(Notice(note))

    def steps(self, firsts: Iterable[Found]) -> Iterator[str]:
        """Do the work, and say after each page how far it has come. It may be left at any step."""
        rows, last_saved = 0, None
        for first in self._loop.readable(firsts):
            walk = Walk(self._web, self._loop, self._list, self._most, self._encoding, self._note)
            try:
                for listed in walk.pages(first):
                    self._pages.append(listed)
                    rows += listed.rows
                    yield f"{len(self._pages):,} pages, {rows:,} rows"
            except InputError as error:
                self.fail(error)
            if first.source != first.given_url:
                last_saved = walk
            elif walk.has_more:
                self._has_more = True
                self._is_cut_short |= bool(
                    self._using and (self._using.pages is None or walk.count < self._using.pages)
                )
        # Saved pages are most often those of one list, which goes on only if it does after the last of them.
        self._has_more |= bool(last_saved and last_saved.has_more)
        if self._with_details and self._pages:
            yield from self._details.fetch(self._list.table(), [page.url for page in self._origins])

    @property
    def _origins(self) -> list[Listed]:
        """Each row's page."""
        return [page for page in self._pages for _ in range(page.rows)]

    def result(self, *, with_source: bool) -> Scrape:
        """`with_source` adds the column of each row's page, unless the columns are chosen."""
        listed = self._list.table()
        details, learn_details = self._details.columns(listed) if len(listed) else (Table(), tuple)
        repeats = find_repeats(listed, self._pages, self._keys(listed))
        whole = replace(listed, series=listed.series + details.series)
        whole = whole.take(repeats.kept) if repeats.notes else whole
        numbers = [number for number, page in enumerate(self._pages) for _ in range(page.rows)]
        sources = [self._pages[numbers[row]].source for row in repeats.kept]

        table, kept = correct(
            self._as_wrapped(whole, sources, with_source), self._using.corrections if self._using else ()
        )
        sources = [sources[row] for row in kept]
        pairs = _chosen_names(table, self._choice)
        table = with_page_names(self._choice.chosen(table), self._choice, sources) if self._choice.columns else table

        link = self._details.link_column(listed) if len(listed) else None
        learn = partial(
            _wrapper, partial(self._list.wrapper, listed), learn_details, link if details.series else None, self._most
        )
        learn = partial(_as_chosen, learn, self._hidden, pairs)
        notes = [str(each) for each in self._loop.problems if isinstance(each, Notice)] + repeats.notes
        notes += self._unmatched(whole)
        problems = [str(each) for each in self._loop.problems if not isinstance(each, Notice)]
        renamed = dict(pairs) or {name: name for name in table.names}
        is_hidden = link is not None and link not in renamed and link in (self._keys(whole) or ["url"])
        return Scrape(
            table,
            tuple(dict.fromkeys(notes)),
            tuple(dict.fromkeys(problems)),
            learn,
            pages=len(self._pages),
            has_more=self._has_more,
            is_complete=not (problems or self._is_cut_short),
            keys=tuple(renamed[name] for name in self._keys(whole) if name in renamed),
            page_numbers=tuple(numbers[repeats.kept[row]] for row in kept),
            links=tuple(whole.take(kept)[link]) if link and is_hidden else (),
        )

    def _unmatched(self, table: Table) -> list[str]:
        rules = (*self._using.columns, *self._using.details) if self._using else ()
        return [
            f"{rule.name} is empty in every row. Check its selector in the wrapper: {rule.selectors!r}."
            for rule in never_read(rules, table.series)
        ]

    def _as_wrapped(self, table: Table, sources: Sequence[str], with_source: bool) -> Table:
        """With the source, without a link that is no column, and in the wrapper's order."""
        if not len(table):
            return table
        source, order = (self._using.source, self._using.order) if self._using else ("source", ())
        table = replace(table, series=tuple(each for each in table.series if each.name != self._hidden))
        if source and (source in order or (with_source and not self._choice.columns)):
            table = table.with_column(source, sources)
        return table.select(sorted(table.names, key=lambda name: (*order, name).index(name))) if order else table

    def _keys(self, table: Table) -> tuple[str, ...]:
        """A wrapper knows its link and ids by their meaning, whatever the user has named them."""
        rules = (*self._using.columns, *self._using.details) if self._using else ()
        own = (rule.name for rule in rules if rule.follow or rule.meaning in {"url", *ID_NAMES})
        return tuple(name for name in own if name in table.names)


def _chosen_names(table: Table, choice: Choice) -> list[tuple[str, str]]:
    """The old and the new name of each chosen column. The old may have been given by its meaning."""
    if not (choice.columns and len(table)):
        return []
    labelled = replace(table, series=tuple(replace(each, cells=(each.name,), values=()) for each in table.series))
    found = choice.chosen(labelled)[0]
    return [(str(found[new] or old), new) for new, old in choice.columns]


def _wrapper(
    learn: Callable[[], Wrapper], learn_details: Callable[[], tuple[Rule, ...]], link: str | None, pages: int | None
) -> Wrapper:
    wrapper = learn()
    columns = tuple(replace(rule, follow=rule.name == link) for rule in wrapper.columns)
    return replace(wrapper, columns=columns, pages=pages, details=worth_keeping(learn_details()))


def _as_chosen(learn: Callable[[], Wrapper], hidden: str | None, pairs: Sequence[tuple[str, str]]) -> Wrapper:
    wrapper = learn()
    if link := next((rule for rule in wrapper.columns if rule.name == hidden), None):
        others = tuple(rule for rule in wrapper.columns if rule is not link)
        wrapper = replace(wrapper, columns=others or (link,), link=link)
    if not pairs:
        return wrapper
    if wrapper.corrections:
        raise UsageError("This wrapper has corrections, so it cannot be saved with other columns. Edit its file.")
    # A column that this run lacked stays in the job, and is looked for again each time.
    known = {wrapper.source, *(rule.name for rule in (*wrapper.columns, *wrapper.details))}
    lacking = tuple(Rule(old, None, meaning=old) for old in dict(pairs) if old not in known)
    return replace(wrapper, columns=wrapper.columns + lacking).select(pairs)
