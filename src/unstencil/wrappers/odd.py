"""Selectors may slip in a record that is unlike those that the wrapper has seen. Such a record is aligned afresh."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from unstencil import arrays
from unstencil.columns.names import OTHER
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Series, Table
from unstencil.columns.table.cells import as_text
from unstencil.page import Tree
from unstencil.records.find.region import Region
from unstencil.wrappers.drift import is_by_place

MOST_COMPARED = 40  # usual records that the odd ones are aligned with


def odd_rows(rules: Sequence[Rule], read: Sequence[Series], tree: Tree, region: Region) -> set[int]:
    """The few records that lack what every record had, or in which two columns have read the same text."""
    lacking = {
        rule: {row for row, cell in enumerate(each.cells) if not cell}
        for rule, each in zip(rules, read, strict=True)
        if rule.matches != "all" and rule.filled == 1 and any(each.cells) and not all(each.cells)
    }
    odd = set[int]().union(*lacking.values())
    if odd and not any(":nth" in rule.selectors for rule in rules):
        # A record that only lacks an element is read rightly.
        odd = _with_new_markup(tree, region, odd).union(*(rows for rule, rows in lacking.items() if _chooses(rule)))
    by_place = [each.cells for rule, each in zip(rules, read, strict=True) if rule.take == "text" and is_by_place(rule)]
    texts = (
        [cell for cell in row if isinstance(cell, str) and not cell.isdigit()] for row in zip(*by_place, strict=True)
    )
    doubled = {row for row, own in enumerate(texts) if len(set(own)) < len(own)}
    return odd | doubled if 2 * len(doubled) <= len(region) else odd


def _chooses(rule: Rule) -> bool:
    """Whether it may leave a cell empty though its selector matches."""
    keys = (rule.needs, rule.without, rule.split, rule.after, rule.before, rule.holds, rule.pattern, rule.place)
    return any(keys) or rule.header is not None or bool(rule.also)


def _with_new_markup(tree: Tree, region: Region, rows: set[int]) -> set[int]:
    """Those of the rows that have a node on a path which no other record has."""
    nodes, record = arrays.spans(region.start, region.stop)
    path, is_asked = tree.paths(arrays.mix(tree.style, tree.tag))[nodes], np.isin(record, list(rows))
    return set(record[is_asked][~np.isin(path[is_asked], path[~is_asked])].tolist())


def with_odd_rows_aligned(read: Sequence[Series], odd: set[int], align: Callable[[list[int]], Table]) -> list[Series]:
    """In an odd record, a column takes the cell of the fresh one that equals it elsewhere.

    `align` gives the fresh table of some rows.
    """
    usual = _compared_rows(read, odd)
    rows = sorted(odd.union(usual))
    fresh, place = align(rows).series, {row: at for at, row in enumerate(rows)}
    placed = {(row, as_text(each.cells[place[row]])) for each in fresh if each.name != OTHER for row in odd}
    by_cells = {repr([each.cells[place[row]] for row in usual]): each for each in reversed(fresh)}
    taken = []
    for own in read:
        cells = [own.cells[row] for row in usual]
        same = by_cells.get(repr(cells)) if any(cells) else None
        # A value that alignment has in no column of its own is better kept than lost.
        is_kept = same is None or any(
            not same.cells[place[row]] and (row, as_text(own.cells[row])) not in placed for row in odd
        )
        taken.append(own if is_kept or same is None else _with_rows(own, same, {row: place[row] for row in odd}))
    return taken


def _compared_rows(read: Sequence[Series], odd: set[int]) -> list[int]:
    """The first usual rows, and one more for each column that these leave empty."""
    usual = [row for row in range(len(read[0].cells)) if row not in odd]
    filled = (next((row for row in usual if each.cells[row]), None) for each in read)
    return sorted({*usual[:MOST_COMPARED], *(row for row in filled if row is not None)})


def _with_rows(column: Series, fresh: Series, place: dict[int, int]) -> Series:
    cells, values = list(column.cells), list(column.values or [None] * len(column.cells))
    for row, at in place.items():
        cells[row], values[row] = fresh.cells[at], fresh.values[at] if fresh.values else None
    return replace(column, cells=tuple(cells), values=tuple(values) if any(values) else ())
