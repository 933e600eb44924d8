"""Propose anchors directly: any elements that repeat, under one parent or across the page."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, mix, where
from unstencil.records.find.cutting import Anchors
from unstencil.records.find.signals import Signals


def propose(signals: Signals, nodes: Ints) -> Anchors:
    """Group the nodes in each of the ways in which records may resemble each other."""
    tree, kind = signals.tree, signals.kind[nodes]
    # Where there are no classes, what an element starts with tells a title row from the row below it.
    opening = signals.leaf_hash.take(signals.leaves_before[nodes], mode="clip")
    keys = [
        opening + mix(tree.tag[nodes], tree.parent[nodes]),  # siblings, whatever their classes
        kind + signals.path[nodes],  # a list spread over containers
        kind + opening,  # at any depth: a tree of comments
    ]
    order, starts = arrays.sort_by_key(np.concatenate(keys))
    return _distinct_groups(nodes.take(order, mode="wrap"), where(starts))


def _distinct_groups(members: Ints, firsts: Ints) -> Anchors:
    """The groups of two or more. Most are found in several ways, and are kept once."""
    if not len(members):
        return Anchors(members, members)
    sizes = arrays.run_lengths(firsts, len(members))
    repeated = where(sizes > 1)
    hashes = np.add.reduceat(mix(members, members), firsts)[repeated]
    kept = repeated[arrays.classes_of(hashes)[1]]
    places, group = arrays.spans(firsts[kept], firsts[kept] + sizes[kept])
    return Anchors(members[places], group)
