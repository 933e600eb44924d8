"""Slots as fields, so that the code which finishes a list's columns splits, merges, names and types them too."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from unstencil.arrays import Bools, ints, totals_before
from unstencil.columns.excerpt import Excerpt, lift
from unstencil.columns.field import Field
from unstencil.columns.finishing import Columns, finish
from unstencil.columns.names import Basis, as_name, numbered
from unstencil.columns.sorts import MONEY
from unstencil.columns.splitting import split_values
from unstencil.columns.values import PUNCTUATION, Kind, Value, trimmed
from unstencil.items import find_item
from unstencil.items.stated import Stated
from unstencil.items.vocabulary import caption_means
from unstencil.templates.stencil.opinion import Opinion
from unstencil.templates.stencil.ownership import OwnSlot, own_slots
from unstencil.templates.stencil.places import Filling, Loop, Slot
from unstencil.templates.stencil.siblings import members
from unstencil.templates.stencil.spans import Shown, Span
from unstencil.templates.stencil.variables import called

MOST_UNNAMED = 10
MOST_NUMBERED = 5  # of those, the nearest are kept even where their name is taken
USUAL = 0.5  # of the pages
LONG_TEXT = 200
LARGE = 8  # nodes; a smaller element may be a slot's caption or icon

# A page's own word for these is never better than the vocabulary's.
_SURE = frozenset({"title", "price", "old_price"})
_NUMBERED = re.compile(r"_\d+$")

Spans = Mapping[Slot, Sequence[Span]]


class SlotFields:
    """The fields of some pages, each of which is one record. `spans` has where each slot is on them.

    With `most_members`, they are good only for naming: they have so many of a loop's members, and no more of the
    pages than lies around the slots.
    """

    def __init__(self, pages: Sequence[Shown], spans: Spans, most_members: int | None = None) -> None:
        self.pages, self._spans, self._most_members = pages, spans, most_members
        taken = [self._around_slots(page) if most_members else np.ones(len(page.tree), np.bool_) for page in pages]
        self.excerpt = Excerpt.concatenate(
            [lift(page.page, ints([0]), page.tree.end[:1], only) for page, only in zip(pages, taken, strict=True)]
        )
        # For each node of a page, where it or the next that was taken is in the excerpt.
        self._node = {
            page: (first + totals_before(only)).data
            for page, only, first in zip(pages, taken, self.excerpt.edges.tolist(), strict=False)
        }
        self._row = {page: row for row, page in enumerate(pages)}
        self.slots: list[OwnSlot] = []  # by the `path` of their values

    def _around_slots(self, page: Shown) -> Bools:
        """All but the large elements that no slot has a part in."""
        tree, in_slot = page.tree, np.zeros(len(page.tree), dtype=np.bool_)
        for slot, spans in self._spans.items():
            for span in (each for each in spans if each.shown is page):
                last = members(span)[: self._most_members][-1:] if isinstance(slot, Loop) else []
                in_slot[span.start : (last[0] if last else span).stop] = True
        is_large = tree.end - np.arange(len(tree)) > LARGE
        is_large[0] = False
        return ~tree.under(is_large & (tree.count_within(in_slot) == 0))

    def columns(self, slots: Sequence[OwnSlot], judged: int) -> list[Field]:
        """The named fields that are worth a column. So many pages are also read alone, as a second opinion."""
        fields = self._fields(slots, self._spans, self._row_of, len(self.pages))
        opinion = Opinion(self.excerpt, fields)
        for page in self.pages[:judged] if _may_be_an_item(fields, self.pages[0]) else ():
            opinion.hear(find_item(page.page), self._node[page])
        for field in (each for each in fields if self.slot_of(each.first).is_title):
            field.meaning = "title"
        texts, pictures = ([each for each in fields if each.is_text == wanted] for wanted in (True, False))
        finished = finish(texts, opinion.weigh, widens=False) if texts else Columns([], {})
        # What is rare among a few pages shares a column `other` there. Here each has its place.
        kept = [each for each in finished.kept if each.name != "other" or each.caption]
        title = next((each for each in kept if each.meaning == "title"), None)
        return self._renamed(kept, title) + _pictures(pictures, title)

    def whole(self, own: OwnSlot, slot: Slot) -> Field | None:
        """One of its slots as a field, with no splitting and no name."""
        spans, rows = list(self._spans.get(slot, ())), len(self.pages)
        if isinstance(slot, Loop):
            return next(iter(self._of_loop(own, slot, spans, self._row_of, rows)), None)
        values = self._values(own, slot, spans, self._row_of)
        return Field(self.excerpt, values, rows) if values else None

    def _row_of(self, span: Span) -> int:
        return self._row[span.shown]

    def slot_of(self, value: Value) -> OwnSlot:
        return self.slots[value.path]

    def _fields(self, slots: Iterable[OwnSlot], spans: Spans, row_of: Callable[[Span], int], rows: int) -> list[Field]:
        fields = []
        for own in slots:
            found = [span for span in spans.get(own.slot, ()) if span.shown in self._row]
            if isinstance(own.slot, Loop):
                fields += self._of_loop(own, own.slot, found, row_of, rows)
                continue
            by_row = {
                value.row: value
                for slot in own.slots[::-1]
                for value in self._values(own, slot, spans.get(slot, ()), row_of)
            }
            if values := sorted(by_row.values(), key=lambda value: value.row):
                is_whole = own.is_title or own.caption
                fields += (Field(self.excerpt, each, rows) for each in ([values] if is_whole else self._split(values)))
        return fields

    def _values(self, own: OwnSlot, slot: Slot, spans: Iterable[Span], row_of: Callable[[Span], int]) -> list[Value]:
        self.slots.append(own if slot is own.slot else replace(own, slot=slot))
        values, text = [], self.excerpt.shown
        for span in (each for each in spans if each.shown in self._row):
            node, end = (self._node[span.shown][each] for each in span[1:])
            owner = node if span.is_element else int(self.excerpt.tree.parent[node])
            value = Value(row_of(span), Kind.TEXT, text.between(node, end), int(text.offset[node]), node, end, owner, 0)
            if slot.is_address:
                value.kind, value.text = Kind.IMAGE, self.excerpt.address[node] or ""
            else:
                value.cut_to(len(slot.prefix) * value.text.startswith(slot.prefix), len(value.text))
                value.cut_to(*trimmed(value.text))
            value.path, value.caption, value.beside = len(self.slots) - 1, own.caption, own.beside or own.heading
            values += [value] * (value.text not in PUNCTUATION)
        return sorted(values, key=lambda value: value.node)

    def _split(self, values: list[Value]) -> list[list[Value]]:
        """Only a text with as many parts on every page is split, since a part is then known by its place."""
        parts = defaultdict(list)
        for part in split_values(self.excerpt, list(map(copy, values))):
            parts[part.node].append(part)
        if len({len(each) for each in parts.values()}) != 1 or len(values) < 2:
            return [values]
        return (
            [list(each) for each in zip(*parts.values(), strict=True)] if len(parts[values[0].node]) > 1 else [values]
        )

    def _of_loop(
        self, own: OwnSlot, loop: Loop, spans: list[Span], row_of: Callable[[Span], int], rows: int
    ) -> list[Field]:
        """One text a member makes a list, and several make nested records."""
        listed = [member for span in spans for member in members(span)[: self._most_members]]
        filling, slots = Filling(for_skeleton=False), own_slots(loop.body, in_loop=True)
        for member in listed:
            loop.body.read(member, filling.of_member())
        slots = [each for each in slots if each.slot in filling.spans and not isinstance(each.slot, Loop)]
        texts = [each for each in slots if not each.slot.is_address]
        if len(texts) < 2:
            only = next(iter(texts or slots), None)
            plain = only and OwnSlot(only.slot, own.caption, own.beside, own.heading, within=loop)
            values = self._values(plain, plain.slot, filling.spans[plain.slot], row_of) if plain else []
            return [Field(self.excerpt, values, rows, is_list=True)] if values else []
        if not (wholes := self._values(own, loop, listed, row_of)):
            return []
        nested = Field(self.excerpt, wholes, rows, is_list=True)
        starts = [value.node for value in nested.values]

        def member_of(span: Span) -> int:
            return max(bisect_right(starts, self._node[span.shown][span.start]) - 1, 0)

        nested.inner = self._fields(slots, filling.spans, member_of, len(starts))
        return [nested] if nested.inner else []

    def _renamed(self, fields: list[Field], title: Field | None) -> list[Field]:
        """A field that nothing else names takes its heading, or the site's own name for its element."""
        unnamed = [each for each in fields if each.basis == Basis.NONE and not each.caption]
        headed = {each for each in fields if as_name(self.slot_of(each.first).heading)}
        wanted = (each for each in unnamed if each not in headed and each.filled >= USUAL)
        nearest = sorted(wanted, key=lambda each: (each.mean_length < LONG_TEXT, _distance(each, title)))
        left_out = set(unnamed) - headed - set(nearest[:MOST_UNNAMED])
        for field in fields:
            own = self.slot_of(field.first)
            if field in headed and not own.caption and (field.basis != Basis.EMBEDDED or field in unnamed):
                is_same = field.meaning in _SURE | caption_means(own.heading)
                field.name = field.meaning if is_same else as_name(own.heading)
            elif field.inner and own.caption:
                field.name = as_name(own.caption)
            elif field in unnamed:
                field.name = _plain_name(field, (own.within or own.slot).instances[0])
        # Of two with one name, the second is only kept if a caption, a heading or its place vouches for it.
        taken, kept = set[str](), []
        vouched = headed.union(sorted(nearest, key=lambda each: _distance(each, title))[:MOST_NUMBERED])
        for field in sorted(fields, key=lambda each: each in unnamed):
            stem = _NUMBERED.sub("", field.name) if field in unnamed else field.name
            if field not in left_out and (stem not in taken or field.caption or field in vouched):
                kept.append(field)
                taken.add(stem)
                field.name = stem
        for field, name in zip(kept, numbered(field.name for field in kept), strict=True):
            field.name = name
        return kept


def _may_be_an_item(fields: list[Field], page: Shown) -> bool:
    """Reading a page alone takes as long as merging all, so an article is spared it."""
    return any(each.sort == MONEY for each in fields if each.is_text) or bool(Stated(page.page).kinds)


def _plain_name(field: Field, span: Span) -> str:
    if all(text.startswith(("http://", "https://", "www.")) for text in field.sample):
        return "website"
    is_long = field.mean_length > LONG_TEXT and not field.is_list
    if field.is_list:  # the element around the members says what they are
        span = Span(span.shown, parent := span.shown.parent[span.start], span.shown.end[parent])
    return called(span) or ("text" if is_long else field.name)


def _distance(field: Field, title: Field | None) -> float:
    """What stands before the title is less likely to be about it."""
    offset = field.position - (title.position if title else 0)
    return max(offset, -3 * offset)


def _pictures(pictures: list[Field], title: Field | None) -> list[Field]:
    """The item's picture is the one nearest to its title that differs from page to page."""
    varied = [each for each in pictures if each.distinct > USUAL * each.rows]
    varied.sort(key=lambda each: abs(each.position - (title.position if title else 0)))
    kept = []
    for name, is_list in (("image", False), ("images", True)):
        if field := next((each for each in varied if each.is_list == is_list), None):
            field.name, field.meaning, field.basis = name, name, Basis.MODEL
            kept.append(field)
    return kept
