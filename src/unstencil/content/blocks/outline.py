"""The block elements and leaves that a layout places, as a tree. A leaf goes by the number of its first node."""

import numpy as np

from unstencil.arrays import Bools, where
from unstencil.content.blocks.leaves import Leaves


class Outline:
    def __init__(self, leaves: Leaves, shown: Bools) -> None:
        tree = leaves.tree
        self.tree, self.leaves = tree, leaves
        self.leaf: dict[int, int] = dict(zip(leaves.first[shown].tolist(), where(shown).tolist(), strict=True))
        is_leaf = np.zeros(len(tree), dtype=np.bool_)
        is_leaf[leaves.first[shown]] = True
        items = where(is_leaf | (leaves.is_block & (tree.count_within(is_leaf) > 0)))[1:]
        self.children: dict[int, list[int]] = {0: []}  # in document order, so a parent comes before its children
        for item, parent in zip(items.tolist(), leaves.holder[tree.parent[items]].tolist(), strict=True):
            self.children[parent].append(item)
            self.children[item] = []
