"""VIPS: extract a pool of blocks, find the separators between them, and build the tree from the separators' weights."""

from collections.abc import Sequence
from dataclasses import replace
from math import log2

from unstencil import arrays
from unstencil.arrays import Bools, Floats
from unstencil.content.blocks.block import FINEST, Block
from unstencil.content.blocks.estimate import estimated_layout
from unstencil.content.blocks.layout import Box, rendered_layout
from unstencil.content.blocks.leaves import Leaves
from unstencil.content.blocks.outline import Outline
from unstencil.content.blocks.separators import Part, cut
from unstencil.page.rendering import Rendering

DEEPEST = 60
HALVINGS = 6  # of the page, after which size no longer counts against coherence
SAME_WEIGHT = 0.75  # separators this close to the heaviest divide along with it


def block_tree(leaves: Leaves, rendering: Rendering | None, chance: Floats, kept: Bools) -> Block:
    """The blocks that a reader sees, and the hidden ones that are content."""
    outline = Outline(leaves, kept | ~leaves.tree.hidden[leaves.first])
    if not outline.leaf:
        return Block(Box(0, 0, 0, 0), FINEST, 0.0, False, (), ())
    return _Builder(outline, rendering, chance, kept).root()


class _Builder:
    def __init__(self, outline: Outline, rendering: Rendering | None, chance: Floats, kept: Bools) -> None:
        self._outline, leaves, tree = outline, outline.leaves, outline.tree
        self._layout = rendered_layout(outline, rendering) if rendering else estimated_layout(outline)
        self._rules = arrays.totals_before(tree.is_tag("hr")).tolist()
        self._kinds = arrays.mix(tree.token, tree.tag).tolist()
        size = leaves.length * (kept | ~tree.hidden[leaves.first])
        self._amounts = [arrays.totals_before(size * each)[leaves.before].tolist() for each in (1, chance, kept)]
        self._end = tree.end.tolist()

    def root(self) -> Block:
        return self._block([self._part(0)], 0)

    def _part(self, node: int) -> Part:
        """A mere wrapper looks like what it wraps."""
        inner, look, is_ruled = node, self._layout.look, self._layout.look[node].is_ruled
        while len(children := self._outline.children[inner]) == 1:
            inner = children[0]
            is_ruled |= look[inner].is_ruled
        own = replace(look[inner], is_ruled=is_ruled)
        return Part(
            node, self._layout.box[node], own, self._kinds[node], self._rules[node], self._rules[self._end[node]]
        )

    def _block(self, parts: Sequence[Part], depth: int) -> Block:
        pool = self._extract(parts)
        size, likely, kept = (
            sum(totals[self._end[part.node]] - totals[part.node] for part in parts) for totals in self._amounts
        )
        box = Box.around([part.box for part in parts])
        nodes = tuple(node for part in parts for node in self._nodes_of(part.node))
        block = Block(box, FINEST, min(likely / size, 1.0), kept > size / 2, (), nodes)
        if len(pool) == 1:
            return replace(block, own_text=self._outline.leaves.texts[self._outline.leaf[pool[0].node]])
        groups, weight = _divide(pool) if depth < DEEPEST else ([[leaf] for leaf in self._leaves_in(pool)], 0.0)
        children = tuple(self._block(group, depth + 1) for group in groups)
        coherence = min(_coherence(weight, size / self._amounts[0][-1]), *(child.coherence for child in children))
        return replace(block, coherence=coherence, children=children)

    def _extract(self, parts: Sequence[Part]) -> list[Part]:
        """Divide a part that is alone, or that lies across others so that no separator can pass between them."""
        children, pool = self._outline.children, list(parts)
        while len(pool) == 1 and children[pool[0].node]:
            pool = list(map(self._part, children[pool[0].node]))
        for _ in range(3):
            if len(pool) == 1 or cut(pool, 1)[1] or cut(pool, 0)[1]:
                return pool
            pool = [each for part in pool for each in list(map(self._part, children[part.node])) or [part]]
        return pool

    def _leaves_in(self, pool: Sequence[Part]) -> list[Part]:
        spans = (range(part.node, self._end[part.node]) for part in pool)
        return [self._part(node) for span in spans for node in span if node in self._outline.leaf]

    def _nodes_of(self, item: int) -> list[int]:
        return self._outline.leaves.nodes_of(self._outline.leaf[item]) if item in self._outline.leaf else [item]


def _coherence(heaviest: float, share_of_page: float) -> int:
    """It falls with the heaviest inner separator, and by one each time that a large block doubles."""
    return max(round(FINEST - 1 - heaviest / 2 - max(HALVINGS + log2(share_of_page), 0)), 1)


def _divide(pool: list[Part]) -> tuple[list[list[Part]], float]:
    """Merging across the lightest separators first leaves the heaviest for last, so top down it is the first cut."""
    bands, weights = cut(pool, 1)
    if not weights:
        bands, weights = cut(pool, 0)
    if not weights:
        return [[part] for part in pool], 0.0
    groups, heaviest = [list(bands[0])], max(weights)
    for band, weight in zip(bands[1:], weights, strict=True):
        if weight >= heaviest - SAME_WEIGHT:
            groups.append([])
        groups[-1] += band
    return groups, heaviest
