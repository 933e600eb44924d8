"""The stencil is a tree of places. Each knows how to read its part of a page."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeAlias
from zlib import crc32

from unstencil.language import Type
from unstencil.page import tags
from unstencil.records.align.pairwise import Traits, align_pair
from unstencil.templates.stencil import markup
from unstencil.templates.stencil.markup import Rich
from unstencil.templates.stencil.siblings import Cutter, Entry, Key, Sort, members, separator_between
from unstencil.templates.stencil.spans import Span

LONGEST_ALIGNED = 60  # items; past this, alike items match in their order
TELLING_TEXTS = 4
TELLING_CHARACTERS = 40  # of each of those
TELLING_TAGS = 4
TELLING_CLASSES = 12

SEPARATOR = "separator"
SHARED_CAPTIONS = 2

_CAPTION = re.compile(r"\n([^:：\n]{1,40}+[:：])")  # a line break is found much sooner than `^`
_LINK = tags.CODE["a"]

Values: TypeAlias = dict[str, Any]


@dataclass
class Filling:
    """What has been read of one page, or of one member of a loop."""

    for_skeleton: bool  # whether values keep their markup, and optional parts say that they are there
    values: Values = field(default_factory=dict)
    strays: list[str] = field(default_factory=list)  # text that has no slot
    spans: defaultdict["Slot", list[Span]] = field(default_factory=lambda: defaultdict(list))
    misfits: int = 0  # places where the skeleton would not give the page back

    def of_member(self) -> "Filling":
        return Filling(self.for_skeleton, {}, self.strays, self.spans)


@dataclass(eq=False)
class Place:
    instances: list[Span]

    def read(self, span: Span, filling: Filling) -> None:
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

    def __post_init__(self) -> None:
        self._targets = self.instances[0].targets

    def read(self, span: Span, filling: Filling) -> None:
        if (text := span.text) != self.text:
            known = set(self.text.splitlines())
            filling.strays += [line for line in text.splitlines() if line not in known]
        filling.misfits += filling.for_skeleton and (text, span.targets) != (self.text, self._targets)


@dataclass(eq=False)
class Slot(Place):
    kind: Literal["text", "prose", "link", "image", "frame"] = "text"
    prefix: str = ""  # a caption that shares its text node
    name: str = ""  # its variable in the skeleton; slots with one value, or of one column, may share it

    def __post_init__(self) -> None:
        # The skeleton then has the element, and the value only what is inside.
        self.is_element = self.kind != "prose" and all(span.is_element for span in self.instances)
        self.is_element &= len({span.shown.tag[span.start] for span in self.instances}) == 1
        self.is_element &= self.is_address or self.instances[0].shown.tag[self.instances[0].start] != _LINK

    @property
    def is_address(self) -> bool:
        return self.kind not in {"text", "prose"}

    def value(self, span: Span) -> str | None:
        if self.is_address:
            return span.shown.address(span.start) if span.is_element else None
        return span.text.removeprefix(self.prefix).strip() or None

    def read(self, span: Span, filling: Filling) -> None:
        value = self.value(span)
        if filling.for_skeleton and not self.is_address:
            value = self._with_markup(value or "", span)
            filling.misfits += not span.text.startswith(self.prefix) or (self.is_element and not span.is_element)
        if value:
            filling.spans[self].append(span)
            if self.name and filling.values.setdefault(self.name, value) != value:
                filling.strays += [span.text] * (not self.is_address)
                filling.misfits += 1

    def _with_markup(self, text: str, span: Span) -> str:
        inside = span.inside if self.is_element and span.is_element else span
        if inside.stop - inside.start == 1 and not inside.is_element:
            return text
        skip = len("".join(self.prefix.split())) * span.text.startswith(self.prefix)
        return Rich.of(text, "".join(markup.nodes(inside, skip=skip)).lstrip(" "))


@dataclass(eq=False, kw_only=True)
class Loop(Slot):
    body: Place
    separator: str | None  # None where it varies, as in "Ann, Bo and Cy". Each member then has its own
    columns: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)  # the columns, and what else the skeleton needs

    @cached_property
    def plain(self) -> str:
        """Its only column, if it has one text or address a member. Its value is then a plain list."""
        lists = {place.name for place in self.body.walk() if isinstance(place, Loop)}
        return self.columns[0] if len(self.columns) == 1 and self.columns[0] not in lists else ""

    def read(self, span: Span, filling: Filling) -> None:
        filling.spans[self].append(span)
        if not self.name:
            return
        listed = members(span)
        between = [*map(separator_between, listed, listed[1:]), ""]
        if self.separator is not None:
            filling.misfits += any(each.strip() != self.separator.strip() for each in between[:-1])
        if rows := [
            row for each in zip(listed, between, strict=False) if (row := self._row(*each, filling)) is not None
        ]:
            filling.values.setdefault(self.name, []).extend(rows)

    def forget_instances(self) -> None:
        for place in self.body.walk():
            place.forget_instances()
        self.instances = []

    def _row(self, member: Span, separator: str, filling: Filling) -> Any:
        self.body.read(member, inner := filling.of_member())
        inner.values[SEPARATOR], filling.misfits = separator, filling.misfits + inner.misfits
        row = {name: inner.values.get(name) for name in (self.variables if filling.for_skeleton else self.columns)}
        if not self.plain:
            return row if filling.for_skeleton or any(row.values()) else None
        text = row.pop(self.plain)
        if not filling.for_skeleton:
            return text
        return Rich.of(text or "", text.html if isinstance(text, Rich) else markup.literal(text or ""), **row)


@dataclass(eq=False)
class Child:
    key: Key
    traits: Traits
    place: Place
    holders: frozenset[int]  # which of its parent's instances have it
    condition: str = ""  # if it is optional: the variable that tells whether a page has it
    is_flagged: bool = False  # whether that variable says nothing else

    def __post_init__(self) -> None:
        self.captions = captions_in(self.place.instances[0])


@dataclass(eq=False)
class Branch(Place):
    """An element with something inside that varies, or a run of siblings with no element of its own."""

    is_element: bool
    cutter: Cutter
    children: list[Child]
    twins: set[Key]  # the keys that several children have
    link: Slot | None = None
    is_open: bool = False  # whether the samples suggest that other pages have children here that they lack
    # If it is open: the variable that holds it whole, on a page where its children do not fit.
    fallback: str = ""

    def read(self, span: Span, filling: Filling) -> None:
        is_element, misfits = self.is_element and span.is_element, filling.misfits
        if self.link and is_element:
            self.link.read(span, filling)
        items = self.cutter.cut(span.inside if is_element else span)
        partner = self._partners(items)
        for number, item in enumerate(items):
            if number in partner:
                child = self.children[partner[number]]
                child.place.read(item.span, filling)
                if filling.for_skeleton and child.is_flagged:
                    filling.values[child.condition] = True
                filling.misfits += bool(child.condition and not filling.values.get(child.condition))
            elif item.key.sort != Sort.SEPARATOR:
                filling.strays.append(item.span.text)
        if filling.for_skeleton:
            filling.misfits += is_element != self.is_element or not self._fits(partner, len(items))
            if self.fallback and filling.misfits > misfits:
                filling.values[self.fallback] = Rich.of(span.text, "".join(markup.nodes(span)))
                filling.misfits = misfits

    def _partners(self, items: list[Entry]) -> dict[int, int]:
        if [item.key for item in items] == [child.key for child in self.children]:
            return dict(enumerate(range(len(items))))
        partner = match([child.traits for child in self.children], traits_of(items, self.twins))
        return partner | match_boxes(partner, items, lambda: [child.captions for child in self.children])

    def _fits(self, partner: dict[int, int], count: int) -> bool:
        """Whether each item has a place, they are in order, and only optional children are missing."""
        places = [partner[number] for number in sorted(partner)]
        required = {place for place, child in enumerate(self.children) if not child.condition}
        return len(places) == count and places == sorted(places) and required.issubset(places)

    def walk(self) -> Iterator[Place]:
        yield self
        yield from [self.link] if self.link else []
        for child in self.children:
            yield from child.place.walk()


def traits_of(items: list[Entry], twins: set[Key]) -> list[Traits]:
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
    return crc32(span.shown.tag[span.start : min(span.stop, span.start + TELLING_TAGS)])


def _words(span: Span) -> frozenset[str]:
    shown, start, stop = span
    texts = [shown.tree.text[node][:TELLING_CHARACTERS] for node in shown.texts(start, stop, TELLING_TEXTS)]
    return frozenset([*texts, *map(str, shown.token[start : min(stop, start + TELLING_CLASSES)])])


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
        if number not in partner and each.path in free and (place := next(free[each.path], -1)) >= 0:
            partner[number] = place
    return partner


def captions_in(span: Span) -> frozenset[str]:
    is_box = span.stop - span.start > TELLING_CLASSES
    return frozenset(_CAPTION.findall(f"\n{span.text}") if is_box else ())


def match_boxes(
    partner: dict[int, int], items: list[Entry], known: Callable[[], list[frozenset[str]]]
) -> dict[int, int]:
    """A box of facts that has no partner, since it opens with another row or class, is known by its captions."""
    boxes = {number: captions_in(item.span) for number, item in enumerate(items) if number not in partner}
    boxes = {number: captions for number, captions in boxes.items() if len(captions) >= SHARED_CAPTIONS}
    free = dict(enumerate(known())) if boxes else {}
    for place in partner.values():
        free.pop(place, None)
    found = {}
    for number, captions in boxes.items():
        shared, place = max(((len(captions & other), at) for at, other in free.items()), default=(0, 0))
        if shared >= max(SHARED_CAPTIONS, len(captions) / 2):
            found[number] = place
            del free[place]
    return found
