"""The leaves of several pages, one page after another. A numpy call costs much the same for a few pages as for one."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Ints, joined
from unstencil.content.blocks import Leaves


class Stack:
    """Nodes and leaves are numbered through all the pages, each of which has a leaf. A page alone is a stack of one."""

    def __init__(self, pages: Sequence[Leaves]) -> None:
        self.pages, trees = pages, [leaves.tree for leaves in pages]
        node_edges, edges = [0, *accumulate(map(len, trees))], [0, *accumulate(map(len, pages))]
        self.spans = [slice(*each) for each in pairwise(edges)]

        # For each page
        self.roots, self.firsts = np.array(node_edges[:-1]), np.array(edges[:-1])
        self.sizes = arrays.ints(map(len, pages))

        # For each node, as in `Tree` and `Leaves`
        self.tag = joined([tree.tag for tree in trees])
        self.kind = joined([tree.kind for tree in trees])
        self.end = joined([tree.end for tree in trees], node_edges)
        self.parent = joined([tree.parent for tree in trees], node_edges)  # a root's means nothing
        self.before = joined([leaves.before[:-1] for leaves in pages], edges)
        self.through = joined([leaves.through for leaves in pages], edges)
        self.held = self.through - self.before  # leaves

        # For each leaf
        self.page = np.arange(len(pages)).repeat(self.sizes)
        self.place = np.arange(edges[-1])
        self.page_start, self.page_stop = self.firsts[self.page], np.array(edges[1:])[self.page]
        self.texts = [text for leaves in pages for text in leaves.texts]
        self.length = joined([leaves.length for leaves in pages])
        self.owner = joined([leaves.owner for leaves in pages], node_edges)
        self.owner_tag: Ints = self.tag[self.owner]
        self.wording = joined([leaves.wording for leaves in pages], edges)

    def __len__(self) -> int:
        return len(self.place)

    def sums(self, values: Array) -> Array:
        """For each page, the sum over its leaves."""
        return np.add.reduceat(values, self.firsts, axis=-1)

    def best(self, values: Array) -> Ints:
        """For each page, the first of its leaves with the highest value."""
        return np.array([span.start + values[span].argmax() for span in self.spans])
