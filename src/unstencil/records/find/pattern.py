"""Recognise one page's list on another page of its site, even where that page has a single record."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from functools import partial

import numpy as np

from unstencil import arrays
from unstencil.arrays import Hashes, where
from unstencil.records.find.clusters import INTRUDER
from unstencil.records.find.gaps import region_of
from unstencil.records.find.region import Ranges, Region
from unstencil.records.find.signals import Signals

SAMPLED_RECORDS = 50
SHARED_ELSEWHERE = 0.7  # of their signals, for two lists in different places to be the same
HELD = 0.6  # of the signals, for an element in the list's place to be a record
MOST_COMPARED = 16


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
        needed = INTRUDER if self.anchor == other.anchor else SHARED_ELSEWHERE
        return shared >= needed * max(len(self.leaves), len(other.leaves), 1)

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
        genuine = held >= max(1, HELD * len(self.leaves))
        return region_of(signals, Ranges(start[genuine], stop[genuine]), "the list that an earlier page had")


class Patterns:
    """The lists of earlier pages, numbered from 0. A look-up takes no longer when there are many."""

    def __init__(self) -> None:
        self._patterns: list[Pattern] = []
        # A signal that many lists have tells none apart, so it only points to the latest of them.
        self._with_signal: defaultdict[int, deque[int]] = defaultdict(partial(deque, maxlen=MOST_COMPARED))

    def add(self, pattern: Pattern) -> int:
        for signal in pattern.leaves.tolist():
            self._with_signal[signal].append(len(self._patterns))
        self._patterns.append(pattern)
        return len(self._patterns) - 1

    def resembling(self, pattern: Pattern) -> int | None:
        return next((each for each in self._likeliest(pattern.leaves) if self._patterns[each].resembles(pattern)), None)

    def find(self, signals: Signals) -> tuple[int, Region] | None:
        """The earliest of the lists that this page has, with its records there."""
        for number in self._likeliest(np.unique(signals.leaf_hash)):
            if len(region := self._patterns[number].find(signals)):
                return number, region
        return None

    def _likeliest(self, leaves: Hashes) -> list[int]:
        votes = Counter(number for signal in leaves.tolist() for number in self._with_signal.get(signal, ()))
        return sorted(number for number, _ in votes.most_common(MOST_COMPARED))


def _anchors(signals: Signals) -> Hashes:
    return signals.path + signals.kind + arrays.mix(signals.kind[signals.tree.parent], signals.tree.depth)
