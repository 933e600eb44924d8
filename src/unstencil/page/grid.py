"""A table's cells in their rows and columns, as a browser lays them out. An ARIA table is read in the same way."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from html import escape
from typing import NamedTuple, cast

from turbohtml import Comment

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.caching import cached_property
from unstencil.page import tags
from unstencil.page.page import Page
from unstencil.page.tree import Tree
from unstencil.page.visibility import keeps_its_place

WIDEST_SPAN = 1000  # browsers cap colspan here
FEWEST_ON_DEMAND = 3  # so many hidden rows wait behind "show more"; one or two are a script's blanks
SLOTS_PER_CELL = 50  # a few cells can span millions of slots, but those of no real table do

_TABLE_ROLES = ("table", "grid", "treegrid")
_CELL_ROLES = ("cell", "gridcell", "columnheader", "rowheader")
_TABLE, _ROW, _HEADER_CELL = tags.CODE["table"], tags.CODE["tr"], tags.CODE["th"]
_LEADING_DIGITS = re.compile(r"\s*\+?(\d{1,9})", re.ASCII)


class Group(IntEnum):
    """In the order in which they are shown."""

    HEAD = 0
    BODY = 1
    FOOT = 2


_GROUP_OF_TAG = {tags.CODE["thead"]: Group.HEAD, tags.CODE["tbody"]: Group.BODY, tags.CODE["tfoot"]: Group.FOOT}


class GridCell(NamedTuple):
    node: int
    is_header: bool
    row: int
    columns: range


@dataclass
class GridRow:
    node: int
    group: Group
    holder: int  # a rowspan ends with this element
    nodes: list[int]  # of its cells
    is_hidden: bool
    slots: list[GridCell | None] = field(default_factory=list)  # for each column; a cell is in all that it spans

    @cached_property
    def cells(self) -> list[GridCell]:
        """From left to right, with those that reach down from above."""
        return list(filter(None, dict.fromkeys(self.slots)))


class Grid:
    """A column in which no cell begins has no width in a browser, and is left out here."""

    def __init__(self, tree: Tree, table: int) -> None:
        self.tree, self.table = tree, table
        self._is_aria = bool(tree.tag[table] != _TABLE)
        self._end, self._tag, self._hides = tree.end.data, tree.tag.data, tree.hides.data
        found = list(self._aria_rows() if self._is_aria else self._html_rows())
        self.rows = sorted(_shown(found), key=lambda row: row.group)
        self.width = self._place()

    def _children(self, node: int) -> Iterator[int]:
        child, end = node + 1, self._end
        while child < end[node]:
            yield child
            child = end[child]

    def _html_rows(self) -> Iterator[GridRow]:
        for holder in self._children(self.table):
            group = _GROUP_OF_TAG.get(self._tag[holder])
            for row in self._children(holder) if group is not None else ():
                if self._tag[row] == _ROW:
                    cells = [cell for cell in self._children(row) if tags.CELL[self._tag[cell]]]
                    yield self._row(row, cast(Group, group), holder, cells)

    def _aria_rows(self) -> Iterator[GridRow]:
        for row in self._with_role(self.table, ("row",)):
            yield self._row(row, Group.BODY, self.table, list(self._with_role(row, _CELL_ROLES)))

    def _with_role(self, holder: int, roles: tuple[str, ...]) -> Iterator[int]:
        """The outermost such elements that are not in a table of their own."""
        node = holder + 1
        while node < self._end[holder]:
            if (role := _role(self.tree, node)) in roles:
                yield node
            node = self._end[node] if role in roles or role in _TABLE_ROLES else node + 1

    def _row(self, node: int, group: Group, holder: int, cells: list[int]) -> GridRow:
        shown = [cell for cell in cells if not self._hides[cell] or self._keeps_its_place(cell)]
        # A head is often hidden from all but screen readers, and still names the columns.
        is_hidden = self._hides[node] or (self._hides[holder] and holder != self.table and group != Group.HEAD)
        return GridRow(node, group, holder, shown, bool(is_hidden))

    def _keeps_its_place(self, cell: int) -> bool:
        return keeps_its_place(self.tree.classes[cell], self.tree.element[cell].attr("style"))

    def _place(self) -> int:
        """Fill each row's slots, and return the number of columns."""
        placed = list(self._positions())
        starts = sorted({column for _, _, column, _, _ in placed})
        if len(starts) * len(self.rows) > SLOTS_PER_CELL * len(placed):
            self.rows = []
            return 0
        for row in self.rows:
            row.slots = [None] * len(starts)
        for node, first_row, column, width, stop_row in placed:
            columns = range(bisect_left(starts, column), bisect_left(starts, column + width))
            is_header = _role(self.tree, node).endswith("header") if self._is_aria else self._tag[node] == _HEADER_CELL
            filling = [GridCell(node, is_header, first_row, columns)] * len(columns)
            for row in self.rows[first_row:stop_row]:
                row.slots[columns.start : columns.stop] = filling
        return len(starts)

    def _positions(self) -> Iterator[tuple[int, int, int, int, int]]:
        """Each cell's node, row, column and width, and the row at which it stops."""
        nodes = arrays.ints(node for row in self.rows for node in row.nodes)
        prefix = "aria-" if self._is_aria else ""
        stated = (self.tree.attribute(nodes, prefix + name) for name in ("colspan", "rowspan", "colindex"))
        spans = zip(*stated, strict=True)
        last_row = {row.holder: number for number, row in enumerate(self.rows)}
        tall: dict[int, tuple[int, int]] = {}  # a column -> the row at which its tall cell stops, and that cell's width
        for number, row in enumerate(self.rows):
            column = 0
            for node, (colspan, rowspan, index) in zip(row.nodes, spans, strict=False):
                while (above := tall.get(column)) and above[0] > number:
                    column += above[1]
                column = max(column, _integer(index) - 1) if index else column
                width = min(_integer(colspan) or 1, WIDEST_SPAN) if colspan else 1
                stop = number + 1
                if rowspan:  # zero means all the rows that are left
                    stop = min(number + (_integer(rowspan) or len(self.rows)), last_row[row.holder] + 1)
                    tall[column] = stop, width
                yield node, number, column, width, stop
                column += width


def find_tables(page: Page) -> list[int]:
    """The node of every `<table>`, and of every other element whose role says that it is one."""
    tree = page.tree
    is_table = tree.is_tag("table")
    if stated := set(page.body.select(", ".join(f"[role={role}]:not(table)" for role in _TABLE_ROLES))):
        is_table = is_table | arrays.bools(map(stated.__contains__, tree.element.tolist()))
    return cast(list[int], where(is_table).tolist())


def table_around(tree: Tree, node: int) -> int | None:
    """The nearest table that this node lies in."""
    while (node := int(tree.parent[node])) >= 0:
        if tree.tag[node] == _TABLE or _role(tree, node) in _TABLE_ROLES:
            return node
    return None


def tables_around(tree: Tree, nodes: Ints) -> list[int | None]:
    parents = tree.parent[nodes].tolist()
    children = dict(zip(parents, nodes.tolist(), strict=True))
    around = {parent: table_around(tree, child) for parent, child in children.items()}
    return list(map(around.__getitem__, parents))


def is_for_layout(tree: Tree, table: int) -> bool:
    return _role(tree, table) in {"presentation", "none"}


def commented_tables(page: Page) -> Page | None:
    """A page of the comments that hold a table. Some sites ship tables so, for a script to show later."""
    comments = cast(list[Comment], page.body.xpath(".//comment()"))
    if not (markup := [comment.data for comment in comments if "<table" in comment.data.lower()]):
        return None
    # Each is closed, in case it holds only the beginning of a table.
    body = "".join(f"<div>{each}</table></div>" for each in markup)
    base = escape(page.links.absolute("?") or "")
    return Page(f'<html lang="{escape(page.language or "")}"><base href="{base}"><body>{body}', source=page.source)


def _shown(rows: list[GridRow]) -> list[GridRow]:
    widths = Counter(len(row.nodes) for row in rows if not row.is_hidden and row.group == Group.BODY)
    usual = max(widths, key=widths.__getitem__, default=None)
    on_demand = [row for row in rows if row.is_hidden and usual in {None, len(row.nodes)}]
    kept = {row.node for row in on_demand} if len(on_demand) >= FEWEST_ON_DEMAND else set()
    return [row for row in rows if not row.is_hidden or row.node in kept]


def _role(tree: Tree, node: int) -> str:
    return "" if tree.is_text[node] else tree.element[node].attr("role") or ""


def _integer(stated: str) -> int:
    return int(digits[1]) if (digits := _LEADING_DIGITS.match(stated)) else 1
