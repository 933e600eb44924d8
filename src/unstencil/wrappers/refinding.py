"""On a page that has changed, find the wrapper's list again, and the values that it has seen before."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from unstencil.arrays import Ints
from unstencil.columns.choice import Choice
from unstencil.columns.excerpt import lift
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Table
from unstencil.page import Page, Role
from unstencil.records.extraction import region_table
from unstencil.records.find.regions import Region, all_regions
from unstencil.records.lists import TableRegion
from unstencil.wrappers.drift import REQUIRED, Way, hash_of, map_columns, same_rows

MOST_LISTS = 6
MOST_RECALLED = 5  # records in which an old value is looked for
ENOUGH_COLUMNS = 3


class Aligned:
    """The fresh tables of one page. Odd records, columns with no exact selector and repair may all ask for the same."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._tables: dict[tuple[bytes, bytes], Table] = {}

    def table(self, region: Region) -> Table:
        if len(region.section) or isinstance(region, TableRegion):  # these give more than their records do
            return region_table(self.page, region)
        if (key := (region.start.tobytes(), region.stop.tobytes())) not in self._tables:
            self._tables[key] = region_table(self.page, region)
        return self._tables[key]

    def rows(self, region: Region, rows: list[int]) -> Table:
        return self.table(Region(region.start[rows], region.stop[rows], ""))


def find_list(rules: Sequence[Rule], aligned: Aligned, sound: Ints) -> tuple[Region, Table] | None:
    """A list that is known by its types alone must have most of the columns, and be no menu.

    `sound` has the starts of records that still read well. If they are found again, no further list is tried.
    """
    page, best, most = aligned.page, None, min(2, len(rules)) - 1
    required = sum(rule.filled >= REQUIRED for rule in rules)
    for region in islice(all_regions(page, "anchored"), MOST_LISTS):
        table = aligned.table(region)
        ways = [way for _, way in map_columns(rules, table.series).values()]
        is_alike = len(ways) > required / 2 and not page.tree.inherited_hints[region.start[0]] & Role.FURNITURE
        merit = len(ways) + ways.count(Way.VALUES) if Way.VALUES in ways or is_alike else 0
        if merit > most:
            best, most = (region, table), merit
        if merit >= max(required, ENOUGH_COLUMNS) or (merit and np.array_equal(region.start, sound)):
            break
    return best


def with_recalled(rules: Sequence[Rule], sought: Collection[str], fresh: Table, page: Page, region: Region) -> Table:
    """The fresh table, with a column more for each sought one that it cuts in another way, or leaves out.

    A value that the wrapper has seen serves as that column's example.
    """
    mapped = map_columns(rules, fresh.series)
    lost = [rule for rule in rules if rule.name in sought and Way.VALUES not in mapped.get(rule.name, ())]
    examples: dict[str, str] = {}
    for was, now in same_rows(rules, fresh.series)[:MOST_RECALLED] if lost else ():
        known = _values_by_hash(page, region, now)
        for rule in lost:
            if value := known.get("".join(rule.seen.split()[was : was + 1])):
                examples.setdefault(f"earlier {rule.name}", value)
    if not examples:
        return fresh
    recalled = region_table(page, region, Choice.of(examples=examples)).series
    known_cells = [each.cells for each in fresh.series]
    added = (each for each in recalled if each.name in examples and each.cells not in known_cells)
    return replace(fresh, series=(*fresh.series, *added))


def _values_by_hash(page: Page, region: Region, record: int) -> dict[str, str]:
    excerpt = lift(page, region.start[record : record + 1], region.stop[record : record + 1])
    texts = (text.between(*span) for text in (excerpt.shown, excerpt.hidden) for span in enumerate(excerpt.tree.end))
    return {hash_of(value): value for value in (*texts, *excerpt.address, *excerpt.label) if value}
