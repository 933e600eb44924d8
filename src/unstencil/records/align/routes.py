"""Routes: the paths from a record's root to its nodes. What a route does in all records says how to read it in one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Hashes, Ints, changes, mix, where
from unstencil.page import Tree, tags
from unstencil.records.align.excerpt import Excerpt


@dataclass(frozen=True)
class Routes:
    tree: Tree
    # One entry for each node:
    of: Ints
    hash: Hashes  # of tags and first classes; the same on every page
    tag: Hashes  # its last step, without classes
    style: Hashes  # its last step, with all classes
    cell: Ints  # the table cell around it that has a heading, or its root
    # One entry for each route:
    example: Ints

    def __len__(self) -> int:
        return len(self.example)

    @cached_property
    def tags(self) -> Hashes:
        return self.tree.paths(self.tag)

    @cached_property
    def styles(self) -> Hashes:
        return self.tree.paths(mix(self.style, self.tag))

    def total(self, values: arrays.Array) -> arrays.Floats:
        """The sum over each route's nodes."""
        return arrays.sums(self.of, values, len(self))


def find_routes(excerpt: Excerpt) -> Routes:
    tree = excerpt.tree
    tag, token, style = tree.tag.astype(np.uint64), tree.token.copy(), tree.style.copy()
    if excerpt.count > 3:
        token[_is_unique(token)] = 0  # a class that names one product
    cell = np.zeros(len(tree), dtype=np.int64)
    if len(cells := where(tags.CELL[tree.tag] & (tree.parent >= 0))):
        tag[cells] = tags.CODE["td"]
        token[cells] = np.where(token[cells], token[cells], _place_in_row(tree.parent[cells]) + np.uint64(1))
        has_heading = np.zeros(len(tree), dtype=np.bool_)
        has_heading[cells] = [heading is not None for heading in excerpt.heading[cells].tolist()]
        headings, numbers = arrays.number(excerpt.heading[has_heading].tolist())
        style[has_heading] = token[has_heading] = arrays.hash_texts(map(str, headings))[numbers]
        tag[has_heading] += token[has_heading]
        rows = np.unique(tree.parent[has_heading])
        if len(rows) > excerpt.count:  # a record of several rows
            token[rows] = np.where(token[rows], token[rows], _place_in_row(excerpt.record[rows]))
        cell = arrays.nearest(has_heading, tree.parent)
    # A record's own tag and classes tell records apart, not fields.
    leads = changes(excerpt.record)
    tag[leads] = token[leads] = style[leads] = 0

    path = tree.paths(mix(token, tag))
    route, example = arrays.classes_of(path)
    return Routes(tree, route, path, tag, style, cell, example)


def _is_unique(token: Hashes) -> Bools:
    numbers, _ = arrays.classes_of(token)
    return np.asarray(np.bincount(numbers)[numbers] == 1)


def _place_in_row(row: Ints) -> Hashes:
    return arrays.rank_in_group(row).view(np.uint64)
