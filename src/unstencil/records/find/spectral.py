"""Propose anchors as the paper does: cluster the signals by normalized cut, and take each cluster's outermost.

Each signal is also proposed by itself, since a cluster may hold a list together with its sections or its fields.
"""

import numpy as np

from unstencil import arrays
from unstencil.arrays import Floats, Ints, where
from unstencil.page import Tree
from unstencil.records.find.cutting import Anchors
from unstencil.records.find.refining import widened
from unstencil.records.find.signals import Signals, interleave

MOST_SIGNALS = 120
SAMPLED_OCCURRENCES = 20_000
WORST_CUT = 0.3  # a normalized cut that costs more than this would part one region


def propose(signals: Signals, nodes: Ints) -> Anchors:
    tree = signals.tree
    signal, firsts = arrays.classes_of((signals.path + signals.kind)[nodes])
    occurrences = np.bincount(signal)
    weight = arrays.sums(signal, np.sqrt(tree.text_within[nodes] + 1), len(firsts)) * (occurrences > 1)
    heaviest = np.argsort(-weight, kind="stable")[: min(MOST_SIGNALS, np.count_nonzero(weight))]
    positions = [nodes[signal == each] for each in heaviest]

    alone = [widened(tree, each) for each in positions]
    regions = [cluster for cluster in clusters(similarities(positions)) if len(cluster) > 1]
    groups = [*(_outermost(tree, [alone[each] for each in region]) for region in regions), *alone]
    sizes = arrays.ints(map(len, groups))
    return Anchors(np.concatenate([nodes[:0], *groups]), np.arange(len(groups)).repeat(sizes))


def _outermost(tree: Tree, positions: list[Ints]) -> Ints:
    """A region's records: the elements of its signals that lie in no other. They need not share one signal."""
    nodes = np.sort(np.concatenate(positions))
    return nodes[where(arrays.preceding(np.maximum.accumulate(tree.end[nodes]), 0) <= nodes)]


def similarities(positions: list[Ints]) -> Floats:
    """σ for every two signals. Signals that do not overlap have none, though the formula would give them 1."""
    matrix = np.zeros((len(positions), len(positions)))
    if not positions:
        return matrix
    positions = [each[: SAMPLED_OCCURRENCES // len(positions)] for each in positions]
    everything = np.concatenate(positions)
    signal = np.arange(len(positions)).repeat([len(each) for each in positions])
    for row, anchor in zip(matrix, positions, strict=True):
        length = (anchor[-1] - anchor[0]) // (len(anchor) - 1)
        inside = where((everything >= anchor[0]) & (everything < anchor[-1] + length))
        segment = anchor.searchsorted(everything[inside], side="right") - 1
        found = interleave(np.zeros(len(anchor), dtype=np.int64), segment, signal[inside])
        row[found.signal] = found.similarity * found.support / len(anchor)
    return np.asarray(np.sqrt(matrix * matrix.T))


def clusters(similarity: Floats) -> list[list[int]]:
    """Split in two by normalized cut (Shi and Malik), again and again, while a cut is cheap."""
    done, pending = [], [np.arange(len(similarity))]
    while pending:
        members = pending.pop()
        side = _cheap_cut(similarity[np.ix_(members, members)]) if len(members) > 1 else None
        if side is None:
            done.append(members.tolist())
        else:
            pending += [np.sort(members[side]), np.delete(members, side)]
    return done


def _cheap_cut(similarity: Floats) -> Ints | None:
    """One side of the best cut along the second eigenvector, unless that cut is too dear."""
    degree = np.maximum(similarity.sum(axis=1), 1e-9)
    scale = degree**-0.5
    _, vectors = np.linalg.eigh(similarity * scale * scale[:, None])
    order = np.argsort(vectors[:, -2] * scale, kind="stable")
    within = similarity[np.ix_(order, order)].cumsum(axis=0).cumsum(axis=1).diagonal()[:-1]
    volume = degree[order].cumsum()[:-1]
    cost = (volume - within) * (1 / volume + 1 / np.maximum(degree.sum() - volume, 1e-9))
    best = int(cost.argmin())
    return order[: best + 1] if cost[best] < WORST_CUT else None
