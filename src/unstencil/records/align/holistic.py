"""Align all records at once: a column is a connected component of the pairwise matches."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from unstencil.records.align.pairwise import Traits, align_pair

MOST_PIVOTS = 4

Shape: TypeAlias = tuple[Traits, ...]
Component: TypeAlias = dict[int, int]  # a record -> the place of its value


def align_records(records: Sequence[Shape]) -> list[list[int]]:
    """The column of each value of each record.

    Aligning all pairs is quadratic. Records of one shape align alike, and each shape needs only the fullest few.
    """
    counts = Counter(records)
    shapes = sorted(counts, key=lambda shape: (-len(shape), -counts[shape]))
    pairs = (
        (pivot, other) for pivot in range(min(MOST_PIVOTS, len(shapes))) for other in range(pivot + 1, len(shapes))
    )
    columns = dict(zip(shapes, connect(shapes, pairs), strict=True))
    return [columns[shape] for shape in records]


def connect(records: Sequence[Shape], pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Join matched values, heaviest match first, but never into a breach or a crossing.

    Passing over a match that would put two values of one record together cuts the lightest edge of that breach path.
    """
    edges = [(*match, one, other) for one, other in pairs for match in align_pair(records[one], records[other])]
    edges.sort(key=lambda edge: -edge[0])
    column = _numbered(records)
    components: dict[int, Component] = {
        label: {number: place} for number, labels in enumerate(column) for place, label in enumerate(labels)
    }
    for _, place, other_place, one, other in edges:
        kept, joined = sorted((column[one][place], column[other][other_place]), key=lambda c: -len(components[c]))
        if kept == joined or not components[kept].keys().isdisjoint(components[joined]):
            continue
        if not _would_cross(components[joined], components[kept], column, components):
            for number, moved in components[joined].items():
                column[number][moved] = kept
            components[kept] |= components.pop(joined)
    return column


def _numbered(records: Sequence[Shape]) -> list[list[int]]:
    widest = max(map(len, records), default=0)
    return [list(range(number * widest, number * widest + len(record))) for number, record in enumerate(records)]


def _would_cross(small: Component, large: Component, column: list[list[int]], components: dict[int, Component]) -> bool:
    """Whether some third column comes before one of the two and after the other."""
    sides = {
        label: at < place for number, place in small.items() for at, label in enumerate(column[number]) if at != place
    }
    for label, is_before in sides.items():
        third = components[label]
        # No two columns cross yet, so any record that they share tells their order.
        shared = next((number for number in min(third, large, key=len) if number in third and number in large), None)
        if shared is not None and (third[shared] < large[shared]) != is_before:
            return True
    return False
