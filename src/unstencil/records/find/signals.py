"""Visual signals: the places where one tag path occurs, and how alike two such patterns are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, Hashes, Ints, changes, mix, ratio, run_lengths, sums, where
from unstencil.page import Tree, tags

EPSILON = 10.0


class Signals:
    """A page's signals. Those of its leaves (texts and images) describe records; those of elements anchor them."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.kind: Hashes = mix(tree.token, tree.tag)
        self.path: Hashes = tree.paths(tree.tag.view(np.uint64))

        is_leaf = tree.is_text | tree.is_tag("img")
        self.leaves = where(is_leaf)
        self.leaves_before: Ints = arrays.totals_before(is_leaf)
        # Two levels of context and no more, so that a reply deep in a thread has the signals of a top comment.
        holder = tree.parent[self.leaves]
        kind = self.kind.copy()
        cells = where(tags.CELL[tree.tag])
        column = self.sibling_place[cells] - self.sibling_place[tree.parent[cells] + 1]
        kind[cells] = mix(column, _table_heads(tree, cells))
        self.leaf_hash: Hashes = mix(mix(kind[holder], kind[tree.parent[holder]]), tree.tag[self.leaves])
        self.leaf_signal, firsts = arrays.classes_of(self.leaf_hash)
        self.count = len(firsts)

    @cached_property
    def by_parent(self) -> Ints:
        """All nodes, ordered so that siblings stand together."""
        size = len(self.tree)
        return np.sort((self.tree.parent + 1) * size + np.arange(size)) % size

    @cached_property
    def sibling_place(self) -> Ints:
        place = np.empty(len(self.tree), dtype=np.int64)
        place[self.by_parent] = np.arange(len(place))
        return place


@dataclass(frozen=True)
class Interleaving:
    """How signals fall into the segments that anchors cut. A pair is one anchor and one signal."""

    # One entry for each segment in which a pair's signal occurs:
    pair: Ints
    segment: Ints
    count: Ints
    # One entry for each pair:
    anchor: Ints
    signal: Ints
    support: Ints  # in how many segments the signal occurs
    similarity: Floats  # σ


def interleave(anchor_of_segment: Ints, segment: Ints, signal: Ints) -> Interleaving:
    """Compare every anchor with every signal, given the segment and the signal of each occurrence.

    Segments are numbered in page order within each anchor, so the offset comes out in record lengths.
    """
    segments, signals = len(anchor_of_segment), int(signal.max(initial=0)) + 1
    packed = (anchor_of_segment[segment] * signals + signal) * segments + segment
    packed.sort()
    starts = where(changes(packed))
    count = run_lengths(starts, len(packed))
    pair_key, segment = np.divmod(packed[starts], max(segments, 1))
    begins_pair = changes(pair_key)
    pair = begins_pair.cumsum() - 1
    firsts = where(begins_pair)
    anchor, signal = np.divmod(pair_key[firsts], signals)
    support = run_lengths(firsts, len(pair))

    size = np.bincount(anchor_of_segment)
    stop = size.cumsum()
    # The anchor's own runs: from one segment that holds the signal to the next, and round from the last to the first.
    anchor_run = arrays.following(segment, 0) - segment
    lasts = firsts + support - 1
    anchor_run[lasts] = size[anchor] + segment[firsts] - segment[lasts]
    spread = np.maximum(_variance(count, firsts, support), _variance(anchor_run, firsts, support))
    centre = ratio(sums(pair, segment * count, len(firsts)), np.add.reduceat(count, firsts))
    offset = np.abs(centre - (stop - (size + 1) / 2)[anchor])
    return Interleaving(pair, segment, count, anchor, signal, support, similarity(offset, spread))


def similarity(offset: Array, interleaving: Array) -> Floats:
    return np.asarray(EPSILON / (offset * interleaving + EPSILON))


def _variance(values: Ints, firsts: Ints, sizes: Ints) -> Floats:
    mean = np.add.reduceat(values, firsts) / sizes
    return np.asarray(np.add.reduceat(values * values, firsts) / sizes - mean * mean)


def _table_heads(tree: Tree, cells: Ints) -> Hashes:
    """Tables with different headers hold different records, however alike their markup."""
    row = tree.parent[cells]
    table = tree.parent[tree.parent[row]]
    opens_header = (tree.tag[cells] == tags.CODE["th"]) & (cells == row + 1) & (row <= table + 2)
    # The first header is left out: it often names the section that a table of the same records is for.
    rests = zip(tree.end[cells[opens_header]].tolist(), tree.end[row[opens_header]].tolist(), strict=True)
    heads = np.zeros(len(tree), dtype=np.uint64)
    heads[table[opens_header]] = arrays.hash_texts("".join(tree.text[start:stop]) for start, stop in rests)
    return np.asarray(heads[table] + tree.tag[cells].view(np.uint64))
