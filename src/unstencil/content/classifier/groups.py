"""The groups that leaves form: by container, and by tag path."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, totals_before, where
from unstencil.content.blocks import Leaves
from unstencil.page import tags

LEVELS = 4  # containers around a leaf that are described
LIKE_TITLE = 0.5


class Groups:
    def __init__(self, leaves: Leaves, words: Floats, like_title: Floats) -> None:
        tree = leaves.tree
        self.words, self.words_before = words, totals_before(words)
        self.place = np.arange(len(leaves))
        self.is_heading = tags.HEADING[leaves.tag]
        is_h1 = leaves.tag == tags.CODE["h1"]
        # The page's own heading: worded like its title, and marked as a heading. Of equals, the first.
        merit = like_title * (like_title > LIKE_TITLE) * (2 + self.is_heading) + is_h1 * (1 + np.minimum(words, 8) / 16)
        self.title = int(merit.argmax())
        self.path, _ = arrays.classes_of(leaves.path)

        # The elements that hold several leaves, less mere wrappers, as a tree of their own.
        count = leaves.through - leaves.before[:-1]
        is_container = (count < count[tree.parent]) & (count > 1)
        is_container[0] = True
        self.nodes = where(is_container)
        self.start, self.stop = leaves.before[self.nodes], leaves.through[self.nodes]
        container = arrays.run_numbers(is_container)[arrays.nearest(is_container, tree.parent)]  # of each node
        self.parent = container[tree.parent[self.nodes]]
        self.parent[0] = 0
        levels = [container[leaves.owner]]
        while len(levels) < LEVELS:
            levels.append(self.parent[levels[-1]])
        self.around = np.array(levels)  # for each level and leaf: its container
        self.size = self.in_containers(words)

    def in_containers(self, values: Array) -> Floats:
        """For each container, the sum over its leaves."""
        totals = totals_before(values)
        return np.asarray(totals[self.stop] - totals[self.start])

    def on_path(self, values: Array) -> Floats:
        """For each leaf, the sum over the leaves that have its path."""
        return np.asarray(np.bincount(self.path, values)[self.path], dtype=np.float64)
