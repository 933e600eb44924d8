"""A selector for the rows of some tables that reaches into no other table, since a wrapper reads each whole."""

from collections.abc import Sequence

import numpy as np

from unstencil.arrays import Ints
from unstencil.page import Tree
from unstencil.page.selectors import Selectors


def row_selector(tree: Tree, tables: Sequence[int], rows: Ints) -> str:
    is_own = np.zeros(len(tree), dtype=np.bool_)
    is_own[list(tables)] = True
    selectors, inside = Selectors(tree), tree.under(is_own)
    for allowed in (None, inside):  # if it can be helped, it does not match the header rows either
        if inside[selectors.matched(css := selectors.of(rows, allowed))].all():
            return css
    row = "tr" if tree.name[rows[0]] == "tr" else "[role=row]"
    return ", ".join(f"{_path_to(tree, table)} {row}" for table in tables)


def _path_to(tree: Tree, node: int) -> str:
    steps = []
    while (parent := int(tree.parent[node])) >= 0:
        name = tree.name[node]
        place = np.count_nonzero((tree.parent[parent : node + 1] == parent) & (tree.name[parent : node + 1] == name))
        steps.append(f"{name}:nth-of-type({place})" if name.replace("-", "").isalnum() else "*")
        node = parent
    return " > ".join(["body", *reversed(steps)])
