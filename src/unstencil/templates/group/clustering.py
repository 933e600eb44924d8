"""Agglomerative clustering of sets under minimum description length. It groups pages, and also their blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Floats, Hashes, Ints, mix, where

# A cluster is described as if it had at most this many members. Otherwise any optional section, given enough pages,
# would pay for a template of its own.
MOST_WEIGHT = 7
MEMBERSHIP = 1.0  # what it costs to say that a cluster has a second member; two sets must share more than their root
HASHES = 48
BAND = 3  # each sort starts this many hashes further on
LEAST_ALIKE = 0.25
FOREIGN_POWER = 0.7  # under 1, so that foreign items count less against a fit than missing ones
RAREST = 1000  # a cluster forgets an item that fewer than one in so many members have

_SEEDS = mix(np.arange(1, HASHES + 1), np.arange(HASHES))[:, None] | np.uint64(1)


@dataclass(frozen=True, eq=False)
class Cluster:
    items: Hashes  # sorted
    support: Ints  # how many members have each item
    size: int
    is_settled: bool = False  # two settled clusters never merge, so that each keeps its id

    @classmethod
    def of(cls, sets: Sequence[Hashes]) -> "Cluster":
        items, support = np.unique(np.concatenate(sets), return_counts=True)
        return cls(items, support, len(sets))

    @cached_property
    def essential(self) -> Hashes:
        """The cluster's template: the items that at least half of its members have."""
        return self.items[2 * self.support >= self.size]

    def fit(self, items: Hashes) -> float:
        """From 0 to 1: the share of this template that a set has, times the share of the set that is known here."""
        shares, firm = self.shares(items), self.support[2 * self.support >= self.size] / self.size
        return float((shares[shares >= 0.5] ** 2).sum() / (firm**2).sum() * (shares > 0).mean() ** FOREIGN_POWER)

    @cached_property
    def signature(self) -> Hashes:
        return min_hash(self.essential)

    @property
    def weight(self) -> int:
        return min(self.size, MOST_WEIGHT)

    @property
    def cost(self) -> float:
        """The length of its description, in items."""
        return _cost(self.support * self.weight / self.size, self.weight)

    def shares(self, items: Hashes) -> Floats:
        """The share of the members that have each of these items."""
        place = self.items[:-1].searchsorted(items)
        return np.asarray(self.support[place] * (self.items[place] == items) / self.size)

    def __add__(self, other: "Cluster") -> "Cluster":
        items, number = np.unique(np.concatenate([self.items, other.items]), return_inverse=True)
        support = np.bincount(number, np.concatenate([self.support, other.support])).astype(np.int64)
        size = self.size + other.size
        kept = support * RAREST >= size  # or a large cluster would grow with every member's oddities
        return Cluster(items[kept], support[kept], size, self.is_settled or other.is_settled)


class Index:
    """Which of many sets have an item."""

    def __init__(self, sets: Sequence[Hashes]) -> None:
        flat = np.concatenate([np.zeros(0, dtype=np.uint64), *sets])
        order, self.sizes = flat.argsort(kind="stable"), arrays.ints(map(len, sets))
        self._items, self._owners = flat[order], np.arange(len(sets)).repeat(self.sizes)[order]

    def shared(self, items: Hashes) -> Ints:
        """How many of these items each set has."""
        places = arrays.spans(self._items.searchsorted(items), self._items.searchsorted(items, side="right"))[0]
        return np.bincount(self._owners[places], minlength=len(self.sizes))


def saving(one: Cluster, other: Cluster) -> float:
    """How much shorter the description gets if the two merge. An item that is essential to neither costs the same."""
    if one.is_settled and other.is_settled:
        return 0.0
    items = np.union1d(one.essential, other.essential)
    first, second = one.shares(items) * one.weight, other.shares(items) * other.weight
    apart = _cost(first, one.weight) + _cost(second, other.weight)
    return apart - _cost(first + second, one.weight + other.weight) - MEMBERSHIP


def _cost(support: Array, members: int) -> float:
    """An item is listed for each member that has it, or else once for the template and for each that lacks it."""
    return float(np.minimum(support, 1 + members - support).sum())


def min_hash(items: Hashes) -> Hashes:
    return np.asarray((_SEEDS * items).min(axis=1, initial=np.iinfo(np.uint64).max))


class Unions:
    """Numbers in groups. A group goes by its lowest number."""

    def __init__(self, count: int) -> None:
        self._above = list(range(count))

    def root(self, number: int) -> int:
        while (above := self._above[number]) != number:
            self._above[number], number = self._above[above], above
        return number

    def join(self, one: int, other: int) -> None:
        low, high = sorted((self.root(one), self.root(other)))
        self._above[high] = low


class Clustering(NamedTuple):
    labels: list[int]  # for each starting cluster
    clusters: dict[int, Cluster]  # by label
    lengths: list[float]  # of the description, at the start and after each merge


def agglomerate(start: Sequence[Cluster]) -> Clustering:
    clusters, joined_to = dict(enumerate(start)), Unions(len(start))
    lengths = [sum(cluster.cost for cluster in start)]
    refused: set[tuple[int, int, int, int]] = set()

    before = None
    while before != (before := len(clusters)):
        for pair in _neighbours(clusters):
            kept, joined = sorted(map(joined_to.root, pair))
            attempt = (kept, joined, clusters[kept].size, clusters[joined].size)
            if kept == joined or attempt in refused:
                continue
            if (saved := saving(clusters[kept], clusters[joined])) > 1e-9:
                clusters[kept] += clusters.pop(joined)
                joined_to.join(kept, joined)
                lengths.append(lengths[-1] - saved)
            else:
                refused.add(attempt)
    return Clustering(list(map(joined_to.root, range(len(start)))), clusters, lengths)


def _neighbours(clusters: dict[int, Cluster]) -> Iterator[tuple[int, int]]:
    """Pairs that lie close when sorted by a part of their signatures, the most alike first."""
    if len(clusters) < 2:
        return iter(())
    labels, signatures = arrays.ints(clusters), np.array([cluster.signature for cluster in clusters.values()])
    found = []
    for start in range(0, HASHES, BAND):
        rotated = np.roll(signatures, -start, axis=1)[:, : 3 * BAND]
        order = np.lexsort(rotated.T[::-1])
        for step in (1, 2, 3):
            shared = where(rotated[order[step:], 0] == rotated[order[:-step], 0])
            found.append(np.sort([order[shared], order[shared + step]], axis=0))
    pairs = np.hstack(found)
    first, second = np.divmod(np.unique(pairs[0] * len(labels) + pairs[1]), len(labels))
    alike = sum(column[first] == column[second] for column in signatures.T) / np.float64(HASHES)
    order = np.argsort(-alike, kind="stable")[: np.count_nonzero(alike >= LEAST_ALIKE)]
    return zip(labels[first[order]].tolist(), labels[second[order]].tolist(), strict=True)
