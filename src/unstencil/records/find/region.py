"""What finding gives: the places of one list's records in a page's tree."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from unstencil import arrays
from unstencil.arrays import Ints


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
