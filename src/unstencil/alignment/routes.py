"""Routes: the paths from a record's root to its nodes. What a route does in all records says how to read it in one."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.alignment.excerpt import Excerpt
from unstencil.arrays import Bools, Hashes, Ints, changes, mix, where
from unstencil.page import tags


@dataclass(frozen=True)
class Routes:
    # One entry for each node:
    of: Ints
    hash: Hashes  # of tags and first classes; the same on every page
    tags: Hashes  # of tags alone
    styles: Hashes  # of tags and all classes
    cell: Ints  # the table cell around it that has a heading, or its root
    # One entry for each route:
    example: Ints

    def __len__(self) -> int:
        return len(self.example)

    def total(self, values: arrays.Array) -> arrays.Floats:
        """The sum over each route's nodes."""
        return arrays.sums(self.of, values, len(self))


def find_routes(excerpt: Excerpt) -> Routes:
    tree = excerpt.tree
    tag, token, style = tree.tag.astype(np.uint64), tree.token.copy(), tree.style.copy()
    if excerpt.count > 3:
        token[_is_unique(token)] = 0  # a class that names one product
    cells = where(tags.CELL[tree.tag] & (tree.parent >= 0))
    if len(cells):
        tag[cells] = tags.CODE["td"]
        plain = cells[token[cells] == 0]
        token[plain] = _place_in_row(tree.parent[cells])[token[cells] == 0] + 1
    has_heading: Bools = np.not_equal(excerpt.heading, None) if len(cells) else np.zeros(len(tree), dtype=np.bool_)  # type: ignore[call-overload]
    headings, numbers = arrays.number(excerpt.heading[has_heading].tolist())
    style[has_heading] = token[has_heading] = arrays.hash_texts(map(str, headings))[numbers]
    rows = np.unique(tree.parent[has_heading])
    if len(rows) > excerpt.count:  # a record of several rows
        token[rows] = np.where(token[rows], token[rows], _place_in_row(excerpt.record[rows]).astype(np.uint64))
    tag[has_heading] += token[has_heading]
    # A record's own tag and classes tell records apart, not fields.
    leads = changes(excerpt.record)
    tag[leads] = token[leads] = style[leads] = 0

    steps = np.stack([mix(token, tag), tag, mix(style, tag)])
    paths = [tree.paths(each) for each in steps]
    route, example = arrays.classes_of(paths[0])
    cell = arrays.nearest(has_heading, tree.parent) if len(headings) else np.zeros(len(tree), dtype=np.int64)
    return Routes(route, paths[0], paths[1], paths[2], cell, example)


def _is_unique(token: Hashes) -> Bools:
    numbers, _ = arrays.classes_of(token)
    return np.asarray(np.bincount(numbers)[numbers] == 1)


def _place_in_row(row: Ints) -> Ints:
    order = np.argsort(row, kind="stable")
    place = np.empty(len(row), dtype=np.int64)
    place[order] = np.arange(len(row)) - row[order].searchsorted(row[order])
    return place
