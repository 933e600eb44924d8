"""Propose anchors directly: any elements that repeat, under one parent or across the page."""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, mix, where
from unstencil.records.find.cutting import Anchors
from unstencil.records.find.signals import Signals


def propose(signals: Signals) -> Anchors:
    tree = signals.tree
    nodes = possible_anchors(signals)
    parent, tag, kind, path = tree.parent[nodes], tree.tag[nodes], signals.kind[nodes], signals.path[nodes]
    # Where there are no classes, what an element starts with tells a title row from the row below it.
    opening = signals.leaf_hash.take(signals.leaves_before[nodes], mode="clip")
    siblings = mix(tag, parent)
    with_class = where((tree.token != 0) & (tree.text_within > 0) & (tree.parent >= 0))
    keys = np.concatenate(
        [
            siblings,
            siblings + kind,
            siblings + opening,
            path + kind,  # a list spread over containers
            path + opening,
            opening + kind,  # at any depth: a tree of comments
            signals.kind[with_class],
        ]
    )
    order, starts = arrays.sort_by_key(keys)
    repeats = ~(starts & arrays.following(starts, True))
    return Anchors(np.concatenate([np.tile(nodes, 6), with_class])[order[repeats]], starts[repeats].cumsum() - 1)


def possible_anchors(signals: Signals) -> Ints:
    """Elements with text, or rules between records. Of nested wrappers around the same leaves, the outermost."""
    tree = signals.tree
    leaves = signals.leaves_before[tree.end] - signals.leaves_before[:-1]
    return where(
        (tree.text_within > 0) & ~tree.is_text & (leaves < leaves[tree.parent]) & (tree.parent >= 0) | tree.is_tag("hr")
    )
