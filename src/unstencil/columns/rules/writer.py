"""Write a field as a rule. Its values say which elements they came from, and how they were cut from them."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.columns.field import Field
from unstencil.columns.rules.reader import Found, Reader, narrowed
from unstencil.columns.rules.rule import Rule
from unstencil.columns.sorts import TEXT, sort_of
from unstencil.columns.values import Kind, Value, grouped
from unstencil.language import Type

MOST_PLACES = 12  # of one rule
MOST_CHOICES = 12  # of texts that a pattern spells out

_ROW = attrgetter("row")
_TAKES = {Kind.LABEL: "label", Kind.LINK: "link", Kind.IMAGE: "image"}


class _Place(NamedTuple):
    rule: Rule
    right: set[Value]  # the values that it gives
    wrong: set[int]  # the rows in which it gives something else
    is_alone: bool  # whether it never finds a second value in a row

    @property
    def is_by_sort(self) -> bool:
        """Such a rule finds nothing, and not the next fact, in a line that lacks its own."""
        return bool(self.rule.split and self.rule.holds and "not" not in self.rule.holds and not self.rule.place)


def write_rule(field: Field, reader: Reader | None = None) -> Rule:
    """The rule that gives the field's cells, or as many of them as selectors can."""
    excerpt = field.excerpt
    reader = reader or Reader(excerpt, excerpt.selectors.matched)
    if field.inner:
        roots = arrays.ints(value.owner for value in field.values)
        inner = tuple(write_rule(each, reader.within(roots)) for each in field.inner)
        rule = Rule(field.name, excerpt.selectors.of(roots), field.type, columns=inner)
        return replace(rule, afresh=any(each.afresh for each in inner))
    places = _Writer(field, reader).places()
    if not places:
        return Rule(field.name, None, field.type)
    first, *others = (each.rule for each in places)
    # A record on another page may have two of what each has one of here.
    is_named = "." in (first.selector or "").rpartition(" ")[2] or field.type == Type.PRICE
    may_repeat = is_named and first == Rule("", first.selector) and all(each.is_alone for each in places)
    matches = "all" if field.is_list else "any" if may_repeat else "first"
    rule = replace(first, name=field.name, type=field.type, matches=matches, also=tuple(others))
    return replace(rule, afresh=reader.cells(rule) != list(map(field.cells.get, range(field.rows))))


class _Writer:
    def __init__(self, field: Field, reader: Reader) -> None:
        self._field, self._reader, self._excerpt = field, reader, field.excerpt
        self._wanted = {_identity(value, field.is_list): value for value in field.values}

    def places(self) -> list[_Place]:
        """An earlier place wins a row, so a later one may be wrong there. The broadest harmless place comes first."""
        left, settled, chosen = set(self._field.values), set[int](), list[_Place]()
        known: dict[frozenset[Value], list[_Place]] = {}

        def offers(group: list[Value]) -> list[_Place]:
            if (key := frozenset(group)) not in known:
                known[key] = list(self._offers(group))
            return known[key]

        while left and len(chosen) < MOST_PLACES:
            best = None
            for key in self._groupings():
                groups = grouped([value for value in self._field.values if value in left], key).values()
                usable = (each for group in groups for each in offers(group) if each.wrong <= settled)
                best = max(usable, key=lambda each: (len(each.right & left), each.is_by_sort), default=None)
                if best and best.right & left:
                    break
            else:
                nearest = chain.from_iterable(known.values())
                best = max(nearest, key=lambda each: len(each.right & left) - len(each.wrong - settled), default=None)
                if not best or len(best.right & left) <= len(best.wrong - settled):
                    break
            chosen.append(best)
            left -= best.right
            if not self._field.is_list:
                settled |= best.wrong | {value.row for value in best.right}
                left = {value for value in left if value.row not in settled}
        return chosen

    def _groupings(self) -> Iterator[Callable[[Value], Hashable]]:
        """Ever finer ways to sort the values into those that one selector may give."""
        tree, header = self._excerpt.tree, self._excerpt.header

        def cut(value: Value) -> Hashable:
            said = value.caption, value.caption_follows, value.pattern, value.needs >= 0
            return value.kind, value.split, said, header[value.owner], tree.is_text[value.owner]

        yield cut
        yield lambda value: (cut(value), value.path, tree.style[value.owner])
        yield lambda value: (cut(value), value.path, tree.style[value.owner], sort_of(value.text))
        yield lambda value: (cut(value), self._excerpt.selectors.places[value.owner], sort_of(value.text))
        yield lambda value: (cut(value), value.path, value.text)

    def _offers(self, group: list[Value]) -> Iterator[_Place]:
        """From the rule that will last longest on, until one gives just what is wanted."""
        read = [(rule, self._reader.find(replace(rule, pattern=""))) for rule in self._selections(group)]
        for narrowing in (self._by_value, self._by_place):
            for rule, found in read:
                for each in narrowing(rule, found, group):
                    yield (place := self._judged(each, narrowed(found, each)))
                    if not place.wrong and place.is_alone and place.right.issuperset(group):
                        return

    def _selections(self, group: list[Value]) -> Iterator[Rule]:
        """By classes alone where a caption or header anchors the value, and then as narrowly as CSS can."""
        first, excerpt = group[0], self._excerpt
        selectors, owners = excerpt.selectors, arrays.ints(value.owner for value in group)
        header = excerpt.header[first.owner]
        rule = Rule("", "", take=_TAKES.get(first.kind, ""), header=header, split=first.split, pattern=first.pattern)
        if first.kind <= Kind.HIDDEN:
            rule = self._with_take(rule, group)
        if first.needs >= 0:
            rule = replace(rule, needs=selectors.of(arrays.ints(value.needs for value in group)))
        captioned = replace(rule, **{"before" if first.caption_follows else "after": first.caption})  # type: ignore[arg-type]
        if excerpt.tree.is_text[first.owner]:
            yield captioned
            return
        elsewhere = excerpt.header != header
        broad, narrow = selectors.of(owners, elsewhere | selectors.alike(owners)), selectors.of(owners, elsewhere)
        yield from (replace(captioned, selector=each) for each in dict.fromkeys((broad, narrow)))
        if first.caption:  # of several values under one caption, only the first stands beside it
            yield replace(rule, selector=narrow)

    def _with_take(self, rule: Rule, group: list[Value]) -> Rule:
        """An element's whole text if that is the value's run, and else its parts between the other values."""
        tree, text = self._excerpt.tree, self._excerpt.text_of(group[0].kind)
        offset, end, hidden = text.offset.data, tree.end.data, "hidden " * (group[0].kind == Kind.HIDDEN)
        breaks = [node for value in group for node in self._neighbours(value)]
        is_trimmed = any(
            text.between(value.owner, end[value.owner])[-len(value.text) :] != value.text
            or (not value.caption and value.start != offset[value.owner])
            for value in group
            if not (value.split or value.pattern)
        )
        if not (breaks or is_trimmed or tree.is_text[group[0].owner]):
            return replace(rule, take=f"{hidden}text")
        in_runs = np.zeros(len(tree), dtype=np.bool_)
        for value in group:
            in_runs[value.node : value.end] = True
        # An element around a run's first text starts before the run.
        in_runs |= (tree.count_within(in_runs) > 0) & ~tree.marked(breaks)
        is_inside = arrays.below(tree.marked([value.owner for value in group]), tree.end)
        allowed = ~(in_runs & (is_inside | tree.is_text[group[0].owner]))
        without = self._excerpt.selectors.of(arrays.ints(breaks), allowed) if breaks else ""
        return replace(rule, take=f"{hidden}parts", without=without)

    def _neighbours(self, value: Value) -> Iterator[int]:
        """The children of the value's element that hold the text just before its run and just after it."""
        excerpt, tree = self._excerpt, self._excerpt.tree
        nodes, owner = excerpt.text_of(value.kind).nodes, value.owner
        if is_bare := tree.is_text[owner]:
            low, high = excerpt.edges[excerpt.record[owner] : excerpt.record[owner] + 2]
            beside = [owner - 1, owner + 1]
        else:
            low, high = owner, tree.end[owner]
            places = (nodes.searchsorted(value.node) - 1, nodes.searchsorted(value.end))
            beside = [int(nodes[place]) for place in places if 0 <= place < len(nodes)]
        for node in (each for each in beside if low <= each < high):
            holder = -1 if is_bare else owner
            while (parent := int(tree.parent[node])) != holder and not (parent <= value.node < tree.end[parent]):
                node = parent
            if not tree.is_text[node]:
                yield node

    def _by_value(self, rule: Rule, found: list[Found], group: list[Value]) -> Iterator[Rule]:
        yield rule
        if rule.take in {"link", "image"} or rule.pattern:
            return
        own = {sort_of(value.text) for value in group}
        if others := {sort_of(each.text) for each in found} - own:
            yield replace(rule, holds=("not", *sorted(others)) if TEXT in own else tuple(sorted(own)))
        openings = {value.text.partition(" ")[0] for value in group}
        if len(openings) == 1 < len({value.text for value in group}):
            yield replace(rule, pattern=f"^({_escaped(openings.pop())} .+)")

    def _by_place(self, rule: Rule, found: list[Found], group: list[Value]) -> Iterator[Rule]:
        for each in self._by_value(rule, found, group):
            rows = grouped(narrowed(found, each), _ROW).values()
            hits = [(at, len(own)) for own in rows for at, item in enumerate(own) if self._value_of(item)]
            for places in ([at + 1 for at, _ in hits], [at - count for at, count in hits]):
                yield from (replace(each, place=place) for place, _ in Counter(places).most_common(2))
        texts = sorted({value.text for value in group})
        if len(texts) <= min(MOST_CHOICES, len(group) / 2) and not rule.pattern and rule.take not in {"link", "image"}:
            yield replace(rule, pattern=f"^(?:{'|'.join(map(_escaped, texts))})$")

    def _value_of(self, found: Found) -> Value | None:
        return self._wanted.get(_identity(found, self._field.is_list))

    def _judged(self, rule: Rule, found: list[Found]) -> _Place:
        taken = found if self._field.is_list else [own[0] for own in grouped(found, _ROW).values()]
        values = list(map(self._value_of, taken))
        wrong = {each.row for each, value in zip(taken, values, strict=True) if value is None}
        return _Place(rule, set(filter(None, values)), wrong, len(taken) == len(found))


def _identity(value: Value | Found, is_list: bool) -> Hashable:
    """Any equal text will do for a cell. A list's items must be the very ones, or some would come twice."""
    return (value.row, value.text, value.start) if is_list else (value.row, value.text)


def _escaped(text: str) -> str:
    return re.escape(text).replace("\\ ", " ")
