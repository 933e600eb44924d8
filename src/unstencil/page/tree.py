"""A page as flat arrays: one entry for each element and each piece of text, in document order."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import repeat
from typing import NamedTuple

import numpy as np
from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Bools, Hashes, Ints, Objects, objects, totals_before, where
from unstencil.caching import cached_property
from unstencil.page import tags
from unstencil.page.words import Words

_BOUNDARY = "\0"  # the parser lets no NUL into text


class Origin(NamedTuple):
    """What flattening worked out on the way, and would be dear to work out again."""

    class_words: Words  # of the distinct class attributes
    attribute: Ints  # each node's, among those
    position: Ints  # each node's, among all that the parser made


@dataclass(frozen=True)
class Tree:
    """Node `i` has the descendants `i + 1` up to `end[i]`. An excerpt of a page may have many roots."""

    end: Ints
    depth: Ints
    parent: Ints  # -1 for a root
    tag: Ints  # a code from `tags`
    name: Objects  # the tag as written, which tells custom elements apart
    classes: Objects  # the class attribute; an empty one is a space, since selectors tell it from none
    token: Hashes  # the first stable class, or zero
    style: Hashes  # all the stable classes
    hints: Ints  # bits of `Hint`
    hides: Bools  # whether this element hides its subtree
    text: Objects  # with white space collapsed; empty for an element
    length: Ints
    gap: Ints  # the `Gap` that a reader sees just before this node
    element: Objects  # the parser's node; None in a detached tree
    origin: Origin | None = None  # only a whole page has one

    def __len__(self) -> int:
        return len(self.end)

    @cached_property
    def is_text(self) -> Bools:
        return np.asarray(self.tag == tags.TEXT)

    @cached_property
    def text_before(self) -> Ints:
        return totals_before(self.length)

    @cached_property
    def text_within(self) -> Ints:
        """The characters in each node's subtree."""
        return self.text_before[self.end] - self.text_before[:-1]

    @cached_property
    def kind(self) -> Hashes:
        """The same for nodes with the same tag and first class."""
        return arrays.mix(self.token, self.tag)

    @cached_property
    def opens_parent(self) -> Bools:
        """Whether no text comes before each node in its parent."""
        return np.asarray(self.text_before[:-1] == self.text_before[self.parent])

    @cached_property
    def hidden(self) -> Bools:
        return self.under(self.hides)

    @cached_property
    def inherited_hints(self) -> Ints:
        """The hints of each node and its ancestors, less the root's, whose classes describe the whole page."""
        return self.inherit(self.hints * (self.parent >= 0))

    def inherit(self, bits: Ints) -> Ints:
        """Each node's bits together with those of its ancestors."""
        for ancestor in self._ancestors:
            bits = bits | bits[ancestor]
        return bits

    @cached_property
    def _ancestors(self) -> list[Ints]:
        """Each node's ancestors 1, 2, 4 and so on levels up. The first node stands in for those above a root."""
        found, pointer = [], np.maximum(self.parent, 0)
        for _ in range(int(self.depth.max(initial=0)).bit_length()):
            found.append(pointer)
            pointer = pointer[pointer]
        return found

    def is_tag(self, name: str) -> Bools:
        return np.asarray(self.tag == tags.CODE[name])

    def hinted(self, hint: int) -> Bools:
        return np.asarray(self.hints & int(hint) != 0)

    def marked(self, nodes: Ints | list[int]) -> Bools:
        marked = np.zeros(len(self), dtype=np.bool_)
        marked[nodes] = True
        return marked

    def under(self, roots: Bools) -> Bools:
        """Whether each node is one of the roots or a descendant of one."""
        return arrays.covered(roots, self.end)

    def count_within(self, marked: Bools) -> Ints:
        """How many marked nodes each node's subtree holds."""
        before = totals_before(marked)
        return np.asarray(before[self.end] - before[:-1])

    def paths(self, steps: Hashes) -> Hashes:
        """A hash of the steps from the root down to each node."""
        return arrays.sum_over_ancestors(arrays.mix(steps, self.depth), self.end)

    def children(self, node: int) -> list[int]:
        found, child, stop = [], node + 1, self.end[node]
        while child < stop:
            found.append(child)
            child = int(self.end[child])
        return found

    def attribute(self, nodes: Ints, name: str) -> list[str | None]:
        """The value of one attribute on each of these elements."""
        return list(map(Element.attr, self.element[nodes].tolist(), repeat(name)))

    def join(self, texts: Ints, starts: Bools, between_cells: str = " ") -> list[str]:
        """Read these text nodes as a reader would, beginning a new string wherever `starts` is true."""
        if not len(texts):
            return []
        gaps = np.zeros(len(texts), dtype=np.int64)
        gaps[1:] = self.gaps_between(texts)
        gaps[starts] = -1
        pieces = np.empty(2 * len(texts), dtype=object)
        pieces[::2] = objects(["", " ", between_cells, "\n", "\n\n", _BOUNDARY])[gaps]
        pieces[1::2] = self.text[texts]
        return "".join(pieces[1:].tolist()).split(_BOUNDARY)

    def gaps_between(self, nodes: Ints) -> Ints:
        """The widest gap between each of these nodes and the next."""
        return np.maximum.reduceat(self.gap[: nodes[-1] + 1], nodes[:-1] + 1)

    def text_of(self, node: int, without: Bools | bool = False) -> str:
        """The text of one subtree, less what is hidden inside it or marked in `without`, which covers the subtree."""
        inside = slice(node, self.end[node])
        hides = self.hides[inside] | without
        hides[0] = False
        texts = node + where(self.is_text[inside] & ~arrays.covered(hides, self.end[inside] - node))
        return "".join(self.join(texts, np.zeros(len(texts), dtype=np.bool_)))

    def take(self, nodes: Ints, stop: Ints | None = None) -> "Tree":
        """The tree of these nodes alone, given in order. One whose parent is left out moves up.

        `stop` cuts each node's subtree short, which sets what follows free.
        """
        kept = np.zeros(len(self), dtype=np.bool_)
        kept[nodes] = True
        end = totals_before(kept)[self.end[nodes] if stop is None else np.minimum(self.end[nodes], stop)]
        depth = arrays.depths(end)
        gap = self.gap[nodes]
        if len(nodes):
            gap[1:] = self.gaps_between(nodes)
        taken = {name: getattr(self, name)[nodes] for name in _PER_NODE}
        return Tree(end=end, depth=depth, parent=arrays.parents(depth), gap=gap, **taken)

    def detached(self) -> "Tree":
        """A copy that does not keep the parsed document alive, and can be pickled."""
        return replace(self, element=np.broadcast_to(objects([None]), len(self)))

    def attached(self, root: Element) -> "Tree":
        """A detached tree of a whole page, on a new parse of that page."""
        return replace(self, element=objects([root, *root.descendants])[self.origin.position]) if self.origin else self

    @staticmethod
    def concatenate(trees: Sequence["Tree"]) -> "Tree":
        offsets = totals_before(arrays.ints(map(len, trees)))
        joined = {
            name: np.concatenate([getattr(tree, name) for tree in trees]) for name in (*_PER_NODE, "depth", "gap")
        }
        end = np.concatenate([tree.end + offset for tree, offset in zip(trees, offsets, strict=False)])
        return Tree(end=end, parent=arrays.parents(joined["depth"]), origin=None, **joined)


_PER_NODE = [field.name for field in fields(Tree) if field.name not in {"end", "depth", "parent", "gap", "origin"}]
