"""A field is a column in the making. Its cells are values, which remember their nodes, caption and pattern."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from unstencil.columns.excerpt import Excerpt
from unstencil.columns.names import Basis
from unstencil.columns.sorts import sort_of
from unstencil.columns.values import IN_ORDER, Kind, Value, sample_of
from unstencil.language import Type, common_type

HINTING_LEVELS = 3
LITTLE_ELSE = 25  # characters

_ADDRESS_TYPES = {Kind.LINK: Type.URL, Kind.IMAGE: Type.IMAGE}


class Field:
    """It has at least one value, and they are in the order of the rows. What is derived from them never changes."""

    def __init__(self, excerpt: Excerpt, values: list[Value], rows: int, *, is_list: bool = False) -> None:
        self.excerpt, self.values, self.rows, self.is_list = excerpt, values, rows, is_list
        self.first = values[0]
        self.kind, self.caption = self.first.kind, self.first.caption
        self.texts = [value.text for value in values]
        self.sample = sample_of(self.texts)
        self.distinct = len(set(self.texts))
        self.inner: Sequence[Field] = ()  # for nested records, whose rows are this field's values
        self.keys: Sequence[str] = ()  # under which the page's JSON has its values
        self.name, self.meaning, self.basis = "", "", Basis.NONE

    def __repr__(self) -> str:
        return f"<Field {self.name or self.kind.name} of {len(self.cells)}: {self.sample[0][:40]!r}>"

    def with_values(self, values: Iterable[Value], *, is_list: bool | None = None) -> "Field":
        """The same column with other values. Its caption and markup stay those of its usual ones."""
        ordered = sorted(values, key=IN_ORDER)
        field = Field(self.excerpt, ordered, self.rows, is_list=self.is_list if is_list is None else is_list)
        if self.first in ordered:
            field.first, field.kind, field.caption = self.first, self.kind, self.first.caption
        field.keys, field.name, field.meaning, field.basis = self.keys, self.name, self.meaning, self.basis
        return field

    @cached_property
    def cells(self) -> dict[int, Any]:
        """By row: a text, a list of texts, or a list of nested rows."""
        if not self.is_list:
            return {value.row: value.text for value in self.values}
        cells: dict[int, list[Any]] = {}
        for place, value in enumerate(self.values):
            item = {each.name: each.cells.get(place) for each in self.inner} or value.text
            if not self.inner or any(place in each.cells for each in self.inner):
                cells.setdefault(value.row, []).append(item)
        return cells

    @property
    def filled(self) -> float:
        return len(self.cells) / self.rows

    @cached_property
    def type(self) -> Type:
        return Type.RECORDS if self.inner else _ADDRESS_TYPES.get(self.kind) or common_type(self.sample)

    @cached_property
    def sort(self) -> str:
        sorts = list(map(sort_of, self.sample))
        return max(sorts, key=sorts.count)

    @property
    def is_text(self) -> bool:
        return self.kind <= Kind.LABEL

    @cached_property
    def mean_length(self) -> float:
        return sum(map(len, self.texts)) / len(self.texts)

    @cached_property
    def is_fixed(self) -> bool:
        """Whether every row that has it has the same, but for a plural."""
        if self.is_list:
            return self.distinct < len(self.values) and len(set(map(repr, self.cells.values()))) == 1
        return self.distinct <= 2 and len(self.values) > 1 and len({text.rstrip("s") for text in self.texts}) == 1

    @cached_property
    def ancestry(self) -> list[int]:
        """The first value's element, then its ancestors inside the record."""
        parent, found = self.excerpt.tree.parent.data, [self.first.owner]
        while (above := parent[found[-1]]) >= 0:
            found.append(above)
        return found

    @cached_property
    def own_elements(self) -> list[int]:
        """Of `ancestry`, those that hold little else."""
        within, most = self.excerpt.tree.text_within.data, LITTLE_ELSE + len(self.first.text) * self.is_text
        most += sum(map(len, self.cells[self.first.row][1:])) if self.is_list and self.is_text else 0
        return self.ancestry[:1] + [each for each in self.ancestry[1:-1][:HINTING_LEVELS] if within[each] <= most]

    @cached_property
    def hints(self) -> int:
        hints, near = self.excerpt.tree.hints.data, 0
        for element in self.ancestry[: max(len(self.ancestry) - 1, 1)][:HINTING_LEVELS]:
            near |= hints[element]
        return near

    @cached_property
    def heading(self) -> str | int | None:
        """In a table: its column's header, or its number."""
        return self.excerpt.header[self.first.owner]  # type: ignore[no-any-return]

    @property
    def has_header(self) -> bool:
        return isinstance(self.heading, str)

    @property
    def in_heading(self) -> bool:
        return bool(self.excerpt.in_heading[self.first.owner])

    @property
    def struck(self) -> bool:
        return bool(self.excerpt.struck[self.first.node])

    @cached_property
    def links(self) -> list[str | None]:
        """Where a few of its values lead."""
        anchor, address = self.excerpt.anchor.data, self.excerpt.address
        anchors = (anchor[value.owner] for value in sample_of(self.values))
        return [address[each] if each >= 0 else None for each in anchors]

    @cached_property
    def position(self) -> float:
        """How far into its record it stands, from 0 to 1."""
        edges, record = self.excerpt.edges.data, self.excerpt.record.data
        nodes = [value.node for value in sample_of(self.values)]
        shares = ((node - edges[record[node]]) / (edges[record[node] + 1] - edges[record[node]]) for node in nodes)
        return sum(shares) / len(nodes)
