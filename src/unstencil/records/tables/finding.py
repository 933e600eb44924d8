"""Find the tables of a page that hold data, and tell whether a list is one of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.columns.headers.texts import CellTexts
from unstencil.page import Page, Role, Tree, tags
from unstencil.page.grid import Grid, commented_tables, find_tables, is_for_layout, table_around, tables_around
from unstencil.records.tables.layout import Layout
from unstencil.records.tables.reading import Reader, Rows

LONGEST_MEAN_CELL = 200  # characters; with no header, a table of longer cells lays out a page
FEWEST_CELLS = 1.5  # in its mean row
MOST_NESTED = 0.5  # the share of a data table's text that may lie in tables inside it
LEAST_COVERED = 0.3  # the share of a table's text that a list must hold to stand for the table
LONGEST_TITLE = 60
LEAST_OF_LIST = 0.5  # and the share of the list that tables with one header must hold
MOST_OF_RECORDS = 0.8  # the same, where each record is a table with its heading
LEAST_OF_PAGE = 0.4  # the share of a page's own text from which a table is its main list

Place: TypeAlias = tuple[bool, tuple[int, ...]]  # whether in a comment, and the node of each table


class _Tables:
    """Some tables of one page, laid out."""

    def __init__(self, page: Page, nodes: Sequence[int], *, in_comment: bool = False) -> None:
        self.page, self.in_comment = page, in_comment
        grids = [Grid(page.tree, node) for node in nodes if not is_for_layout(page.tree, node)]
        self._texts = CellTexts(page.tree, grids)
        self.layouts = [Layout(grid, self._texts) for grid in grids]

    def pass_headers_on(self, *, only_to_neighbours: bool) -> None:
        """A table with no header takes that of the one before, if it is as wide and does not lie in it."""
        for earlier, layout in pairwise(self.layouts):
            fits = earlier.has_header and not layout.has_header and layout.grid.width == earlier.grid.width
            fits &= bool(layout.grid.table >= self.page.tree.end[earlier.grid.table])
            is_next = _stands_just_before(self.page.tree, earlier.grid.table, layout.grid.table)
            if fits and (is_next or not only_to_neighbours):
                layout.continue_from(earlier)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.page, self._texts)

    def holds_data(self, layout: Layout) -> bool:
        tree, table, rows = self.page.tree, layout.grid.table, len(layout.records)
        if not rows or self._nested_text[table] > MOST_NESTED * tree.text_within[table]:
            return False
        if layout.has_header:
            return layout.grid.width > 1 or rows > 1
        cells = sum(len(record.row.nodes) for record in layout.records)
        return 1 < rows <= cells / FEWEST_CELLS and 0 < tree.text_within[table] < LONGEST_MEAN_CELL * cells

    def caption_of(self, layout: Layout, earliest: int) -> str:
        """Its own title, or else the last heading before it."""
        headings = self._headings[: self._headings.searchsorted(layout.grid.table)]
        is_own = len(headings) and headings[-1] >= earliest
        return layout.title or (" ".join(self.page.tree.text_of(int(headings[-1])).split()) if is_own else "")

    @cached_property
    def _headings(self) -> Ints:
        return where(tags.HEADING[self.page.tree.tag])

    @cached_property
    def _nested_text(self) -> arrays.Floats:
        """For each table, the text in the tables of several rows that lie directly inside it."""
        tree = self.page.tree
        is_table = tree.is_tag("table")
        inner = where(is_table & (tree.count_within(tree.is_tag("tr")) > 1))
        return arrays.sums(
            arrays.nearest(is_table, tree.parent)[tree.parent[inner]], tree.text_within[inner], len(tree)
        )


@dataclass(frozen=True)
class Found:
    """A data table, or several with the same header."""

    _tables: _Tables
    layouts: Sequence[Layout]

    def __len__(self) -> int:
        return sum(len(layout.records) for layout in self.layouts)

    @property
    def page(self) -> Page:
        """For a table in a comment, a page of the comments."""
        return self._tables.page

    @property
    def nodes(self) -> list[int]:
        return [layout.grid.table for layout in self.layouts]

    @property
    def place(self) -> Place:
        return self.in_comment, tuple(self.nodes)

    @property
    def begins_with_data(self) -> bool:
        return not self.layouts[0].has_header and self.layouts[0].begins_with_figures

    @property
    def in_comment(self) -> bool:
        return self._tables.in_comment

    @property
    def headers(self) -> tuple[str, ...]:
        return _headers(self.layouts[0])

    @property
    def is_plain(self) -> bool:
        """Whether headers name its columns, and each cell holds one fact."""
        largest = max(self.layouts, key=lambda layout: len(layout.records))
        return largest.has_header and largest.is_plain

    @cached_property
    def start(self) -> Ints:
        """The node of each record."""
        return arrays.ints(record.row.node for layout in self.layouts for record in layout.records)

    @property
    def characters(self) -> int:
        return int(self.page.tree.text_within[self.start].sum())

    @property
    def summary(self) -> str:
        tables = "a table" if len(self.layouts) == 1 else f"{len(self.layouts)} tables with the same header"
        title = self.layouts[0].title[:LONGEST_TITLE] if len(self.layouts) == 1 else ""
        return f"{len(self)} rows of {tables}" + " in a comment" * self.in_comment + f' ("{title}")' * bool(title)

    def read(self) -> Rows:
        """Where there are several tables, a column tells them apart."""
        reader, tree = self._tables.reader, self.page.tree
        if len(self.layouts) == 1:
            return reader.read(self.layouts[0])
        earliest = [0, *(tree.end[layout.grid.table] for layout in self.layouts)]
        captions = map(self._tables.caption_of, self.layouts, earliest)
        return Rows.concatenate(list(map(reader.read, self.layouts, captions)))


def data_tables(page: Page) -> list[Found]:
    """Each data table by itself, and those with the same header also as one. The largest come first."""
    found = list(_data_tables(page))
    if commented := commented_tables(page):
        found += _data_tables(commented, in_comment=True)
    return sorted(found, key=lambda each: (not any(each.headers), -each.characters))


def tables_at(page: Page, start: Ints, stop: Ints) -> Found | None:
    """The data tables with one header that hold most of these records, or that these records hold."""
    tree = page.tree
    if not len(start):
        return None
    sizes = tree.text_before[stop] - tree.text_before[start]
    held: defaultdict[int, int] = defaultdict(int)
    if table_around(tree, int(start[len(start) // 2])) is not None:
        for table, size in zip(tables_around(tree, start), sizes.tolist(), strict=True):
            held[table or 0] += size
    nodes = {node for node, size in held.items() if node and size >= LEAST_COVERED * tree.text_within[node]}
    least = LEAST_OF_LIST * sizes.sum()
    if not nodes or not tree.is_tag("tr")[start].all():
        inside = _headed_tables_in(tree, start, stop)
        if tree.text_within[inside].sum() >= MOST_OF_RECORDS * sizes.sum() > 0:
            nodes, least = set(inside.tolist()), MOST_OF_RECORDS * sizes.sum()
            held.update(zip(inside.tolist(), tree.text_within[inside].tolist(), strict=True))

    def share(found: Found) -> int:
        return sum(held[layout.grid.table] for layout in found.layouts)

    best = max(by_header(page, nodes), key=share, default=None)
    return best if best and share(best) >= least else None


def by_header(page: Page, nodes: Collection[int]) -> list[Found]:
    """Those of these tables that hold data. One with no header goes on from the one before, if it is as wide."""
    if not nodes:
        return []
    tree, first = page.tree, min(nodes)
    before = where(tree.is_tag("table")[:first])[-1:].tolist()  # it may hold only the header
    tables = _Tables(page, [*(each for each in before if _stands_just_before(tree, each, first)), *sorted(nodes)])
    tables.pass_headers_on(only_to_neighbours=False)
    layouts = [each for each in tables.layouts if each.grid.table in nodes and tables.holds_data(each)]
    return [Found(tables, group) for group in _by_header(layouts)]


def _headed_tables_in(tree: Tree, start: Ints, stop: Ints) -> Ints:
    if not len(headers := where(tree.is_tag("th"))):
        return headers
    tables = where(tree.is_tag("table"))
    record = start.searchsorted(tables, side="right") - 1
    is_headed = headers.searchsorted(tree.end[tables]) > headers.searchsorted(tables)
    return tables[(record >= 0) & (tables < stop[record]) & is_headed]


def _stands_just_before(tree: Tree, first: int, second: int) -> bool:
    return bool(second >= tree.end[first] and tree.text_before[second] == tree.text_before[tree.end[first]])


def main_table(page: Page) -> Found | None:
    """For a page with no main list: a table that is most of what it has to say, though short or only in a comment."""
    tree = page.tree
    own_text = tree.length[(tree.inherited_hints & Role.ASIDE == 0) & ~tree.hidden].sum()
    visible = [node for node in find_tables(page) if tree.text_within[node] >= LEAST_OF_PAGE * own_text]
    found = list(_data_tables(page, visible))
    if commented := commented_tables(page):
        found += _data_tables(commented, in_comment=True)
    large = (each for each in found if each.is_plain and each.characters >= LEAST_OF_PAGE * own_text)
    return max(large, key=lambda each: each.characters, default=None)


def _data_tables(page: Page, nodes: Sequence[int] | None = None, *, in_comment: bool = False) -> Iterator[Found]:
    if not (nodes := find_tables(page) if nodes is None else nodes):
        return
    tables = _Tables(page, nodes, in_comment=in_comment)
    tables.pass_headers_on(only_to_neighbours=True)
    layouts = list(filter(tables.holds_data, tables.layouts))
    yield from (Found(tables, [layout]) for layout in layouts)
    yield from (Found(tables, group) for group in _by_header(layouts) if len(group) > 1 and group[0].has_header)


def _by_header(layouts: Sequence[Layout]) -> list[list[Layout]]:
    groups: defaultdict[tuple[str, ...], list[Layout]] = defaultdict(list)
    for layout in layouts:
        groups[_headers(layout)].append(layout)
    return list(groups.values())


def _headers(layout: Layout) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, layout.head.headers)))
