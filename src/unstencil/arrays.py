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

# As arrays, since numpy converts a scalar anew in every operation.
_ODD = np.array(0x9E3779B97F4A7C15, dtype=np.uint64)
_HALF = np.array(32, dtype=np.uint64)


def objects(items: Sequence[object]) -> Objects:
    """An array of the items themselves, even where they are sequences."""
    return np.fromiter(items, dtype=object, count=len(items))


def ints(items: Iterable[int], size: int = -1) -> Ints:
    return np.fromiter(items, dtype=np.int64, count=size)


def clipped(values: Array, low: float, high: float) -> Array:
    """As `values.clip`, which goes through several layers of Python."""
    return np.asarray(np.minimum(np.maximum(values, low), high))


def bools(items: Iterable[object], size: int = -1) -> Bools:
    return np.fromiter(items, dtype=np.bool_, count=size)


def flags(answers: Iterable[bool]) -> Bools:
    """As `bools`, and quicker, but only for true booleans."""
    return np.frombuffer(bytearray(answers), dtype=np.bool_)


def joined(parts: Sequence[Array], offsets: Sequence[int] = ()) -> Array:
    """End to end, without copying a lone part. Parts that hold positions are moved by their offsets, the first by 0."""
    if len(parts) == 1:
        return parts[0]
    whole = np.concatenate(parts, axis=-1)
    return whole + np.repeat(offsets[: len(parts)], list(map(len, parts))) if offsets else whole


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), dtype=np.uint32)


def has_any(mask: Array) -> bool:
    """As `mask.any()`, which takes four times as long on arrays of a page's size."""
    return bool(np.count_nonzero(mask))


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
    totals = np.zeros((len(values) + 1, *values.shape[1:]), np.float64 if values.dtype.kind == "f" else np.int64)
    totals[1:] = values  # casting while summing takes longer
    return np.add.accumulate(totals)


def run_numbers(starts: Bools) -> Ints:
    """For each item, the number of its run, given which items start one."""
    return np.add.accumulate(starts.astype(np.int64)) - 1


def spans(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every index from each start to its stop, and the number of the span that it lies in."""
    sizes = stops - starts
    span = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(span)) + (stops - np.add.accumulate(sizes))[span], span


def sort_by_key(keys: Hashes) -> tuple[Ints, Bools]:
    """An order that brings equal hashes together and keeps their sequence, and where each run starts.

    Sorting values is several times faster than a stable argsort, so the index replaces the hash's low bits.
    """
    low = np.uint64(2 ** len(keys).bit_length() - 1)
    packed = keys & ~low | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    return (packed & low).view(np.int64), changes(packed | low)


def stable_order(numbers: Ints) -> Ints:
    """The order that sorts numbers that are not negative, and keeps equal ones in their sequence."""
    largest = numbers[numbers.argmax()] if len(numbers) else 0
    narrow = numbers.astype(np.uint8 if largest < 2**8 else np.uint16) if largest < 2**16 else numbers
    return narrow.argsort(kind="stable")  # by radix, a byte at a time


def classes_of(keys: Hashes) -> tuple[Ints, Ints]:
    """A dense number for each distinct hash, and the first position of each number."""
    order, starts = sort_by_key(keys)
    numbers = np.empty(len(keys), dtype=np.int64)
    numbers[order] = run_numbers(starts)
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
    return np.add.accumulate(steps[:-1], dtype=values.dtype)


def covered(roots: Bools, end: Ints) -> Bools:
    """Whether each node in pre-order lies in the subtree of one of the roots."""
    return roots | below(roots, end) if has_any(roots) else roots.copy()


def below(roots: Bools, end: Ints) -> Bools:
    """Whether each node in pre-order is a descendant of one of the roots."""
    if not len(starts := where(roots)):
        return np.zeros(len(end), dtype=np.bool_)
    # The page falls into stretches that are by turns outside and inside. A root within another adds empty ones.
    edges = np.zeros(2 * len(starts) + 2, dtype=np.int64)
    edges[1:-1:2], edges[2::2], edges[-1] = starts + 1, end[starts], len(end)
    edges = np.maximum.accumulate(edges)
    is_inside = np.zeros(len(edges) - 1, dtype=np.bool_)
    is_inside[1::2] = True
    return is_inside.repeat(edges[1:] - edges[:-1])


def nearest(marked: Bools, parent: Ints) -> Ints:
    """For each node, the closest marked one among itself and its ancestors. A root stands in where none is."""
    pointer, stops = parent.copy(), where(marked | (parent < 0))
    pointer[stops] = stops
    while has_any((farther := pointer[pointer]) != pointer):
        pointer = farther[farther]
    return pointer


def subtree_ends(child_count: Ints) -> Ints:
    """Where each node's subtree stops, given only how many children each node has, in pre-order.

    Count the nodes announced but not yet reached. A subtree's last node is the next childless one with the same count.
    """
    order = stable_order(totals_before(child_count - 1)[:-1])
    is_childless = child_count[order] == 0
    ends = np.empty(len(order), dtype=np.int64)
    ends[order] = (order[where(is_childless)] + 1)[totals_before(is_childless)[:-1]]
    return ends


def depths(end: Ints) -> Ints:
    """How many ancestors each node has: the subtrees begun before it, less those that stopped."""
    return np.add.accumulate(1 - np.bincount(end, minlength=len(end) + 1)[:-1]) - 1


def parents(depth: Ints) -> Ints:
    """Each node's parent, or -1 for a root.

    Ordered by depth, siblings stand together. The first of them comes right after their parent in the page.
    """
    order = stable_order(depth)
    is_first = (depth > preceding(depth, -1))[order]
    parent = np.empty(len(depth), dtype=np.int64)
    parent[order] = (order[where(is_first)] - 1)[run_numbers(is_first)]
    return parent


def thinned(values: Sequence[float], about: int) -> list[float]:
    """Evenly spaced points of a curve, with its last."""
    return [*values[: -1 : 1 + len(values) // about], *values[-1:]]
