"""What a browser noted on each element of a rendered page. The notes are attributes, so the page stays plain HTML."""

import re
from dataclasses import dataclass, replace

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.page import tags
from unstencil.page.tags import Gap
from unstencil.page.tree import Tree

STAMP = "data-unstencil"
UNFINISHED = f"{STAMP}-unfinished"  # on the body

_FIELDS = 9
_WELL_FORMED = re.compile(rf"(?:-?[0-9]{{1,9}} ){{{_FIELDS - 1}}}[0-9]")
_HIDDEN, _INLINE, _BLOCK = 1, 2, 3


@dataclass(frozen=True)
class Rendering:
    """One entry for each node. A text has zeros."""

    box: Ints  # left, top, right and bottom, in CSS pixels
    font_size: Ints
    is_bold: Bools
    background: Ints  # zero where the parent's shows through
    is_ruled: Bools  # it has a border
    display: Ints

    @classmethod
    def of(cls, tree: Tree) -> "Rendering":
        elements = where(~tree.is_text)
        stamps = [each or "" for each in tree.attribute(elements, STAMP)]
        is_stamped = arrays.bools(map(_WELL_FORMED.fullmatch, stamps))
        noted = np.zeros((len(tree), _FIELDS), dtype=np.int64)
        numbers = " ".join(arrays.objects(stamps)[is_stamped]).split()
        noted[elements[is_stamped]] = arrays.ints(map(int, numbers)).reshape(-1, _FIELDS)
        return cls(noted[:, :4], noted[:, 4], noted[:, 5] > 0, noted[:, 6], noted[:, 7] > 0, noted[:, 8])

    def correct(self, tree: Tree) -> Tree:
        """The tree with what style sheets hide, and the lines that they break."""
        hides = np.where(self.display > 0, self.display == _HIDDEN, tree.hides) & (tree.parent >= 0)
        breaking = where((self.display == _BLOCK) & ~tags.BLOCK[tree.tag])
        gap = np.append(tree.gap, 0)
        for edge in (breaking, tree.end[breaking]):
            gap[edge] = np.maximum(gap[edge], int(Gap.LINE))
        return replace(tree, hides=hides, gap=gap[:-1])

    @property
    def is_block(self) -> Bools:
        return np.asarray(self.display == _BLOCK)
