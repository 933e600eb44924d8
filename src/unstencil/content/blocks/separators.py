"""The horizontal and vertical bands that cross no block, each weighed by how strongly it sets its two sides apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from typing import Literal, TypeAlias

from unstencil.content.blocks.layout import Box, Look

Axis: TypeAlias = Literal[0, 1]  # along which the blocks follow one another: across, or down

OVERLAP = 2  # pixels of rounding that do not count as crossing
RULE = 2.0
BACKGROUND = 2.0
LARGER_FONT = 2.0  # a heading starts something new
SMALLER_FONT = -1.0  # and belongs with what follows it
COLUMNS = 1.0  # the eye reads down a column before it crosses to the next
SAME_KIND = -0.5


@dataclass(frozen=True)
class Part:
    """A block in the pool: an element that was not divided, or a leaf."""

    node: int
    box: Box
    look: Look
    kind: int  # its tag and class
    rules_before: int  # how many `<hr>` come before it
    rules_through: int  # and before its end


def cut(parts: Sequence[Part], axis: Axis) -> tuple[list[list[Part]], list[float]]:
    """The bands of parts between the separators, in reading order, and the weight of each separator."""
    bands: list[list[Part]] = []
    weights, last = [], parts[0]
    for part in sorted(parts, key=lambda each: (each.box[axis], each.node)):
        gap = part.box[axis] - last.box[axis + 2]
        if not bands:
            bands.append([part])
        elif gap >= -OVERLAP:
            weights.append(_weight(last, part, max(gap, 0), axis))
            bands.append([part])
        else:
            bands[-1].append(part)
            if part.box[axis + 2] <= last.box[axis + 2]:
                continue
        last = part
    return bands, weights


def _weight(before: Part, after: Part, gap: float, axis: Axis) -> float:
    one, other = before.look, after.look
    weight = min(log2(1 + gap / 4), 4) + BACKGROUND * (one.background != other.background)
    weight += RULE * (after.rules_before > before.rules_through or one.is_ruled or other.is_ruled)
    if axis == 0:
        return weight + COLUMNS
    first, second = (one.font_size, one.is_bold), (other.font_size, other.is_bold)
    if first == second:
        return max(weight + SAME_KIND * (before.kind == after.kind), 0)
    return max(weight + (LARGER_FONT if second > first else SMALLER_FONT), 0)
