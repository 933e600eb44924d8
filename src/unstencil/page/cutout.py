"""Copies of some pages' records side by side, so that a selector sees one record and nothing around it."""

from collections.abc import Sequence
from copy import copy
from itertools import takewhile
from typing import Any

import numpy as np
from turbohtml import Element, Node

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.page.flatten import flatten
from unstencil.page.page import Page

WIDEST = 100  # columns that one cell spans


def select(page: Page, selector: str) -> list[Any]:
    """The parser's elements, as in `Tree.element`."""
    return page.document.select(selector)


def check_selector(selector: str) -> None:
    """Raises `ValueError`."""
    Element("p").select(selector)


class Cutout:
    """A record is one of the first elements, with up to `siblings - 1` elements that follow it."""

    def __init__(self, firsts: Sequence[tuple[Page, Sequence[Element]]], siblings: int = 1) -> None:
        self._root = Element("body")
        self.pages = [page for page, elements in firsts for _ in elements]
        self.levels: list[int] = []  # how deep each lies among the others, as a reply does
        for _, elements in firsts:
            self._copy(elements, siblings)
        self.tree = flatten(self._root)
        self.start = where(self.tree.depth == 1)
        self.stop = self.tree.end[self.start]
        self.tree.hides[np.minimum(self.start + 1, len(self.tree) - 1)] = False  # a record shown on demand is one too
        nodes = where(~self.tree.is_text)
        self._node_of = dict(zip(self.tree.element[nodes].tolist(), nodes.tolist(), strict=True))

    def select(self, selector: str) -> Ints:
        """An empty selector stands for the records themselves."""
        if not selector:
            return self.start
        found = arrays.ints(filter(None, map(self._node_of.get, self._root.select(selector))))
        return np.asarray(found[self.tree.depth[found] > 1])

    def _copy(self, elements: Sequence[Element], siblings: int) -> None:
        is_first, rows = set(elements), []
        holders = {element.parent for element in elements}
        holders = holders if len(holders) == len(elements) > 1 else set()
        is_flat = len({element.parent for element in elements}) == 1
        outer = set() if is_flat else {up for element in elements for up in element.ancestors if up in is_first}
        for element in elements:
            holder = Element("fieldset")  # a block, which few selectors name
            self._root.append(holder)
            holder.append(first := copy(element))
            if element in outer:
                pairs = zip(element.iter_elements(), first.iter_elements(), strict=True)
                for inner in [copied for original, copied in pairs if original in is_first and original != element]:
                    inner.extract()
            holder.extend(map(copy, _following(element, is_first, siblings)))
            rows += holder.select(":scope > tr")[:1] if element.tag == "tr" else []
            around = outer or holders
            self.levels.append(sum(up in around for up in element.ancestors) - (not outer) if around else 0)
        _square(rows)


def _following(element: Element, is_first: set[Element], siblings: int) -> list[Node]:
    found: list[Node] = []
    for node in takewhile(lambda each: each not in is_first, element.next_siblings if siblings > 1 else ()):
        siblings -= isinstance(node, Element)
        if not siblings:
            break
        found.append(node)
    return found


def _square(rows: list[Element]) -> None:
    """Where cells span, give each row a cell for each column, so that a cell's number is its column."""
    if len({len(row.select(":scope > *")) for row in rows}) < 2:
        return
    tall: dict[int, tuple[Element, int]] = {}  # a column -> the cell that reaches down it, and the row where it stops
    for number, row in enumerate(rows):
        squared: list[Element] = []
        for cell in (*row.select(":scope > *"), None):
            while (above := tall.get(len(squared))) and above[1] > number:
                squared.append(copy(above[0]))
            if cell is not None:
                for spanned in (cell, *(Element(cell.tag) for _ in range(_span(cell, "colspan") - 1))):
                    tall[len(squared)] = spanned, number + _span(cell, "rowspan")
                    squared.append(spanned)
        row.extend(squared)


def _span(cell: Element, name: str) -> int:
    digits = (cell.attr(name) or "").strip()[:6]
    return min(int(digits), WIDEST if name == "colspan" else 10**6) if digits.isdecimal() else 1
