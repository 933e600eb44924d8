"""Two ways to gather a list page by page: afresh, or by a wrapper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from unstencil.columns.choice import NO_CHOICE, Choice
from unstencil.columns.table import Table
from unstencil.errors import InputError, Notice
from unstencil.page import Page
from unstencil.records import Collector, Method
from unstencil.records.find.regions import Region
from unstencil.records.lists import record_texts

if TYPE_CHECKING:
    from unstencil.wrappers import Wrapper

IsNew = Callable[[object], bool]


def add_list(collector: Collector, page: Page, number: int | None) -> Region:
    """As `Collector.add`, but a page without the list is an error."""
    if not len(region := collector.add(page, number)):
        raise InputError(f"{page.source}: {region.reason}. {_advice(page, 'Use --list to see what it has.')}")
    return region


def with_page_names(table: Table, choice: Choice, sources: Sequence[str]) -> Table:
    """Among chosen columns, `source` is each row's page, unless the records have a column of that name."""
    if "source" not in table.missing:
        return table
    asked = {new for new, old in choice.columns if old == "source"}
    series = (replace(each, cells=tuple(sources)) if each.name in asked else each for each in table.series)
    return replace(table, series=tuple(series), missing=tuple(name for name in table.missing if name != "source"))


def _advice(page: Page, otherwise: str) -> str:
    return "It is empty until its scripts run. Use --render." if page.needs_scripts else otherwise


class Gatherer(Protocol):
    def add(self, page: Page, is_later: bool, is_new: IsNew) -> int:
        """How many records the page added. `is_new` takes something that is equal for pages with the same records."""

    def table(self) -> Table: ...
    def wrapper(self, table: Table) -> "Wrapper": ...


class Afresh:
    def __init__(self, method: Method, number: int | None, choice: Choice = NO_CHOICE) -> None:
        self._collector, self._number = Collector(method, choice), number
        self._lists: list[tuple[Page, Region]] = []

    def add(self, page: Page, is_later: bool, is_new: IsNew) -> int:
        def is_unseen(region: Region) -> bool:
            return is_new(tuple(record_texts(page, region)))

        region = (
            self._collector.add_next(page, is_unseen) if is_later else add_list(self._collector, page, self._number)
        )
        if len(region):
            if not is_later:
                is_unseen(region)  # so that a return to the first page is noticed
            self._lists.append((page.unparsed(), region))
        return len(region)

    def table(self) -> Table:
        return self._collector.table(with_source=False)

    def wrapper(self, table: Table) -> "Wrapper":
        from unstencil.wrappers import Wrapper

        return Wrapper.of(table, [(page.unparsed(), region) for page, region in self._lists])


@dataclass
class Wrapped:
    current: "Wrapper"
    problems: list[InputError]
    optional: str | None = None  # a column whose loss is no failure
    tables: list[Table] = field(default_factory=list)

    def add(self, page: Page, is_later: bool, is_new: IsNew) -> int:
        reading = self.current.apply(page)
        if not len(reading.table) and not is_later:
            advice = _advice(page, "Check the address, or save a new wrapper.")
            raise InputError(f"{page.source}: {'; '.join(reading.changes)}. {advice}")
        if not len(reading.table) or not (is_new(repr(reading.table.rows)) or not is_later):
            return 0
        problems = [each for name, each in zip(reading.unsure, reading.problems, strict=False) if name != self.optional]
        for change in reading.changes:
            self.problems.append((InputError if change in problems else Notice)(f"{page.source}: {change}."))
        self.current = reading.wrapper
        self.tables.append(reading.table)
        return len(reading.table)

    def table(self) -> Table:
        if not self.tables:
            return Table(reason="no page has the wrapper's records")
        return replace(Table.stack(self.tables), missing=())  # what one page lacks, another may have

    def wrapper(self, table: Table) -> "Wrapper":
        return self.current
