"""Two ways to gather a list page by page: afresh, or by a wrapper."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from unstencil.columns.table import Table
from unstencil.errors import InputError
from unstencil.jobs.batch.batch import advice_for
from unstencil.page import Page
from unstencil.records import Collector, Method
from unstencil.records.find.regions import Region
from unstencil.wrappers import Wrapper

IsNew = Callable[[object], bool]


class Gatherer(Protocol):
    def add(self, page: Page, is_later: bool, is_new: IsNew) -> int:
        """How many records the page added. `is_new` takes something that is equal for pages with the same records."""

    def table(self) -> Table: ...
    def wrapper(self, table: Table) -> Wrapper: ...


class Afresh:
    def __init__(self, method: Method, number: int | None) -> None:
        self._collector, self._number = Collector(method), number
        self._lists: list[tuple[Page, Region]] = []

    def add(self, page: Page, is_later: bool, is_new: IsNew) -> int:
        def is_unseen(region: Region) -> bool:
            tree = page.tree
            return is_new(
                tuple(
                    " ".join(tree.text[low:high].tolist()) for low, high in zip(region.start, region.stop, strict=True)
                )
            )

        region = self._collector.add_next(page, is_unseen) if is_later else self._collector.add(page, self._number)
        if len(region):
            if not is_later:
                is_unseen(region)  # so that a return to the first page is noticed
            self._lists.append((page.unparsed(), region))
        elif not is_later:
            raise InputError(f"{page.source}: {region.reason}. {advice_for(page)}")
        return len(region)

    def table(self) -> Table:
        return self._collector.table(with_source=False)

    def wrapper(self, table: Table) -> Wrapper:
        return Wrapper.of(table, [(page.unparsed(), region) for page, region in self._lists])


@dataclass
class Wrapped:
    current: Wrapper
    note: Callable[[str], object]
    fail: Callable[[str], object]
    tables: list[Table] = field(default_factory=list)

    def add(self, page: Page, is_later: bool, is_new: IsNew) -> int:
        reading = self.current.apply(page)
        if not len(reading.table) and not is_later:
            advice = advice_for(page) if page.needs_scripts else "Check the address, or save a new wrapper."
            raise InputError(f"{page.source}: {'; '.join(reading.changes)}. {advice}")
        if not len(reading.table) or not (is_new(repr(reading.table.rows)) or not is_later):
            return 0
        for change in reading.changes:
            (self.fail if change in reading.problems else self.note)(f"{page.source}: {change}.")
        self.current = reading.wrapper
        self.tables.append(reading.table)
        return len(reading.table)

    def table(self) -> Table:
        return Table.stack(self.tables) if self.tables else Table(reason="no page has the wrapper's records")

    def wrapper(self, table: Table) -> Wrapper:
        return self.current
