"""A template's columns: which slots each is read from, and how its value is cut from theirs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from unstencil.columns.field import Field
from unstencil.columns.meaning.evidence import rough_amount
from unstencil.columns.names import Basis, as_name
from unstencil.columns.splitting import LINE, pieces
from unstencil.columns.table import Cell, Row
from unstencil.columns.values import Value, trimmed
from unstencil.language import Type, common_type
from unstencil.templates.stencil.fields import SlotFields
from unstencil.templates.stencil.markup import as_plain
from unstencil.templates.stencil.ownership import OwnSlot
from unstencil.templates.stencil.places import Loop, Place, Slot, Values
from unstencil.templates.stencil.spans import Shown
from unstencil.templates.stencil.variables import Names

NAMED_FROM = 3  # pages, and then more for as long as they have further slots
MOST_NAMED_FROM = 5
JUDGED_ALONE = 1
MOST_MEMBERS = 8  # of a loop on one page

_AFTER_COLON = r"^[:\s]*(.+)"


@dataclass(frozen=True)
class SlotCut:
    """A slot, and the part of its text that a column takes."""

    slot: Slot
    split: tuple[str, ...] = ()
    place: int = 0  # among the parts
    lead_in: str = ""
    pattern: str = ""

    @property
    def is_whole(self) -> bool:
        return not (self.split or self.lead_in or self.pattern)

    def read(self, values: Values) -> Any:
        value = values.get(self.slot.name)
        if not isinstance(value, str) or self.slot.is_address:
            return value
        spans = list(pieces(value, self.split)) if self.split else [trimmed(value)]
        text = value[slice(*spans[self.place])] if self.place < len(spans) else ""
        if self.pattern:
            return found[1] if (found := re.search(self.pattern, text)) else text
        return (text.removeprefix(self.lead_in).lstrip(" :") if self.lead_in else text) or None


@dataclass(frozen=True)
class SlotColumn:
    """One column of a template's table."""

    name: str
    type: Type
    sources: tuple[SlotCut, ...]  # the first that a page has gives the value
    meaning: str = ""
    basis: Basis = Basis.NONE

    def cell(self, value: Any) -> Cell:
        """From a value that was read for the skeleton, whose nested records have more than their columns."""
        loop, cell = self.sources[0].slot, as_plain(value)
        if cell and isinstance(loop, Loop) and isinstance(cell[0], dict):
            return [row for each in cell if any((row := {name: each.get(name) for name in loop.columns}).values())]
        return cast(Cell, cell)


def read_row(columns: Sequence[SlotColumn], values: Values) -> Row:
    row = {each.name: next(filter(None, (source.read(values) for source in each.sources)), None) for each in columns}
    if not _is_higher(row.get("old_price"), row.get("price")):
        row["old_price"] = None
    return row


def learn_columns(root: Place, slots: Sequence[OwnSlot], names: Names) -> list[SlotColumn]:
    """Also gives its column's name to each slot that is just that column."""
    pages = _covering([span.shown for span in root.instances], slots)
    made = SlotFields(pages, {slot: slot.instances for each in slots for slot in each.slots}, MOST_MEMBERS)
    columns = [_column(made, field, names.new(field.name)) for field in made.columns(slots, JUDGED_ALONE)]
    columns = _with_captioned(columns, slots, names)
    uses = Counter(source.slot for column in columns for source in column.sources)
    for column in columns:
        if all(each.is_whole and uses[each.slot] == 1 for each in column.sources) and _are_apart(column.sources):
            for source in column.sources:
                source.slot.name = column.name
    return columns


def fields_of(columns: Sequence[SlotColumn], slots: Sequence[OwnSlot], made: SlotFields) -> list[Field]:
    """The columns on other pages, as fields whose values remember their nodes, so that rules can be written."""
    owners = {slot: own for own in slots for slot in own.slots}
    fields: dict[str, Field] = {}
    for column in columns:
        found = [(each, field) for each in column.sources if (field := made.whole(owners[each.slot], each.slot))]
        if not found:
            continue
        field = found[0][1]
        if field.inner:
            for each in field.inner:
                each.name = made.slot_of(each.first).slot.name
            field.inner = list({each.name: each for each in field.inner if each.name}.values())
        elif not field.is_list:
            cut = (_cut(value, source) for source, each in reversed(found) for value in each.values)
            values = list({value.row: value for value in cut if value}.values())
            if column.name == "old_price" and (price := fields.get("price")):
                values = [each for each in values if _is_higher(each.text, price.cells.get(each.row))]
            if not values:
                continue
            field = field.with_values(values)
        field.name, field.meaning, field.basis = column.name, column.meaning, column.basis
        fields[column.name] = field
    return list(fields.values())


def _cut(value: Value, source: SlotCut) -> Value | None:
    if source.is_whole:
        # Bare text has no element to select, so its rule must cut it out of its line.
        if value.caption and value.owner < value.node and LINE not in value.text:
            value.split, value.pattern = (LINE,), _AFTER_COLON if source.slot.prefix == ":" else ""
        return value
    if not (text := source.read({source.slot.name: value.text})):
        return None
    start = value.text.find(text)
    part = value.part(start, start + len(text), source.split)
    part.caption, part.pattern = source.lead_in or value.caption, source.pattern
    return part


def _is_higher(old_price: object, price: object) -> bool:
    """The place of the old price holds the only one on a page with no sale."""
    if isinstance(price, str) and isinstance(old_price, str):
        return rough_amount(old_price) > rough_amount(price)
    return True


def _covering(pages: list[Shown], slots: Sequence[OwnSlot]) -> list[Shown]:
    """A few pages that between them have most of the slots. A captioned one needs none of them to be named."""
    having = {page: set[OwnSlot]() for page in pages}
    for own in (each for each in slots if not each.caption and len(each.slot.instances) > 1):
        for span in own.slot.instances:
            having[span.shown].add(own)
    chosen, covered = list[Shown](), set[OwnSlot]()
    while having and len(chosen) < MOST_NAMED_FROM:
        best = max(having, key=lambda page: len(having[page] - covered))
        if len(chosen) >= NAMED_FROM and having[best] <= covered:
            break
        chosen.append(best)
        covered |= having.pop(best)
    return chosen


def _column(made: SlotFields, field: Field, name: str) -> SlotColumn:
    own = made.slot_of(field.first)
    if field.is_list and isinstance(loop := own.within or own.slot, Loop):
        inner = Names()
        for each in field.inner or [field]:
            variable = inner.new(each.name if field.inner else "text")
            for value in each.values:
                slot = made.slot_of(value).slot
                slot.name = slot.name or variable
        loop.columns = list(
            dict.fromkeys(place.name for place in loop.body.walk() if isinstance(place, Slot) and place.name)
        )
        return SlotColumn(name, field.type, (SlotCut(loop),), field.meaning, field.basis)
    # A slot that gives the value whenever it is there comes before one that only does so on some pages.
    used = Counter(_source(made, value) for value in field.values)
    offered = {source: max(sum(span.shown in made.pages for span in source.slot.instances), 1) for source in used}
    sources = sorted(used, key=lambda source: -used[source] / offered[source])
    return SlotColumn(name, field.type, tuple(sources), field.meaning, field.basis)


def _source(made: SlotFields, value: Value) -> SlotCut:
    own, text = made.slot_of(value), made.excerpt.shown
    if own.within:
        return SlotCut(own.within)
    lead_in = value.caption if value.caption != own.caption else ""
    whole, start = text.between(value.node, value.end), text.offset[value.node]
    place = sum(start + stop <= value.start for _, stop in pieces(whole, value.split)) if value.split else 0
    return SlotCut(own.slot, value.split, place, lead_in, value.pattern)


def _with_captioned(columns: list[SlotColumn], slots: Sequence[OwnSlot], names: Names) -> list[SlotColumn]:
    """A captioned fact is a column also where the pages that were looked at lack it, or agree on it."""
    known = {source.slot: place for place, column in enumerate(columns) for source in column.sources}
    for own in slots:
        if (place := next((known[slot] for slot in own.slots if slot in known), None)) is not None:
            first = columns[place].sources[0]
            more = (replace(first, slot=slot) for slot in own.slots if slot not in known)
            columns[place] = replace(columns[place], sources=(*columns[place].sources, *more))
        elif (name := as_name(own.caption)) and name not in names and not isinstance(own.slot, Loop):
            texts = list(filter(None, map(own.slot.value, own.slot.instances[:NAMED_FROM])))
            sources = tuple(map(SlotCut, own.slots))
            columns += [SlotColumn(names.new(name), common_type(texts), sources, basis=Basis.CAPTION)] if texts else []
    return sorted(columns, key=lambda column: (column.type == Type.IMAGE, column.basis == Basis.NONE))


def _are_apart(sources: Sequence[SlotCut]) -> bool:
    """Whether no page has two of them."""
    pages = [span.shown for source in sources for span in source.slot.instances]
    return len(set(pages)) == len(pages)
