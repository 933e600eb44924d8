"""Read a wrapper's rules from a page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints
from unstencil.columns.excerpt import lift
from unstencil.columns.headers.headings import read_headings
from unstencil.columns.names import Basis
from unstencil.columns.rules.reader import Reader
from unstencil.columns.rules.rule import Rule
from unstencil.columns.table import Cell, Series
from unstencil.memory import without_collections
from unstencil.page import Page, Tree
from unstencil.page.cutout import Cutout, select


def extents(tree: Tree, start: Ints, siblings: int) -> Ints:
    """Where each record stops: after so many elements with the bare text behind them, or at the next record."""
    limit = np.minimum(tree.end[tree.parent[start]], arrays.following(start, len(tree)))
    stop = tree.end[start]
    for step in range(siblings if siblings > 1 else 0):
        if (stop >= limit).all():
            break
        while (is_text := (stop < limit) & tree.is_text.take(stop, mode="clip")).any():
            stop = stop + is_text
        if step < siblings - 1:
            stop = np.where(stop < limit, tree.end.take(stop, mode="clip"), stop)
    return np.asarray(np.minimum(stop, np.maximum(limit, start + 1)))


@without_collections()
def read_columns(rules: Sequence[Rule], page: Page, start: Ints, stop: Ints) -> list[Series]:
    """A cell for each record, from its `start` up to its `stop`."""
    if not len(start):
        return [as_series(rule, ()) for rule in rules]
    grid = read_headings(page.tree, start, stop)
    excerpt, columns = lift(page, start, stop), dict(zip(grid.cells.tolist(), grid.columns.tolist(), strict=True))
    cutout = Cutout(page, start, stop, columns, reached=dict(sorted(excerpt.reaching_down)))
    reader = Reader(excerpt, cutout.select, cutout.attribute)
    return [
        as_series(rule, _sections(rule, page, start))
        if rule.take == "section"
        else as_series(rule, *reader.column(rule))
        for rule in rules
    ]


def as_series(rule: Rule, cells: Sequence[Cell], values: tuple[str | None, ...] = ()) -> Series:
    return Series(rule.name, rule.type, tuple(cells), partial(replace, rule), rule.meaning, Basis.USER, values=values)


def _sections(rule: Rule, page: Page, start: Ints) -> list[Cell]:
    """The last heading before each record."""
    headings = select(page, rule.selector) if rule.selector else start[:0]
    texts = [None, *(page.tree.text_of(node) or None for node in headings.tolist())]
    return [texts[place] for place in headings.searchsorted(start).tolist()]
