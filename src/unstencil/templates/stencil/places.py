"""The stencil is a tree of places. Each knows how to read its part of a page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, TypeAlias
from zlib import crc32

from unstencil.language import Type
from unstencil.records.align.pairwise import Traits, align_pair
from unstencil.templates.stencil.sheet import Span
from unstencil.templates.stencil.siblings import Cutter, Item, Key, Role, members

LONGEST_ALIGNED = 60  # items; past this, alike items match in their order
TELLING_TEXTS = 4

Values: TypeAlias = dict[str, Any]


@dataclass(eq=False)
class Place:
    instances: list[Span]

    def read(self, span: Span, values: Values, strays: list[str]) -> None:
        """Put the span's fields in `values`, and any text that has no slot in `strays`."""
        raise NotImplementedError

    def forget_instances(self) -> None:
        """Reading needs none of them, and they keep the parsed samples alive."""
        self.instances = []

    def walk(self) -> Iterator["Place"]:
        """In reading order, without entering loops."""
        yield self


@dataclass(eq=False)
class Fixed(Place):
    text: str

    def read(self, span: Span, values: Values, strays: list[str]) -> None:
        if (text := span.text) != self.text:
            known = set(self.text.splitlines())
            strays += [line for line in text.splitlines() if line not in known]


@dataclass(eq=False)
class Slot(Place):
    kind: Literal["text", "prose", "link", "image"] = "text"
    prefix: str = ""  # a caption that shares its text node
    name: str = ""  # none where it is not worth a column
    is_alternative: bool = False  # some pages have its column's value here, and others in an earlier slot

    def value(self, span: Span) -> str | None:
        if self.kind == "image":
            return span.sheet.page.links.image(span.sheet.tree.element[span.start])
        if self.kind == "link":
            return span.sheet.page.links.absolute(span.sheet.attribute(span.start, "href"))
        return span.text.removeprefix(self.prefix).strip() or None

    def read(self, span: Span, values: Values, strays: list[str]) -> None:
        if self.name and (value := self.value(span)) and values.setdefault(self.name, value) != value:
            strays += [span.text] * (self.kind in {"text", "prose"})


@dataclass(eq=False, kw_only=True)
class Loop(Slot):
    body: Place
    separator: str
    columns: list[str] = field(default_factory=list)  # with one, its value is a plain list

    def read(self, span: Span, values: Values, strays: list[str]) -> None:
        if self.name and (rows := self._rows(span, strays)):
            values.setdefault(self.name, []).extend(rows)

    def forget_instances(self) -> None:
        for place in self.body.walk():
            place.forget_instances()
        self.instances = []

    def _rows(self, span: Span, strays: list[str]) -> list[Any]:
        rows = []
        for member in members(span):
            row: Values = {}
            self.body.read(member, row, strays)
            rows += [row] * bool(row)
        if len(self.columns) == 1:
            return [row[self.columns[0]] for row in rows]
        return [{name: row.get(name) for name in self.columns} for row in rows]


@dataclass(eq=False)
class Child:
    key: Key
    traits: Traits
    place: Place
    holders: frozenset[int]  # which of its parent's instances have it


@dataclass(eq=False)
class Branch(Place):
    """An element with something inside that varies, or a run of siblings with no element of its own."""

    is_element: bool
    cutter: Cutter
    children: list[Child]
    twins: set[Key]  # the keys that several children have
    link: Slot | None = None

    def read(self, span: Span, values: Values, strays: list[str]) -> None:
        is_element = self.is_element and span.is_element
        if self.link and is_element:
            self.link.read(span, values, strays)
        items = self.cutter.cut(span.inside if is_element else span)
        partner = match([child.traits for child in self.children], traits_of(items, self.twins))
        for number, item in enumerate(items):
            if number in partner:
                self.children[partner[number]].place.read(item.span, values, strays)
            elif item.key.role != Role.SEPARATOR:
                strays.append(item.span.text)

    def walk(self) -> Iterator[Place]:
        yield self
        yield from [self.link] if self.link else []
        for child in self.children:
            yield from child.place.walk()


def traits_of(items: list[Item], twins: set[Key]) -> list[Traits]:
    """Items in the terms in which records' values are aligned. Only twins need more than their key."""
    paths = [_number(item.key) for item in items]
    return [
        Traits(path, _outline(span), before, Type.TEXT, _words(span))
        if key in twins
        else Traits(path, 0, 0, Type.TEXT, frozenset())
        for (key, span), path, before in zip(items, paths, [0, *paths], strict=False)
    ]


@lru_cache(maxsize=4096)
def _number(key: Key) -> int:
    return crc32(repr(key).encode(errors="replace"))


def _outline(span: Span) -> int:
    return crc32(span.sheet.tag[span.start : min(span.stop, span.start + 4)])


def _words(span: Span) -> frozenset[str]:
    sheet, start, stop = span
    texts = [sheet.tree.text[node][:40] for node in sheet.texts(start, stop, TELLING_TEXTS)]
    return frozenset([*texts, *map(str, sheet.token[start : min(stop, start + 12)])])


def match(known: list[Traits], found: list[Traits]) -> dict[int, int]:
    """For each found item that has a partner, its place among the known ones."""
    paths = [each.path for each in known]
    if paths == [each.path for each in found]:
        return dict(enumerate(range(len(known))))
    places = defaultdict(list)
    for place, path in enumerate(paths):
        places[path].append(place)
    has_twins = len(places) < len(known) or len({each.path for each in found}) < len(found)
    is_aligned = has_twins and max(len(known), len(found)) <= LONGEST_ALIGNED
    partner = {each.second: each.first for each in align_pair(known, found)} if is_aligned else {}
    # Unlike a record's values, a page's rows may change places.
    taken = set(partner.values())
    free = {
        path: iter(each) for path, each in places.items() if not is_aligned or (len(each) == 1 and each[0] not in taken)
    }
    for number, each in enumerate(found):
        if number not in partner and (place := next(free.get(each.path, iter(())), -1)) >= 0:
            partner[number] = place
    return partner
