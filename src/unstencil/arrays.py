"""The index tricks that let each stage work on whole arrays. The tests hold a plain version of each."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any, TypeAlias, TypeVar
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Bools: TypeAlias = NDArray[np.bool_]
Hashes: TypeAlias = NDArray[np.uint64]
Objects: TypeAlias = NDArray[np.object_]
Array: TypeAlias = NDArray[Any]

Key = TypeVar("Key", bound=Hashable)

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def objects(items: Sequence[object]) -> Objects:
    """An array of the items themselves, even where they are sequences."""
    return np.fromiter(items, dtype=object, count=len(items))


def ints(items: Iterable[int], size: int = -1) -> Ints:
    return np.fromiter(items, dtype=np.int64, count=size)


def bools(items: Iterable[object], size: int = -1) -> Bools:
    return np.fromiter(items, dtype=np.bool_, count=size)


def where(mask: Array) -> Ints:
    """The positions where the mask is true."""
    return mask.nonzero()[0]


def number(items: Sequence[Key]) -> tuple[list[Key], Ints]:
    """The distinct items in order of appearance, and each item's position among them."""
    distinct: defaultdict[Key, int] = defaultdict(count().__next__)
    numbers = ints(map(distinct.__getitem__, items), len(items))
    return list(distinct), numbers


def mix(first: Array, second: Array) -> Hashes:
    """A hash of each pair of integers."""
    mixed: Hashes = (first.astype(np.uint64, copy=False) * _ODD + second.astype(np.uint64, copy=False)) * _ODD
    mixed ^= mixed >> _HALF  # without this step and the next, sums of hashes would collide
    mixed *= _ODD
    return mixed


def hash_texts(texts: Iterable[str]) -> Hashes:
    """Hashes that, unlike `hash`, are the same in every process."""
    return np.fromiter(map(crc32, map(str.encode, texts)), dtype=np.uint64)


def changes(values: Array) -> Bools:
    """Whether each value starts a run of equal values."""
    starts = np.empty(len(values), dtype=np.bool_)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def run_lengths(starts: Ints, total: int) -> Ints:
    """The lengths of the runs that begin at `starts` and together hold `total` items."""
    return following(starts, total) - starts


def following(values: Array, last: object) -> Array:
    """Each value's successor, with `last` for the last."""
    shifted = np.empty_like(values)
    shifted[:-1] = values[1:]
    shifted[-1:] = last
    return shifted


def preceding(values: Array, first: object) -> Array:
    """Each value's predecessor, with `first` for the first."""
    shifted = np.empty_like(values)
    shifted[1:] = values[:-1]
    shifted[:1] = first
    return shifted


def totals_before(values: Array) -> Array:
    """Running totals from zero, so that `totals[j] - totals[i]` sums `values[i:j]`."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]), dtype=np.result_type(values.dtype, np.int64))
    values.cumsum(axis=0, out=totals[1:])
    return totals


def spans(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every index from each start to its stop, and the number of the span that it lies in."""
    sizes = stops - starts
    span = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(span)) + (stops - sizes.cumsum())[span], span


def sort_by_key(keys: Hashes) -> tuple[Ints, Bools]:
    """An order that brings equal hashes together and keeps their sequence, and where each run starts.

    Sorting values is several times faster than a stable argsort, so the index replaces the hash's low bits.
    """
    bits = np.uint64(len(keys).bit_length())
    packed = keys >> bits << bits | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    heads = packed >> bits
    return (packed - (heads << bits)).view(np.int64), changes(heads)


def stable_order(numbers: Ints) -> Ints:
    """The order that sorts numbers that are not negative, and keeps equal ones in their sequence."""
    narrow = numbers.astype(np.uint16) if numbers.max(initial=0) < 2**16 else numbers  # numpy sorts these by radix
    return narrow.argsort(kind="stable")


def classes_of(keys: Hashes) -> tuple[Ints, Ints]:
    """A dense number for each distinct hash, and the first position of each number."""
    order, starts = sort_by_key(keys)
    numbers = np.empty(len(keys), dtype=np.int64)
    numbers[order] = starts.cumsum() - 1
    return numbers, order[starts]


def rank_in_group(group: Ints) -> Ints:
    """For each item, how many earlier items are in its group."""
    order = np.argsort(group, kind="stable")
    rank = np.empty(len(group), dtype=np.int64)
    rank[order] = np.arange(len(group)) - group[order].searchsorted(group[order])
    return rank


def sums(group: Ints, values: Array, size: int) -> Floats:
    """The sum of the values in each of `size` groups."""
    return np.bincount(group, values, size).astype(np.float64, copy=False)


def maxima(group: Ints, values: Array, size: int) -> Array:
    """The largest value in each of `size` groups, and at least zero."""
    largest = np.zeros(size, dtype=values.dtype)
    np.maximum.at(largest, group, values)
    return largest


def ratio(part: Array, whole: Array | float) -> Floats:
    """`part / whole` for amounts that are not negative, and zero where both are zero."""
    return np.asarray(part / np.maximum(whole, 1e-9))


def sum_over_ancestors(values: Array, end: Ints) -> Array:
    """For each node in pre-order, its value plus those of its ancestors. `end` is where each subtree stops."""
    steps = np.zeros(len(values) + 1, dtype=values.dtype)
    steps[:-1] = values
    np.subtract.at(steps, end, values)
    return steps[:-1].cumsum(dtype=values.dtype)


def covered(roots: Bools, end: Ints) -> Bools:
    """Whether each node in pre-order lies in the subtree of one of the roots."""
    return np.asarray(np.maximum.accumulate(end * roots) > np.arange(len(end)))


def below(roots: Bools, end: Ints) -> Bools:
    """Whether each node in pre-order is a descendant of one of the roots."""
    return np.asarray(preceding(np.maximum.accumulate(end * roots), 0) > np.arange(len(end)))


def nearest(marked: Bools, parent: Ints) -> Ints:
    """For each node, the closest marked one among itself and its ancestors. A root stands in where none is."""
    pointer = np.where(marked | (parent < 0), np.arange(len(parent)), parent)
    while ((farther := pointer[pointer]) != pointer).any():
        pointer = farther
    return pointer


def subtree_ends(child_count: Ints) -> Ints:
    """Where each node's subtree stops, given only how many children each node has, in pre-order.

    Count the nodes announced but not yet reached: a subtree stops where that count first falls below its start.
    """
    waiting = totals_before(child_count - 1) + 1
    packed, order = _by_level(waiting)
    ends = np.empty(len(waiting), dtype=np.int64)
    ends[order] = order.take(packed.searchsorted(packed - len(waiting)), mode="clip")
    return ends[:-1]


def depths(end: Ints) -> Ints:
    """How many ancestors each node has: the subtrees begun before it, less those that stopped."""
    return np.asarray(np.arange(len(end)) - np.bincount(end, minlength=len(end) + 1)[:-1].cumsum())


def parents(depth: Ints) -> Ints:
    """Each node's parent, which is the last node before it that is one level up. A root has -1."""
    packed, order = _by_level(depth)
    parent = np.empty(len(depth), dtype=np.int64)
    parent[order] = order[packed.searchsorted(packed - len(depth)) - 1]
    parent[depth == 0] = -1
    return parent


def _by_level(level: Ints) -> tuple[Ints, Ints]:
    """The nodes by level and then by position: a sorted key for each, and the nodes themselves."""
    order = stable_order(level)
    return level[order] * len(level) + order, order


def thinned(values: Sequence[float], about: int) -> list[float]:
    """Evenly spaced points of a curve, with its last."""
    return [*values[: -1 : 1 + len(values) // about], *values[-1:]]
