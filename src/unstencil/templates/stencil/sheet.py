"""A page's visible text as one string, so that the text of any run of nodes is a slice."""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import where
from unstencil.content.blocks.leaves import visible_nodes
from unstencil.language.pieces import read_as_shown
from unstencil.page import Page, Tree

_GAP_WIDTH = np.array([0, 1, 1, 1, 2])


class Sheet:
    def __init__(self, page: Page, tree: Tree | None = None, between_cells: str = "\t") -> None:
        self.page, tree = page, tree or page.tree
        texts, text = read_as_shown(tree, visible_nodes(tree))
        self.tree = replace(tree, text=text)
        self.whole = "".join(self.tree.join(texts, np.zeros(len(texts), dtype=np.bool_), between_cells))
        width = np.zeros(len(tree), dtype=np.int64)
        if len(texts):
            width[texts] = arrays.ints(map(len, text[texts].tolist()))
            width[texts[:-1]] += _GAP_WIDTH[tree.gaps_between(texts)]
        is_image = tree.is_tag("img") & ~tree.hidden
        self._images = where(is_image).tolist()
        self._sources = tree.attribute(where(is_image), "src")
        self._texts = texts.data
        # Memory views give Python's own integers, which are much quicker to take one by one.
        self.offset, self.shows = arrays.totals_before(width).data, (tree.count_within(is_image | (width > 0)) > 0).data
        self.end, self.tag, self.token, self.parent = tree.end.data, tree.tag.data, tree.token.data, tree.parent.data

    def text(self, start: int, stop: int) -> str:
        return self.whole[self.offset[start] : self.offset[stop]].strip()

    def images(self, start: int, stop: int) -> list[str | None]:
        return self._sources[bisect_left(self._images, start) : bisect_left(self._images, stop)]

    def texts(self, start: int, stop: int, most: int) -> list[int]:
        """The first few visible text nodes."""
        first = bisect_left(self._texts, start)
        return [node for node in self._texts[first : first + most].tolist() if node < stop]

    def siblings(self, start: int, stop: int) -> list[int]:
        """The outermost nodes that show something."""
        found, end, shows = [], self.end, self.shows
        while start < stop:
            if shows[start]:
                found.append(start)
            start = end[start]
        return found

    def attribute(self, node: int, name: str) -> str:
        return (self.tree.element[node].attr(name) or "") if self.tag[node] else ""


class Span(NamedTuple):
    """One node or a run of siblings, with all that is in them."""

    sheet: Sheet
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.sheet.text(self.start, self.stop)

    @property
    def is_element(self) -> bool:
        return self.sheet.end[self.start] == self.stop and self.sheet.tag[self.start] != 0

    @property
    def hints(self) -> int:
        return int(self.sheet.tree.hints[self.start])

    @property
    def inside(self) -> "Span":
        return Span(self.sheet, self.start + 1, self.stop)
