"""The groups that leaves form: by container, by tag path, and under a heading."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, Ints, totals_before, where
from unstencil.content.blocks import Leaves
from unstencil.page import tags

LEVELS = 4  # containers around a leaf that are described
CAPTION_WORDS = 8
LIKE_TITLE = 0.5


class Groups:
    def __init__(self, leaves: Leaves, words: Floats, like_title: Floats) -> None:
        tree = leaves.tree
        self.words, self.words_before = words, totals_before(words)
        self.place = np.arange(len(leaves))
        self.tag = tree.tag[leaves.owner]
        self.is_heading = tags.HEADING[self.tag]
        is_h1 = self.tag == tags.CODE["h1"]
        # The page's own heading: worded like its title, and marked as a heading. Of equals, the first.
        merit = like_title * (like_title > LIKE_TITLE) * (2 + self.is_heading) + is_h1 * (1 + np.minimum(words, 8) / 16)
        self.title = int(merit.argmax())
        self.path, _ = arrays.classes_of(leaves.path)

        # The elements that hold several leaves, less mere wrappers, as a tree of their own.
        start, stop = leaves.before[:-1], leaves.before[tree.end]
        count = stop - start
        is_container = (count < count[tree.parent]) & (count > 1)
        is_container[0] = True
        self.nodes, number = where(is_container), is_container.cumsum() - 1
        end = number[tree.end[self.nodes] - 1] + 1
        self.start, self.stop, self.depth = start[self.nodes], stop[self.nodes], arrays.depths(end)
        self.parent = np.maximum(arrays.parents(self.depth), 0)
        levels = [number[arrays.nearest(is_container, tree.parent)[leaves.owner]]]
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

    def reach_of_captions(self, linked: Floats) -> Ints:
        """Where the leaves that each heading, or other short opening of a container, speaks for come to an end."""
        inner, outer = self.stop[self.around[:2]]
        opens = (self.start[self.around[0]] == self.place) & (linked < 0.5)
        reach = inner * opens
        headings = where(self.is_heading)
        limit = np.where(inner - self.place > 3, inner, outer)
        for rank in set(self.tag[headings].tolist()):
            peers = headings[self.tag[headings] <= rank]
            is_own = self.tag[peers] == rank
            reach[peers[is_own]] = np.minimum(arrays.following(peers, len(reach)), limit[peers])[is_own]
        return np.asarray(reach * ((self.words <= CAPTION_WORDS) & (self.tag != tags.CODE["h1"])))
