"""The groups that leaves form: by container, and by tag path."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, totals_before, where
from unstencil.content.classifier.stack import Stack
from unstencil.page import tags

LEVELS = 4  # containers around a leaf that are described
LIKE_TITLE = 0.5


class Groups:
    def __init__(self, stack: Stack, words: Floats, like_title: Floats) -> None:
        self.stack, self.words, self.words_before = stack, words, totals_before(words)
        self.is_heading, is_h1 = tags.HEADING[stack.owner_tag], stack.owner_tag == tags.CODE["h1"]
        # Each page's own heading: worded like its title, and marked as a heading. Of equals, the first.
        merit = like_title * (like_title > LIKE_TITLE) * (2 + self.is_heading) + is_h1 * (1 + np.minimum(words, 8) / 16)
        self.titles = stack.best(merit)
        paths = arrays.mix(arrays.joined([leaves.path for leaves in stack.pages]), stack.page)
        self.path, _ = arrays.classes_of(paths)
        self.on_each_path = np.bincount(self.path)  # leaves

        # The elements that hold several leaves, less mere wrappers, as trees of their own.
        is_container = (stack.held < stack.held[stack.parent]) & (stack.held > 1)
        is_container[stack.roots] = True
        self.nodes = where(is_container)
        self.start, self.stop = stack.before[self.nodes], stack.through[self.nodes]
        container = arrays.run_numbers(is_container)[arrays.nearest(is_container, stack.parent)]  # of each node
        self.parent, roots = container[stack.parent[self.nodes]], container[stack.roots]
        self.parent[roots] = roots
        levels = [container[stack.owner]]
        while len(levels) < LEVELS:
            levels.append(self.parent[levels[-1]])
        self.around = np.array(levels)  # for each level and leaf: its container
        self.size: Floats = self.words_before[self.stop] - self.words_before[self.start]

    def in_containers(self, values: Array) -> Floats:
        """For each container, the sum over its leaves."""
        totals = totals_before(values)
        return np.asarray(totals[self.stop] - totals[self.start])

    def on_path(self, values: Array) -> Floats:
        """For each leaf, the sum over the leaves that have its path."""
        return np.asarray(np.bincount(self.path, values)[self.path], dtype=np.float64)
