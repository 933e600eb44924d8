"""Visual signals: the places where one tag path occurs, and how alike two such patterns are."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Floats, Hashes, Ints, changes, mix, ratio, run_lengths, sums, where
from unstencil.caching import cached_property
from unstencil.page import Hint, Role, Tree, tags

EPSILON = 10.0
WIDEST_ASIDE = 0.95  # of the page's text

_LANDMARK = tags.any_of("h1 main")
_NARROW = Role.ASIDE | Role.BROWSING | Role.CONTROL | Role.BYLINE | int(Hint.HEADER | Hint.PRICE)


class Signals:
    """A page's signals. Those of its leaves (texts and images) describe records; those of elements anchor them."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.kind = tree.kind
        self.path: Hashes = tree.paths(tree.tag.view(np.uint64))

        is_leaf = tree.is_text | tree.is_tag("img")
        self.leaves = where(is_leaf)
        self.leaves_before: Ints = arrays.totals_before(is_leaf)
        kind = self.kind
        if len(cells := where(tags.CELL[tree.tag])):
            kind = kind.copy()
            column = self.sibling_place[cells] - self.sibling_place[tree.parent[cells] + 1]
            kind[cells] = mix(column, _table_heads(tree, cells))
        # Two levels of context and no more, so that a reply deep in a thread has the signals of a top comment.
        holder = tree.parent[self.leaves]
        self.leaf_hash: Hashes = mix(kind[holder] + tree.tag[self.leaves].view(np.uint64), kind[tree.parent[holder]])
        self.leaf_signal, firsts = arrays.classes_of(self.leaf_hash)
        self.count = len(firsts)

    @cached_property
    def context(self) -> Ints:
        """The hints of each node and its ancestors. A wrapper of the page is no aside, whatever its class."""
        tree = self.tree
        hints = np.where(self._is_wide, tree.hints & ~_NARROW, tree.hints)
        hints[:1] = 0  # the body's classes describe the whole page
        return tree.inherit(hints)

    @cached_property
    def hidden(self) -> Bools:
        """A wrapper of the page that is hidden only waits for its scripts."""
        return self.tree.under(self.tree.hides & ~self._is_wide)

    @cached_property
    def _is_wide(self) -> Bools:
        """The wrappers of the page: those with nearly all of its text, or with most of it and the main heading."""
        tree = self.tree
        is_wide = tree.text_within > WIDEST_ASIDE * tree.text_before[-1]
        large, landmarks = where(2 * tree.text_within > tree.text_before[-1]), where(_LANDMARK[tree.tag])
        is_wide[large] |= landmarks.searchsorted(tree.end[large]) > landmarks.searchsorted(large)
        return np.asarray(is_wide)

    @cached_property
    def wrappers(self) -> Ints:
        """Elements with text, and rules between records. Of nested wrappers around the same leaves, the outermost."""
        tree = self.tree
        leaves = self.leaves_before[tree.end] - self.leaves_before[:-1]
        is_wrapper = (tree.text_within > tree.length) & (leaves < leaves[tree.parent])
        is_wrapper |= tree.is_tag("hr") & (len(self.leaves) > 0)
        is_wrapper[:1] = False
        return where(is_wrapper)

    @cached_property
    def by_parent(self) -> Ints:
        """All nodes, ordered so that siblings stand together."""
        return arrays.stable_order(self.tree.parent + 1)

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
