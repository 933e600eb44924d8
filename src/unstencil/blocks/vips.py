"""VIPS: extract a pool of blocks, find the separators between them, and build the tree from the separators' weights."""

from collections.abc import Sequence
from dataclasses import replace

from unstencil import arrays
from unstencil.arrays import Bools, Floats
from unstencil.blocks.block import FINEST, Block
from unstencil.blocks.estimate import estimated_layout
from unstencil.blocks.layout import Box, rendered_layout
from unstencil.blocks.leaves import Leaves
from unstencil.blocks.outline import Outline
from unstencil.blocks.separators import Part, cut
from unstencil.page.rendering import Rendering

DEEPEST = 60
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
        return self._block([self._part(0)], 1, 0)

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

    def _block(self, parts: Sequence[Part], least_coherence: int, depth: int) -> Block:
        pool = self._extract(parts)
        if len(pool) == 1:
            return self._described(parts, pool[0].node, FINEST, ())
        groups, weight = _divide(pool) if depth < DEEPEST else ([[leaf] for leaf in self._leaves_in(pool)], 0.0)
        coherence = min(max(FINEST - 1 - round(weight), least_coherence), FINEST - 1)
        children = tuple(self._block(group, coherence, depth + 1) for group in groups)
        return self._described(parts, None, coherence, children)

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

    def _described(self, parts: Sequence[Part], leaf: int | None, coherence: int, children: tuple[Block, ...]) -> Block:
        size, likely, kept = (
            sum(totals[self._end[part.node]] - totals[part.node] for part in parts) for totals in self._amounts
        )
        nodes = [node for part in parts for node in self._nodes_of(part.node)]
        text = "" if leaf is None else self._outline.leaves.texts[self._outline.leaf[leaf]]
        box = Box.around([part.box for part in parts])
        return Block(box, coherence, min(likely / size, 1.0), kept > size / 2, children, tuple(nodes), text)

    def _nodes_of(self, item: int) -> list[int]:
        return self._outline.leaves.nodes_of(self._outline.leaf[item]) if item in self._outline.leaf else [item]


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
