"""Where the records are rows of a `<table>`: each cell's column and header, given `colspan` and `rowspan`."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.page import Tree, tags

WIDEST = 1000  # browsers cap colspan here
MOST_HEADER_ROWS = 4
LONGEST_HEADER = 80

_ASIDE = tags.any_of("sup button")
_SECTION = tags.any_of("tbody thead tfoot")


@dataclass(frozen=True)
class Grid:
    cells: Ints
    headings: list[str | int]  # for each cell
    columns: Ints
    spanning: Ints
    spanned: Ints


@dataclass(frozen=True)
class _Placed:
    cell: Ints
    row: Ints
    column: Ints
    width: Ints
    height: Ints


def read_grid(tree: Tree, start: Ints, stop: Ints) -> Grid:
    nothing = start[:0]
    if not len(start) or not (tree.is_tag("tr") | _SECTION[tree.tag])[start].all():
        return Grid(nothing, [], nothing, nothing, nothing)
    rows = where(tree.is_tag("tr"))
    table_of = arrays.nearest(tree.is_tag("table"), tree.parent)
    rows = rows[np.isin(table_of[rows], table_of[start])]
    rows = rows[np.argsort(table_of[rows], kind="stable")]
    record = start.searchsorted(rows, side="right") - 1
    record[(record < 0) | (rows >= stop[record])] = -1
    placed = _place(tree, rows)

    headings: list[str | int] = []
    in_record = record[placed.row] >= 0
    table = table_of[rows]
    edges = np.append(where(arrays.changes(table)), len(rows))
    names: dict[int, str] = {}
    for first, last in pairwise(edges.tolist()):
        low, high = placed.row.searchsorted([first, last])
        first_record = first + int((record[first:last] >= 0).argmax())
        # A later table with no header of its own continues the one before.
        names = _headers(tree, placed, max(first, first_record - MOST_HEADER_ROWS), first_record) or names
        headings += [names.get(column, column) for column in placed.column[low:high][in_record[low:high]].tolist()]

    # A cell reaches later rows only within its section.
    tall = where(in_record & (placed.height > 1))
    below, which = arrays.spans(placed.row[tall] + 1, np.minimum(placed.row[tall] + placed.height[tall], len(rows)))
    origin = placed.row[tall][which]
    reaches = (record[below] > record[origin]) & (tree.parent[rows[below]] == tree.parent[rows[origin]])
    return Grid(
        placed.cell[in_record],
        headings,
        placed.column[in_record],
        placed.cell[tall][which][reaches],
        record[below][reaches],
    )


def _place(tree: Tree, rows: Ints) -> _Placed:
    row_number = np.full(len(tree), -1)
    row_number[rows] = np.arange(len(rows))
    cells = where(tags.CELL[tree.tag] & (row_number[tree.parent] >= 0))
    cells = cells[np.argsort(row_number[tree.parent[cells]], kind="stable")]
    row = row_number[tree.parent[cells]]
    width = _spans(tree.attribute(cells, "colspan"), WIDEST)
    height = _spans(tree.attribute(cells, "rowspan"), len(rows))
    before = width.cumsum() - width
    column = before - before[row.searchsorted(row)]
    if (height > 1).any():
        column = _columns_around_rowspans(row, tree.parent[rows][row], width, height)
    return _Placed(cells, row, column, width, height)


def _spans(values: list[str | None], most: int) -> Ints:
    spans = np.ones(len(values), dtype=np.int64)
    for place in where(arrays.bools(values, len(values))).tolist():
        digits = (values[place] or "").strip()[:9]
        spans[place] = min(max(int(digits), 1), most) if digits.isdecimal() else 1
    return spans


def _columns_around_rowspans(row: Ints, section: Ints, width: Ints, height: Ints) -> Ints:
    columns = []
    tall: dict[int, tuple[int, int]] = {}  # a column -> the row where its tall cell stops, and that cell's width
    current, column = (-1, -1), 0
    for here, within, across, down in zip(*(each.tolist() for each in (row, section, width, height)), strict=True):
        if (here, within) != current:
            tall = tall if within == current[1] else {}
            current, column = (here, within), 0
        while (above := tall.get(column)) and above[0] > here:
            column += above[1]
        columns.append(column)
        if down > 1:
            tall[column] = (here + down, across)
        column += across
    return arrays.ints(columns)


def _headers(tree: Tree, placed: _Placed, first_row: int, stop_row: int) -> dict[int, str]:
    """Each column's header: the texts above it, top down, less titles that span the whole table."""
    parts: dict[int, list[str]] = {}
    edges = placed.row.searchsorted(np.arange(first_row, stop_row + 2)).tolist()
    body_cells = edges[-1] - edges[-2]
    for low, high in pairwise(edges[:-1]):
        cells = placed.cell[low:high]
        is_marked = (tree.tag[cells] == tags.CODE["th"]).any()
        if high - low == 1 < body_cells or not (is_marked or (high == edges[-2] and high - low == body_cells > 1)):
            continue
        for cell in range(low, high):
            text = _header_text(tree, int(placed.cell[cell]))
            if 0 < len(text) <= LONGEST_HEADER:
                for column in range(placed.column[cell], placed.column[cell] + placed.width[cell]):
                    parts.setdefault(column, []).append(text)
    names = {column: " ".join(dict.fromkeys(texts)) for column, texts in parts.items()}
    seen: dict[str, int] = {}
    for column, name in sorted(names.items()):
        seen[name] = seen.get(name, 0) + 1
        names[column] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return names


def _header_text(tree: Tree, cell: int) -> str:
    """Without footnote marks, buttons, and words said again by a sorting link."""
    inside = slice(cell, tree.end[cell])
    is_aside = _ASIDE[tree.tag[inside]] & (tree.text_within[inside] < tree.text_within[cell])
    return " ".join(dict.fromkeys(tree.text_of(cell, without=is_aside).split()))
