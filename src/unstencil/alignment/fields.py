"""A field is a column in the making: its cells, and what the markup says about them."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from unstencil import arrays
from unstencil.alignment.excerpt import Excerpt
from unstencil.alignment.routes import Routes
from unstencil.alignment.strands import Strand
from unstencil.alignment.values import Kind, Values
from unstencil.arrays import Ints, where
from unstencil.page import tags
from unstencil.values import Type, common_type

SAMPLED_CELLS = 5
NAMING_LEVELS = 4

_KINDS = list(Kind)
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
    record: int
    ancestry: list[int]  # the first value's element, then the ancestors inside the record
    hints: int  # of the nearest of those
    caption: str
    heading: str | int | None
    link: int  # the route of the link around it, or -1
    in_heading: bool
    struck: bool
    unit: int  # for a list: the route of the element that repeats; else -1
    name: str = ""
    neighbours: list[str] = field(default_factory=list)  # fixed words beside it: "by", "comments"

    @property
    def is_text(self) -> bool:
        return self.kind <= Kind.HIDDEN

    @property
    def mean_length(self) -> float:
        return sum(map(len, self.sample)) / len(self.sample)


def sample_of(texts: list[str]) -> list[str]:
    return texts[:: max(1, len(texts) // SAMPLED_CELLS)][:SAMPLED_CELLS]


def make_fields(excerpt: Excerpt, routes: Routes, values: Values, strands: list[Strand]) -> list[Field]:
    """In the order in which a reader meets them."""
    tree = excerpt.tree
    members = np.concatenate([strand.members for strand in strands])
    sizes = arrays.ints(len(strand.members) for strand in strands)
    edges = arrays.totals_before(sizes)
    first = members[edges[:-1]]
    node, owner = values.node[first], values.owner[first]
    place_in_record = (np.arange(len(values)) - values.record.searchsorted(values.record))[members]
    positions = (np.add.reduceat(place_in_record, edges[:-1]) / sizes).tolist()
    all_texts, all_records, all_owners = (
        values.text[members].tolist(),
        values.record[members].tolist(),
        values.owner[members],
    )
    parent, hints, tag = tree.parent.tolist(), tree.hints.tolist(), tree.tag.tolist()
    link_tag, heading_tags = tags.CODE["a"], set(where(tags.HEADING).tolist())

    fields = []
    described = zip(
        strands, edges.tolist(), edges[1:].tolist(), positions, node.tolist(), owner.tolist(),
        values.kind[first].tolist(), values.caption[first].tolist(), excerpt.heading[routes.cell[owner]].tolist(),
        values.struck[first].tolist(), strict=False,
    )  # fmt: skip
    for strand, low, high, position, start, element, kind_number, caption, heading, struck in described:
        texts, records, kind = all_texts[low:high], all_records[low:high], _KINDS[kind_number]
        cells: dict[int, Any] = dict(zip(records, texts, strict=True)) if strand.unit < 0 else {}
        if strand.unit >= 0:
            for record, text in zip(records, texts, strict=True):
                cells.setdefault(record, []).append(text)
        ancestry, link, in_heading, near = [], -1, False, 0
        while element >= 0:
            if len(ancestry) < NAMING_LEVELS - 1 and (parent[element] >= 0 or not ancestry):
                near |= hints[element]
            ancestry.append(element)
            link = int(routes.of[element]) if tag[element] == link_tag else link
            in_heading |= tag[element] in heading_tags
            element = parent[element]
        sample = sample_of(texts)
        value_type = _ADDRESS_TYPES.get(kind) or common_type(sample)
        fields.append(
            Field(
                cells, all_owners[low:high], kind, value_type, sample, len(set(texts)), position, start, records[0],
                ancestry, near, caption, heading, link, in_heading, struck, strand.unit,
            )
        )  # fmt: skip
    return sorted(fields, key=lambda each: (each.position, each.node))
