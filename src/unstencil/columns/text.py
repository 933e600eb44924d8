"""A tree's text as one string, so that the text of any run of nodes is a slice."""

from dataclasses import replace

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.language.pieces import goes_forward, read_as_shown
from unstencil.page import Tree

_GAP_WIDTH = np.array([0, 1, 1, 1, 2])  # in characters, for each `Gap`


class Text:
    """The chosen text nodes as a reader sees them: a price in pieces is whole, and stands at its first piece."""

    def __init__(self, tree: Tree, chosen: Bools) -> None:
        written = where(chosen)
        self.nodes, strings = read_as_shown(tree, written) if len(written) else (written, tree.text)
        # The pieces that went into an earlier node's text.
        gone = np.setdiff1d(written, self.nodes, True) if len(written) > len(self.nodes) else written[:0]
        self.absorbed: Ints = gone[~arrays.bools(map(goes_forward, tree.text[gone].tolist()))]
        shown = tree if strings is tree.text else replace(tree, text=strings)
        self.whole = "".join(shown.join(self.nodes, np.zeros(len(self.nodes), dtype=np.bool_)))
        self.length = np.zeros(len(tree), dtype=np.int64)
        self.length[self.nodes] = arrays.ints(map(len, strings[self.nodes].tolist()), len(self.nodes))
        width = self.length.copy()
        if len(self.nodes):
            width[self.nodes[:-1]] += _GAP_WIDTH[tree.gaps_between(self.nodes)]
        self.offset: Ints = arrays.totals_before(width)  # where the text from each node on starts

    def between(self, start: int, stop: int) -> str:
        """The text of the nodes from `start` up to `stop`."""
        return self.whole[self.offset[start] : self.offset[stop]].strip()
