"""A field is a column in the making: its cells, and what the markup says about them."""

from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.language import Type, common_type
from unstencil.page import Tree, tags
from unstencil.records.align.excerpt import Excerpt
from unstencil.records.align.routes import Routes
from unstencil.records.align.strands import Strand
from unstencil.records.align.values import Kind, Values

SAMPLED_CELLS = 5
HINTING_LEVELS = 3

_KINDS = list(Kind)
_LINK, _HEADINGS = tags.CODE["a"], frozenset(where(tags.HEADING).tolist())
_ADDRESS_TYPES = {Kind.LINK: Type.URL, Kind.IMAGE: Type.IMAGE}


@dataclass(slots=True)
class Field:
    cells: dict[int, Any]  # by record: a text, a list of texts, or a list of nested rows
    owners: Ints  # the elements that hold its values
    kind: Kind
    type: Type
    sample: list[str]
    distinct: int
    position: float  # how many values come before it in a record, on average
    node: int  # where its first value starts
    ancestry: list[int]  # the first value's element, then the ancestors inside the record
    routes: list[int]  # of each of those
    hints: int  # of the nearest of those
    caption: str
    heading: str | int | None
    anchor: int  # the route of the `<a>` around it, or -1
    link: int  # the same number for a link and for the texts under it, or -1
    in_heading: bool
    struck: bool
    unit: int  # for a list: the route of the element that repeats; else -1
    name: str = ""
    neighbours: list[str] = field(default_factory=list)  # fixed words beside it: "by", "comments"

    @property
    def is_text(self) -> bool:
        return self.kind <= Kind.HIDDEN

    @property
    def is_list(self) -> bool:
        return self.unit >= 0

    @property
    def mean_length(self) -> float:
        return sum(map(len, self.sample)) / len(self.sample)

    @property
    def has_header(self) -> bool:
        return isinstance(self.heading, str)


def sample_of(texts: list[str]) -> list[str]:
    return texts[:: max(1, len(texts) // SAMPLED_CELLS)][:SAMPLED_CELLS]


def make_fields(excerpt: Excerpt, routes: Routes, values: Values, strands: list[Strand]) -> list[Field]:
    """In the order in which a reader meets them."""
    members = np.concatenate([strand.members for strand in strands])
    sizes = arrays.ints(len(strand.members) for strand in strands)
    edges = arrays.totals_before(sizes)
    place_in_record = np.arange(len(values)) - values.record.searchsorted(values.record)
    positions = (np.add.reduceat(place_in_record[members], edges[:-1]) / sizes).tolist()
    texts, records, owners = values.text[members].tolist(), values.record[members].tolist(), values.owner[members]
    is_link = values.kind[members] == Kind.LINK
    strand_of_link = np.full(len(excerpt.tree), -1)
    strand_of_link[owners[is_link]] = np.arange(len(strands)).repeat(sizes)[is_link]

    fields, surroundings = [], cache(partial(_Surroundings.of, excerpt.tree, routes))
    for strand, (low, high), position in zip(strands, pairwise(edges.tolist()), positions, strict=True):
        first, own = strand.members[0], texts[low:high]
        kind, sample = _KINDS[values.kind[first]], sample_of(own)
        around = surroundings(int(owners[low]))
        fields.append(
            Field(
                cells=_cells(records[low:high], own, is_list=strand.unit >= 0),
                owners=owners[low:high],
                kind=kind,
                type=_ADDRESS_TYPES.get(kind) or common_type(sample),
                sample=sample,
                distinct=len(set(own)),
                position=position,
                node=int(values.node[first]),
                ancestry=around.ancestry,
                routes=around.routes,
                hints=around.hints,
                caption=values.caption[first],
                heading=excerpt.heading[routes.cell[owners[low]]],
                anchor=-1 if around.anchor < 0 else int(routes.of[around.anchor]),
                link=-1 if around.anchor < 0 else int(strand_of_link[around.anchor]),
                in_heading=around.in_heading,
                struck=bool(values.struck[first]),
                unit=strand.unit,
            )
        )
    return sorted(fields, key=lambda each: (each.position, each.node))


def _cells(records: list[int], texts: list[str], *, is_list: bool) -> dict[int, Any]:
    if not is_list:
        return dict(zip(records, texts, strict=True))
    cells: dict[int, list[str]] = {}
    for record, text in zip(records, texts, strict=True):
        cells.setdefault(record, []).append(text)
    return cells


class _Surroundings(NamedTuple):
    ancestry: list[int]
    routes: list[int]
    hints: int
    anchor: int
    in_heading: bool

    @classmethod
    def of(cls, tree: Tree, routes: Routes, element: int) -> "_Surroundings":
        parent, hints, tag, route = tree.parent.data, tree.hints.data, tree.tag.data, routes.of.data
        ancestry: list[int] = []
        anchor, in_heading, near = -1, False, 0
        while element >= 0:
            if len(ancestry) < HINTING_LEVELS and (parent[element] >= 0 or not ancestry):
                near |= hints[element]
            ancestry.append(element)
            anchor = element if tag[element] == _LINK else anchor
            in_heading |= tag[element] in _HEADINGS
            element = parent[element]
        return cls(ancestry, [route[each] for each in ancestry], near, anchor, in_heading)
