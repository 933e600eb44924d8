"""What each row of a table is for."""

import re
from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from unstencil.columns.headers.head import Head, find_head, header_text
from unstencil.columns.headers.texts import CellTexts
from unstencil.columns.table.left_out import Why
from unstencil.columns.tabulating import Stray
from unstencil.language import Type, type_of
from unstencil.language.words.columns import MISSING
from unstencil.page import Gap, Hint, Role, tags
from unstencil.page.grid import Grid, GridCell, GridRow, Group

SAMPLE = 12
USUAL = 0.6  # of a column's cells
FEWEST_ALIKE = 3
MOST_WIDE_ROWS = 0.8  # for each other row; with more, a record is a row of cells together with a wide row
LONGEST_PAGE_NUMBER = 4
LONGEST_SECTION = 120

_FIELD_HINTS = Role.BYLINE | int(Hint.PRICE)
_PAGE_NUMBERS = re.compile(r"\d\W{0,3}\d")
_WORDED = re.compile(r"[^\w\[]*\w")  # and no `[note]`
_RAISED = tags.any_of("sup sub")


class Record(NamedTuple):
    row: GridRow
    section: str


class Layout:
    def __init__(self, grid: Grid, texts: CellTexts) -> None:
        self.grid, self.texts = grid, texts
        self.head: Head = find_head(grid, texts)
        self.records: list[Record] = []
        self.strays: list[Stray] = []
        self._sort_rows()

    @property
    def has_header(self) -> bool:
        return any(self.head.headers)

    def continue_from(self, earlier: "Layout") -> None:
        """Take the header of a table that holds only that, or of which this one is the next part."""
        self.head = self.head._replace(headers=earlier.head.headers, lowest=earlier.head.lowest)

    @cached_property
    def title(self) -> str:
        """Its caption, and the rows that span it above its header."""
        tree, table = self.grid.tree, self.grid.table
        has_caption = tree.end[table] > table + 1 and tree.name[table + 1] == "caption"
        return " ".join(f"{tree.text_of(table + 1) if has_caption else ''} {self.title_rows}".split())

    @property
    def title_rows(self) -> str:
        return " ".join(self._text_of(self.grid.rows[number]) for number in self.head.titles).strip()

    @cached_property
    def is_plain(self) -> bool:
        """Whether a row is a record and a cell one fact, unlike a forum's cell with a topic, an author and a date."""
        rows = [record.row for record in self.records]
        wide = sum(map(self._is_wide, rows)) + len({record.section for record in self.records} - {""})
        if wide > max(MOST_WIDE_ROWS * sum(not self._is_wide(row) for row in rows), 1):
            return False
        sample = rows[:: len(rows) // SAMPLE + 1]
        return not any(self._holds_fields([row.slots[number] for row in sample]) for number in range(self.grid.width))

    @property
    def begins_with_figures(self) -> bool:
        """Whether its first row has a number, or a mark for none, above a number of the next."""
        if len(self.records) < 2 or len(self.records[0].row.nodes) != len(self.records[1].row.nodes):
            return False
        first, second = ([self.texts[node] for node in record.row.nodes] for record in self.records[:2])
        pairs = ((text, type_of(below)) for text, below in zip(first, second, strict=True))
        return any(kind != Type.TEXT and (text.lower() in MISSING or type_of(text) == kind) for text, kind in pairs)

    def shape_of(self, row: GridRow) -> list[tuple[range, set[int]]]:
        """Where its cells are, and the tags in each."""
        tree = self.grid.tree
        return [(cell.columns, set(tree.tag[cell.node : tree.end[cell.node]].tolist())) for cell in row.cells]

    def _sort_rows(self) -> None:
        rows = self.grid.rows[self.head.rows.stop :]
        has_body = any(row.group == Group.BODY for row in rows)
        echoes = {self._words_of(self.grid.rows[number]) for number in self.head.rows}
        first_cells = {echo[0] for echo in echoes if echo}
        rows = [
            row for row in rows if any(self.texts.shows_something(cell) for cell in row.cells if cell.node > row.node)
        ]
        sections, section = self._sections([row for row in rows if row.group != Group.FOOT]), ""
        for row in rows:
            if header_text(self.texts[row.cells[0].node]) in first_cells and self._words_of(row) in echoes:
                self._leave_out("echo", row)
            elif row.group == Group.FOOT and has_body:
                self._leave_out("total" if len(self.texts.filled(row)) > 1 else "other", row)
            elif self._is_a_pager(row):
                self._leave_out("interface", row)
            elif row.node in sections:
                section = self._text_of(row)
            else:
                self.records.append(Record(row, section))

    def _leave_out(self, why: Why, row: GridRow) -> None:
        if text := self._text_of(row):
            self.strays.append(Stray(max(len(self.records) - 1, 0), why, text))

    def _sections(self, rows: list[GridRow]) -> set[int]:
        """A wide row heads the rows below if it stands out, or if such rows divide the table from its top."""
        is_wide = [*map(self._is_wide, rows), True]
        leading = [
            row
            for number, row in enumerate(rows)
            if is_wide[number] and not is_wide[number + 1] and len(self._text_of(row)) <= LONGEST_SECTION
        ]
        bold = [row for row in leading if all(map(self.texts.is_bold, self.texts.filled(row)))]
        divide = len(leading) > 1 and leading[0] is rows[0]
        return {row.node for row in bold or leading * divide}

    def _is_a_pager(self, row: GridRow) -> bool:
        """A wide row of links to other pages of the table."""
        if not self._is_wide(row):
            return False
        tree = self.grid.tree
        inside = slice(row.node, tree.end[row.node])
        links = tree.text_within[inside][tree.tag[inside] == tags.CODE["a"]]
        is_mostly_numbers = len(links) > 1 and np.median(links) <= LONGEST_PAGE_NUMBER
        return bool(
            (tree.hints[inside] & Hint.PAGER).any() or (is_mostly_numbers and _PAGE_NUMBERS.search(self._text_of(row)))
        )

    def _is_wide(self, row: GridRow) -> bool:
        """Whether its only text spans the table, or nearly."""
        if len(row.cells) > 2 or self.grid.width < 2 or len(filled := self.texts.filled(row)) != 1:
            return False
        width = len(filled[0].columns)
        is_alone = len(row.cells) == 1 and (width > 1 or filled[0].is_header)
        return is_alone or width >= max(self.grid.width - 1, 2)

    def _holds_fields(self, cells: list[GridCell | None]) -> bool:
        """Whether most cells have the same two kinds of markup, on lines of their own or with classes of their own."""
        filled = [nodes for cell in cells if cell and (nodes := self.texts.nodes_in(cell.node))]
        parts = Counter(pair for nodes in filled if len(nodes) > 1 for pair in self._borders(nodes))
        return len(filled) > 1 and max(parts.values(), default=0) >= max(
            USUAL * len(filled), min(len(filled), FEWEST_ALIKE)
        )

    def _borders(self, nodes: list[int]) -> set[tuple[Hashable, Hashable]]:
        """Where one field of a cell ends and another begins: the tag and class on either side."""
        tree, borders = self.grid.tree, set[tuple[Hashable, Hashable]]()
        worded = [node for node in nodes if _WORDED.match(tree.text[node]) and not _RAISED[tree.tag[tree.parent[node]]]]
        for node, following in pairwise(worded):
            first, second = tree.parent[node], tree.parent[following]
            markup = (tree.tag[first], tree.token[first]), (tree.tag[second], tree.token[second])
            is_marked = (tree.token[first] and tree.token[second]) or tree.hints[second] & _FIELD_HINTS
            if markup[0] != markup[1] and (is_marked or tree.gap[node + 1 : following + 1].max() >= Gap.CELL):
                borders.add(markup)
        return borders

    def _text_of(self, row: GridRow) -> str:
        return " ".join(self.texts[cell.node] for cell in self.texts.filled(row))

    def _words_of(self, row: GridRow) -> tuple[str, ...]:
        return tuple(header_text(self.texts[cell.node]) for cell in row.cells)
