"""A sequence of text nodes that is being rewritten."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import cast

import numpy as np

from unstencil.arrays import Bools, Ints
from unstencil.page import Gap, Tree, tags

_CODE = tags.any_of("code pre xmp")


class Run:
    """Methods take positions in `nodes`. The tree's texts are copied at the first change."""

    def __init__(self, tree: Tree, nodes: Ints) -> None:
        self.tree, self.text = tree, tree.text
        self._set_nodes(nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def __getitem__(self, at: int) -> str:
        return cast(str, self.text[self.nodes[at]]) if 0 <= at < len(self.nodes) else ""

    def __setitem__(self, at: int, text: str) -> None:
        if self.text is self.tree.text:
            self.text = self.text.copy()
        self.text[self.nodes[at]] = text

    def remove(self, positions: Sequence[int]) -> None:
        if positions:
            self._set_nodes(np.delete(self.nodes, positions))

    def holders(self, at: int) -> Iterator[int]:
        """The elements that hold this text and no other, from the inside out."""
        holder = self.tree.parent[self.nodes[at]]
        while holder >= 0 and self._holds_only(holder, at, at):
            yield holder
            holder = self.tree.parent[holder]

    def fill_an_element(self, first: int, last: int) -> bool:
        """Whether these texts are all that some element shows, and lie in one cell."""
        tree = self.tree
        holder = tree.parent[self.nodes[first]]
        while holder >= 0 and tree.end[holder] <= self.nodes[last]:
            holder = tree.parent[holder]
        if holder < 0 or tree.parent[holder] < 0 or Gap.CELL in self.gap_before[first + 1 : last + 1]:
            return False
        return self._holds_only(holder, first, last)

    def is_code(self, at: int) -> bool:
        return bool(self._in_code[self.nodes[at]])

    @cached_property
    def _in_code(self) -> Bools:
        return self.tree.under(_CODE[self.tree.tag])

    def _holds_only(self, holder: int, first: int, last: int) -> bool:
        opens = first == 0 or self.nodes[first - 1] < holder
        return bool(opens and (last + 1 == len(self) or self.nodes[last + 1] >= self.tree.end[holder]))

    def _set_nodes(self, nodes: Ints) -> None:
        self.nodes, self.length = nodes, self.tree.length[nodes]
        self.gap_before = np.full(len(nodes) + 1, int(Gap.PARAGRAPH))  # the extra entry is the gap after the last
        self.gap_before[1:-1] = self.tree.gaps_between(nodes)
