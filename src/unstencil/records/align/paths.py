"""The paths from a record's root to its nodes. What a path does in all records says how to read it in one."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Hashes, Ints, changes, mix, where
from unstencil.columns.excerpt import Excerpt
from unstencil.page import tags

FEW_RECORDS = 3  # among so few, a class that occurs once may still be the template's


@dataclass(frozen=True)
class Paths:
    """A path's steps are tags, first classes and marks."""

    # One entry for each node:
    of: Ints
    styles: Hashes  # a hash of the path with all its classes
    # One entry for each path:
    example: Ints

    def __len__(self) -> int:
        return len(self.example)

    def total(self, values: arrays.Array) -> arrays.Floats:
        """The sum over each path's nodes."""
        return arrays.sums(self.of, values, len(self))


def find_paths(excerpt: Excerpt) -> Paths:
    tree = excerpt.tree
    tag, token, style = tree.tag.astype(np.uint64), tree.token.copy(), tree.style.copy()
    marked = where(excerpt.mark.astype(np.bool_))
    token[marked] += _hashed(excerpt.mark[marked].tolist())
    if excerpt.count > FEW_RECORDS:
        token[_is_unique(token)] = 0  # a class that names one product
    if len(cells := where(tags.CELL[tree.tag] & (tree.parent >= 0))):
        tag[cells] = tags.CODE["td"]
        token[cells] = np.where(token[cells], token[cells], _place_in_row(tree.parent[cells]) + np.uint64(1))
        headed = cells[[heading is not None for heading in excerpt.heading[cells].tolist()]]
        style[headed] = token[headed] = _hashed(list(map(str, excerpt.heading[headed].tolist())))
        rows = np.unique(tree.parent[headed])
        if len(rows) > excerpt.count:  # a record of several rows
            token[rows] = np.where(token[rows], token[rows], _place_in_row(excerpt.record[rows]))
    # A record's own tag and classes tell records apart, not fields.
    leads = changes(excerpt.record)
    tag[leads] = token[leads] = style[leads] = 0

    path, example = arrays.classes_of(tree.paths(mix(token, tag)))
    return Paths(path, tree.paths(mix(style, tag)), example)


def _hashed(texts: list[str]) -> Hashes:
    distinct, numbers = arrays.number(texts)
    return arrays.hash_texts(distinct)[numbers]


def _is_unique(token: Hashes) -> Bools:
    numbers, _ = arrays.classes_of(token)
    return np.asarray(np.bincount(numbers)[numbers] == 1)


def _place_in_row(row: Ints) -> Hashes:
    return arrays.rank_in_group(row).view(np.uint64)
