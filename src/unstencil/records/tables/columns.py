"""Which of a grid's columns make one column of data. A filing gives `$`, the number and `)` a cell each."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from unstencil.columns.headers.head import Head, distinct
from unstencil.columns.headers.texts import CellTexts
from unstencil.language.currencies import CURRENCY_SIGN, is_currency, is_doubtful
from unstencil.page.grid import GridCell, GridRow

LONGEST_AFFIX = 4

_SUFFIXES = frozenset({")", "%", ")%", "%)", "% )", ") %"})
_A_NUMBER_OR_NONE = re.compile(rf"{CURRENCY_SIGN}? ?(?:[(\-−+]? ?[\d.]|[-–—]$)")


class Column(NamedTuple):
    header: str
    header_node: int  # or -1
    # For each row:
    cells: list[GridCell | None]  # None where it shows nothing
    texts: list[str]


def columns_of(rows: Sequence[GridRow], head: Head, texts: CellTexts) -> list[Column]:
    """No two have the same header, unless it is empty. One that has neither header nor content is left out."""
    columns = []
    for header, node, slots in zip(
        head.headers, head.lowest, zip(*(row.slots for row in rows), strict=True), strict=False
    ):
        own = [texts[cell.node] if cell else "" for cell in slots]
        cells = [cell if text or texts.shows_something(cell) else None for cell, text in zip(slots, own, strict=True)]
        columns.append(Column(header, node, cells, own))
    for number in range(len(columns)):
        _give_away_affixes(columns, number)
    kept: list[Column] = []
    for column in columns:
        if kept and _are_one(kept[-1], column, range(len(columns))):
            kept[-1] = _joined(kept[-1], column)
        elif column.header or any(column.cells):
            kept.append(column)
    for before, column in reversed(list(pairwise(kept))):
        for row, cell in enumerate(column.cells):
            if cell and cell is before.cells[row]:  # a wide cell is one value, which a sum must count once
                column.cells[row], column.texts[row] = None, ""
    headers = distinct([column.header for column in kept])
    return [column._replace(header=header) for column, header in zip(kept, headers, strict=True)]


def _give_away_affixes(columns: list[Column], number: int) -> None:
    """Move each `$` to the number after it and each `)` to the one before, unless a header of its own is above it."""
    column = columns[number]
    affixes = {text for text in set(column.texts) if 0 < len(text) <= LONGEST_AFFIX and _is_an_affix(text)}
    for row, affix in enumerate(column.texts if affixes else ()):
        beside = number - 1 if affix in _SUFFIXES else number + 1
        if affix not in affixes or not 0 <= beside < len(columns) or _have_two_headers(column, columns[beside]):
            continue
        if (cell := columns[beside].cells[row]) and _A_NUMBER_OR_NONE.match(text := columns[beside].texts[row]):
            for place in cell.columns:
                columns[place].texts[row] = text + affix if beside < number else affix + " " * affix.isalpha() + text
            column.cells[row], column.texts[row] = None, ""


def _is_an_affix(text: str) -> bool:
    return text in _SUFFIXES or text in {"(", "$("} or (is_currency(text) and not is_doubtful(text))


def _have_two_headers(first: Column, second: Column) -> bool:
    return min(first.header_node, second.header_node) >= 0 and first.header_node != second.header_node


def _are_one(first: Column, second: Column, note: range) -> bool:
    """Whether two neighbours that a header or a cell spans never have two different cells to show.

    A note, which spans all the columns, joins none.
    """
    if _have_two_headers(first, second):
        return False
    pairs = [(one, other) for one, other in zip(first.cells, second.cells, strict=True) if one and other]
    is_spanned = any(one.columns != note for one, _ in pairs) or first.header_node == second.header_node >= 0
    stands_over_the_sign = bool(first.header) and not any(first.cells)
    return (is_spanned or stands_over_the_sign) and all(one == other for one, other in pairs)


def _joined(first: Column, second: Column) -> Column:
    cells = [one or other for one, other in zip(first.cells, second.cells, strict=True)]
    texts = [one or other for one, other in zip(first.texts, second.texts, strict=True)]
    return (first if first.header else second)._replace(cells=cells, texts=texts)
