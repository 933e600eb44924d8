"""What finding gives: the places of one list's records in a page's tree."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Array, Bools, Ints


@dataclass(frozen=True)
class Ranges:
    """Stretches of a page. Range `i` is the nodes from `start[i]` up to `stop[i]`."""

    start: Ints
    stop: Ints

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: Array) -> "Ranges":
        return Ranges(self.start[which], self.stop[which])

    def __add__(self, other: "Ranges") -> "Ranges":
        return Ranges(np.concatenate([self.start, other.start]), np.concatenate([self.stop, other.stop]))

    def overlap(self, start: Ints, stop: Ints) -> Bools:
        """Whether each of some other stretches shares a node with these, which must be in page order."""
        return np.asarray(self.stop.searchsorted(start, side="right") < self.start.searchsorted(stop))


class Skipped(NamedTuple):
    """The nodes from `start` up to `stop`, which stand among a list's records and are no record."""

    start: int
    stop: int
    why: Literal["header", "advert", "total", "interface", "other"]


def _no_nodes() -> Ints:
    return arrays.ints([])


@dataclass(frozen=True)
class Region:
    """A list of records. Record `i` is the nodes from `start[i]` up to `stop[i]` in its page's tree."""

    start: Ints
    stop: Ints
    reason: str
    # The heading that each record stands under, or -1. Empty unless the list is spread over sections.
    section: Ints = field(default_factory=_no_nodes)
    skipped: tuple[Skipped, ...] = ()

    def __len__(self) -> int:
        return len(self.start)

    @classmethod
    def none(cls, reason: str) -> "Region":
        return cls(_no_nodes(), _no_nodes(), reason)
