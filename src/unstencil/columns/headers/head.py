"""Which rows of a table are its head, and what they call each column."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from unstencil.columns.headers.texts import CellTexts
from unstencil.language import Type, common_type, type_of
from unstencil.language.words.columns import MISSING
from unstencil.page import Tree, tags
from unstencil.page.grid import Grid, GridCell, GridRow, Group

MOST_HEADER_ROWS = 4
MOST_TITLE_ROWS = 3
LONGEST_HEADER = 60  # where only its looks say that it is one
ROWS_COMPARED = 8

# `m²` has none, since no word is as short as a unit.
FOOTNOTE = re.compile(r"\[(?:\d+|\w|\w+ \d+)\]|(?<=\w{3})[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,]*|[*†‡]+$")
_YEAR = re.compile(r"(?:19|20)\d\d")


class Head(NamedTuple):
    titles: range  # the rows above the header that span the table
    rows: range
    headers: list[str]  # for each column: the texts above it from the top down, or nothing
    lowest: list[int]  # for each column: the node of its lowest header cell that has a text, or -1


def find_head(grid: Grid, texts: CellTexts) -> Head:
    first = 0
    while first < min(len(grid.rows) - 1, MOST_TITLE_ROWS) and _is_title(grid, grid.rows[first], texts):
        first += 1
    stop = _end_of_header(grid, first, texts)
    parts: list[list[str]] = [[] for _ in range(grid.width)]
    lowest = [-1] * grid.width
    for cell in (cell for row in grid.rows[first:stop] for cell in row.cells):
        # The form fields of a row of filters, under the headers, name nothing.
        if text := header_text(texts[cell.node] or (texts.label(cell.node) if lowest[cell.columns.start] < 0 else "")):
            for column in cell.columns:
                parts[column].append(text)
                lowest[column] = cell.node
    if not any(parts):  # with no header under it, a wide row of the body begins a section
        first = stop = sum(row.group == Group.HEAD for row in grid.rows[:first])
    return Head(range(first), range(first, stop), [" ".join(dict.fromkeys(each)) for each in parts], lowest)


def header_text(text: str) -> str:
    """On one line, and with no footnote mark."""
    return " ".join(unicodedata.normalize("NFKC", FOOTNOTE.sub("", text).replace("№", "#")).split())


def distinct(headers: Sequence[str]) -> list[str]:
    """The second `Score` becomes `Score 2`."""
    seen, taken, found = Counter[str](), set(headers), []
    for header in headers:
        seen[header] += 1
        while seen[header] > 1 and f"{header} {seen[header]}" in taken:
            seen[header] += 1
        found.append(header if seen[header] == 1 or not header else f"{header} {seen[header]}")
    return found


def _is_title(grid: Grid, row: GridRow, texts: CellTexts) -> bool:
    """Or a blank row, such as those that set the widths of the columns."""
    filled = texts.filled(row)
    if not filled:
        return not any(texts.label(cell.node) for cell in row.cells)
    return grid.width > 1 and len(filled) == 1 and (len(row.cells) == 1 or len(filled[0].columns) == grid.width)


def _end_of_header(grid: Grid, first: int, texts: CellTexts) -> int:
    rows = grid.rows
    in_head = sum(row.group == Group.HEAD for row in rows)
    # Some tables have all their rows in `<thead>`.
    if first < in_head <= first + MOST_HEADER_ROWS and (in_head < len(rows) or in_head == first + 1):
        ends_in_a_section = in_head > first + 1 and _is_title(grid, rows[in_head - 1], texts)
        return in_head - ends_in_a_section
    if first >= len(rows) or not _are_headers(rows[first].cells, _rows_below(grid, first), texts):
        return first
    stop = first + 1
    while stop < min(first + MOST_HEADER_ROWS, len(rows) - 1) and _continues_the_header(grid, stop, texts):
        stop += 1
    return stop


def _are_headers(cells: Sequence[GridCell], below: Sequence[GridRow], texts: CellTexts) -> bool:
    """Whether a row's cells are marked as headers, or else look unlike the data below them."""
    filled = [cell for cell in cells if texts[cell.node]]
    marks = [cell.is_header for cell in cells]
    if 2 * sum(marks) > len(marks) or (filled and all(cell.is_header for cell in filled)):
        return True
    if len(filled) < 2 or not below or any(len(texts[cell.node]) > LONGEST_HEADER for cell in filled):
        return False
    columns = [(texts[cell.node], _column_below(cell, below, texts)) for cell in filled]
    if any(text in column for text, column in columns):
        return False
    over_figures = [text for text, column in columns if column and common_type(column) != Type.TEXT]
    figures = [text for text in over_figures if type_of(text) != Type.TEXT]
    if all(map(texts.is_bold, filled)) and not all(map(texts.is_bold, texts.filled(below[-1]))):
        return all(map(_is_a_period, figures))  # or else it is the winner, or a total
    if len(figures) > 1 and all(map(_is_a_period, figures)):
        return not any(_is_a_period(column[0]) for _, column in columns if column)
    if any(marks) or len({text for text, _ in columns}) < max(len(cells) - 1, len(filled)):
        return False
    return bool(over_figures) and all(map(_is_a_word, over_figures)) and not _links_alike(cells, below[0], texts.tree)


def _continues_the_header(grid: Grid, number: int, texts: CellTexts) -> bool:
    """A lower header row tells apart the columns that one cell above spans, or gives their units."""
    row, above, below = grid.rows[number], grid.rows[number - 1], _rows_below(grid, number)
    own = [cell for cell in row.cells if cell.row == number]
    if not (filled := [cell for cell in own if texts[cell.node]]) or len(row.cells) == 1:
        return False
    if len({above.slots[cell.columns.start] for cell in filled}) < len(filled) or len(own) < len(row.cells):
        return _are_headers(own, below, texts)
    has_plain_cells = any(not cell.is_header for each in below for cell in each.cells)
    return (
        has_plain_cells and all(cell.is_header and _is_a_word(texts[cell.node]) for cell in filled) and len(filled) > 1
    )


def _rows_below(grid: Grid, number: int) -> list[GridRow]:
    return [row for row in grid.rows[number + 1 : number + 1 + ROWS_COMPARED] if len(row.cells) > 1]


def _column_below(cell: GridCell, rows: Sequence[GridRow], texts: CellTexts) -> list[str]:
    found = (row.slots[column] for row in rows for column in cell.columns)
    return [text for each in found if each and each != cell and any(map(str.isalnum, text := texts[each.node]))]


def _is_a_period(text: str) -> bool:
    return bool(_YEAR.fullmatch(text)) or type_of(text) == Type.DATE


def _is_a_word(text: str) -> bool:
    """And not one of those that stand for a missing number."""
    return type_of(text) == Type.TEXT and not text[0].isdecimal() and text.lower() not in MISSING


def _links_alike(cells: Sequence[GridCell], other: GridRow, tree: Tree) -> bool:
    """Whether both rows have links, in the same columns."""
    first, second = (
        [bool((tree.tag[cell.node : tree.end[cell.node]] == tags.CODE["a"]).any()) for cell in each]
        for each in (cells, other.cells)
    )
    return first == second and any(first)
