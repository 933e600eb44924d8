"""A page's lists: the regions that repeat, and its real tables, which take the place of their rows."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from unstencil.page import Page, Tree
from unstencil.page.selectors import Selectors
from unstencil.records.embedded import embedded_rows
from unstencil.records.find.region import Region
from unstencil.records.find.regions import Method, Search, all_regions, main_region
from unstencil.records.tables.finding import Found, Place, data_tables, main_table, tables_at
from unstencil.records.tables.naming import is_a_cell
from unstencil.records.tables.reading import Rows
from unstencil.records.tables.selecting import row_selector

MOST_ROWS_OF_A_RECORD = 3
MAIN = "the main list, a table whose cells are read as they are: "
EMBEDDED = "script"  # stands for the selector of records that are only in embedded data
OTHER = "not the main list: "


@dataclass(frozen=True)
class TableRegion(Region):
    """The rows of a real table. Those in a comment or in embedded data have no nodes, so each starts and stops at 0."""

    rows: Rows = field(default_factory=Rows)
    headers: tuple[str, ...] = ()
    place: Place = (False, ())

    @classmethod
    def of(cls, found: Found, verdict: str) -> "TableRegion":
        start, stop = found.start, found.page.tree.end[found.start]
        if found.in_comment:
            start = stop = np.zeros_like(start)
        return cls(start, stop, verdict + found.summary, rows=found.read(), headers=found.headers, place=found.place)

    @classmethod
    def embedded(cls, rows: Rows) -> "TableRegion":
        nowhere = np.zeros(len(rows), dtype=np.int64)
        reason = f"the main list: {len(rows)} records that are only in the page's embedded data"
        return cls(
            nowhere, nowhere, reason, rows=rows, headers=(EMBEDDED, *sorted(name for name, _ in rows.stated.values()))
        )

    @property
    def in_comment(self) -> bool:
        return self.place[0]

    def has_cell(self, example: str) -> bool:
        return any(is_a_cell(example, cells) for cells in self.rows.columns.values())


def main_list(page: Page, region: Region) -> Region:
    """The main region, or the plain table that it lies in, or the table of a page that has no other list."""
    found = tables_at(page, region.start, region.stop) if len(region) else main_table(page)
    if found and found.is_plain and not _take_several_rows(region, found):
        return TableRegion.of(found, MAIN)
    if found and found.begins_with_data and found.start[1:2].tolist() == region.start[:1].tolist():
        # The first row only looked like a header. With no headers to name the columns, alignment does that.
        start = np.concatenate([found.start[:1], region.start])
        stop = np.concatenate([page.tree.end[start[:1]], region.stop])
        skipped = tuple(each for each in region.skipped if each.start != start[0])
        section = np.concatenate([region.section[:1], region.section])
        return Region(start, stop, f"the main list: {found.summary}", section, skipped)
    rows = None if len(region) else embedded_rows(page)
    return TableRegion.embedded(rows) if rows else region


def _take_several_rows(region: Region, found: Found) -> bool:
    """Whether most records are a row together with a row of another shape, as a title with its summary."""
    rows = np.sort(found.start)
    first, stop = rows.searchsorted(region.start), rows.searchsorted(region.stop)
    first = first[(stop - first > 1) & (stop - first <= MOST_ROWS_OF_A_RECORD)]
    if 2 * len(first) <= len(region) or len(first) < 2:
        return False
    shapes = {record.row.node: layout.shape_of(record.row) for layout in found.layouts for record in layout.records}
    return 2 * sum(shapes[rows[each]] != shapes[rows[each + 1]] for each in first.tolist()) > len(region)


def table_with(page: Page, region: Region, known: Container[tuple[str, ...]]) -> TableRegion | None:
    """The table that has one of the known headers: the one at the region, or else the largest."""
    found = tables_at(page, region.start, region.stop)
    if found is None or found.headers not in known:
        found = next((each for each in data_tables(page) if each.headers in known), None)
    return TableRegion.of(found, MAIN) if found else None


def all_lists(page: Page, method: Method) -> Iterator[Region]:
    """The main list if there is one, then the tables with headers, the other regions, and the other tables."""
    best = main_region(Search(page, method))
    if len(main := main_list(page, best)):
        yield main
    tables = data_tables(page)
    others = [each for each in tables if not (isinstance(main, TableRegion) and main.place == each.place)]
    yield from (TableRegion.of(each, OTHER) for each in others if each.headers)
    is_plain, is_listed = np.zeros((2, len(page.tree)), dtype=np.bool_)
    is_plain[[node for each in tables if not each.in_comment and each.is_plain for node in each.nodes]] = True
    in_plain_table, is_listed[main.start] = page.tree.under(is_plain), True
    for region in islice(all_regions(page, method), bool(len(best)), None):
        if not in_plain_table[region.start].all():
            is_listed[region.start] = True
            yield region
    unheaded = (each for each in others if not each.headers and (each.in_comment or not is_listed[each.start].all()))
    yield from (TableRegion.of(each, OTHER) for each in unheaded)


def record_selector(tree: Tree, region: Region) -> str:
    """CSS for the first element of each record."""
    if isinstance(region, TableRegion):
        if region.rows.stated:
            return EMBEDDED
        return "tr" if region.in_comment else row_selector(tree, region.place[1], region.start)
    return Selectors(tree).of(region.start)


def record_texts(page: Page, region: Region) -> Iterator[str]:
    """The words of each record."""
    if isinstance(region, TableRegion):
        columns = (cells for key, cells in region.rows.columns.items() if key.part == "cell")
        return (" ".join(filter(None, cells)) for cells in zip(*columns, strict=True))
    spans = zip(region.start, region.stop, strict=True)
    return (" ".join(filter(None, page.tree.text[start:stop].tolist())) for start, stop in spans)
