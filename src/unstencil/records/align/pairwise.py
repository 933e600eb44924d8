"""Align two records' values: the same path, one partner each, no crossing."""

from collections.abc import Sequence
from typing import NamedTuple

from unstencil.language import Type, similarity

SAME_PATH = 0.1  # or unrelated titles would never match
SAME_STYLE = 1.2  # any two prices are alike, so classes must keep the old one from the new
SAME_PLACE = 0.6


class Traits(NamedTuple):
    """All that alignment knows of a value. Records whose values have equal traits align alike."""

    path: int
    style: int
    after: int | str  # the caption or the path of the value before it
    type: Type
    words: frozenset[str]  # those that recur on its path


class Match(NamedTuple):
    weight: float
    first: int
    second: int


def likeness(first: Traits, second: Traits) -> float:
    if first.path != second.path:
        return 0.0
    by_value = similarity(first.type, first.words, second.type, second.words)
    return (
        SAME_PATH + SAME_STYLE * (first.style == second.style) + SAME_PLACE * (first.after == second.after) + by_value
    )


def align_pair(first: Sequence[Traits], second: Sequence[Traits]) -> list[Match]:
    """The matches with the largest total likeness. Where several tie, the earliest values match."""
    weights = [[likeness(one, other) for other in second] for one in first]
    best = [[0.0] * (len(second) + 1) for _ in range(len(first) + 1)]  # of the two records' tails
    for i in reversed(range(len(first))):
        row, below = best[i], best[i + 1]
        for j in reversed(range(len(second))):
            row[j] = max(below[j + 1] + weights[i][j], below[j], row[j + 1])

    matches, i, j = [], 0, 0
    while i < len(first) and j < len(second):
        if weights[i][j] and best[i + 1][j + 1] + weights[i][j] >= best[i][j] - 1e-9:
            matches.append(Match(weights[i][j], i, j))
            i, j = i + 1, j + 1
        elif best[i + 1][j] >= best[i][j + 1]:
            i += 1
        else:
            j += 1
    return matches
