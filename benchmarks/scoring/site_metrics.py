"""Compare learned templates, and the fields read through them, with a heap's labels."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from math import comb

from scoring.cells import f1, flat, right_cells


def adjusted_rand(gold: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """Agreement of two groupings of the same pages: 1 is identical, 0 is chance."""

    def pairs(labels: Sequence[Hashable]) -> int:
        return sum(comb(size, 2) for size in Counter(labels).values())

    both, in_gold, in_found = pairs(list(zip(gold, found, strict=True))), pairs(gold), pairs(found)
    chance = in_gold * in_found / comb(len(gold), 2)
    best = (in_gold + in_found) / 2
    return (both - chance) / (best - chance) if best != chance else 1.0


def field_f1(accepted: Sequence[Sequence[str]], rows: Sequence[Mapping[str, object]]) -> float:
    """Page-level F1 of one labelled field, read from the column that fits it best.

    A list cell is judged by its first value, or as a whole, whichever fits the column better.
    """
    labelled = sum(any(map(flat, values)) for values in accepted)
    best = 0.0
    for column in dict.fromkeys(name for row in rows for name in row):
        whole = [row.get(column) for row in rows]
        first = [cell[0] if isinstance(cell, list) and cell else cell for cell in whole]
        filled = sum(bool(flat(cell)) for cell in whole)
        for cells in (whole,) if first == whole else (whole, first):
            best = max(best, f1(len(right_cells(accepted, cells)), filled, labelled))
    return best
