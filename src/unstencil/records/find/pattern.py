"""Recognise one page's list on another page of its site, even where that page has a single record."""

from dataclasses import dataclass

import numpy as np

from unstencil import arrays
from unstencil.arrays import Hashes, where
from unstencil.records.find.clusters import INTRUDER
from unstencil.records.find.regions import Region
from unstencil.records.find.signals import Signals

SAMPLED_RECORDS = 50


@dataclass(frozen=True)
class Pattern:
    anchor: int  # the path and class of the records' first elements
    siblings: int  # how many siblings make a record
    leaves: Hashes  # the signals that most records hold

    @classmethod
    def of(cls, signals: Signals, region: Region) -> "Pattern":
        start, stop = region.start[:SAMPLED_RECORDS], region.stop[:SAMPLED_RECORDS]
        anchors, counts = np.unique(_anchors(signals)[start], return_counts=True)
        leaf, record = arrays.spans(signals.leaves_before[start], signals.leaves_before[stop])
        once_a_record = arrays.classes_of(arrays.mix(signals.leaf_hash[leaf], record))[1]
        leaves, support = np.unique(signals.leaf_hash[leaf[once_a_record]], return_counts=True)
        is_sibling = signals.tree.parent[start[0] : stop[0]] == signals.tree.parent[start[0]]
        return cls(int(anchors[counts.argmax()]), int(is_sibling.sum()), leaves[support > len(start) / 2])

    def resembles(self, other: "Pattern") -> bool:
        shared = len(np.intersect1d(self.leaves, other.leaves))
        return shared >= (INTRUDER if self.anchor == other.anchor else 0.7) * max(
            len(self.leaves), len(other.leaves), 1
        )

    def find(self, signals: Signals) -> Region:
        tree = signals.tree
        start = where(_anchors(signals) == self.anchor)
        stop, limit = tree.end[start], np.minimum(tree.end[tree.parent[start]], arrays.following(start, len(tree)))
        for _ in range(self.siblings - 1):
            stop = np.where(stop < limit, tree.end.take(stop, mode="clip"), stop)
        leaf, record = arrays.spans(signals.leaves_before[start], signals.leaves_before[stop])
        once_a_record = arrays.classes_of(arrays.mix(signals.leaf_hash[leaf], record))[1]
        held = np.bincount(
            record[once_a_record], np.isin(signals.leaf_hash[leaf[once_a_record]], self.leaves), len(start)
        )
        genuine = held >= max(1, 0.6 * len(self.leaves))
        return Region(start[genuine], stop[genuine], "the list that an earlier page had")


def _anchors(signals: Signals) -> Hashes:
    return signals.path + signals.kind + arrays.mix(signals.kind[signals.tree.parent], signals.tree.depth)
