"""Sort values into strands: the columns that one path gives. Most paths occur once a record and need no more."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, changes, where
from unstencil.language import Type, type_of
from unstencil.page import Tree, tags
from unstencil.records.align.holistic import Shape, align_records
from unstencil.records.align.nested import is_list
from unstencil.records.align.pairwise import Traits
from unstencil.records.align.routes import Routes
from unstencil.records.align.values import Kind, Values

SAMPLED_RECORDS = 12  # enough to tell a list from several attributes
MOST_PLACES = 30  # a path that repeats more often than this is a list, whatever its values
LONGEST_COMPARED = 60

_WORD = re.compile(r"[^\W\d]+")
_LIST_ITEM = tags.any_of("a li")
_TAG_CLASS = re.compile(r"(?<![a-z])(?:tag|chip|pill|keyword|author|category|categorie)s?(?![a-z])", re.IGNORECASE)
_NO_WORDS: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Strand:
    members: Ints  # values, in page order
    unit: int = -1  # for a list: the route of the element that repeats
    place: int = 0  # among the strands of its path


def find_strands(tree: Tree, routes: Routes, values: Values, recurs: Bools) -> list[Strand]:
    order, starts = arrays.sort_by_key(values.path)
    repeats = ~(changes(values.record[order]) | starts)
    firsts = where(starts)
    is_ambiguous = np.logical_or.reduceat(repeats, firsts).tolist()
    strands, pending = [], []
    for (low, high), ambiguous in zip(pairwise([*firsts.tolist(), len(order)]), is_ambiguous, strict=True):
        if ambiguous:
            second = low + int(repeats[low:high].argmax())
            pending.append((order[low:high], _repeating_unit(tree, *values.node[order[second - 1 : second + 1]])))
        else:
            strands.append(Strand(order[low:high]))
    if not pending:
        return strands

    context = _Context(routes, values, recurs)
    listed: set[int] = set()
    for members, unit in sorted(pending, key=lambda each: values.kind[each[0][0]]):  # links follow their texts
        kind, route = values.kind[members[0]], int(routes.of[unit])
        edges = [*where(changes(values.record[members])).tolist(), len(members)]
        sizes = np.diff(edges)
        is_tag = kind == Kind.TEXT and bool(_TAG_CLASS.search(tree.classes[unit]))
        is_marked = is_tag or bool(_LIST_ITEM[tree.tag[unit]])
        if (
            sizes.max() > MOST_PLACES
            or (route in listed and kind != Kind.TEXT)
            or (is_tag and context.vary(members, sizes))
        ):
            many = True
        elif kind > Kind.HIDDEN or (not is_marked and sizes.min() == sizes.max()):
            many = False
        else:
            sampled = edges[: SAMPLED_RECORDS + 1]
            shapes = context.shapes(members[: sampled[-1]], sampled)
            texts = [values.text[members[low:high]].tolist() for low, high in pairwise(sampled)]
            many = max(map(len, shapes)) == 1 or is_list(shapes, texts, marked_as_list=is_marked)
        if many:
            if kind == Kind.TEXT:
                listed.add(route)
            strands.append(Strand(members, route))
        else:
            strands += _by_place(members, context.columns(members, edges))
    return strands


def describe(texts: list[str], records: int) -> dict[str, tuple[Type, frozenset[str]]]:
    """Each text's type and, for a string, its words that recur. Rarer words would only multiply the shapes."""
    described = dict.fromkeys(texts, (Type.TEXT, _NO_WORDS))
    words = {text: _WORD.findall(text) for text in described if len(text) <= LONGEST_COMPARED}
    counts = Counter(chain.from_iterable(words.get(text, ()) for text in texts))
    recurring = frozenset(word for word, count in counts.items() if count >= max(2, 0.2 * records))
    for text, own in words.items():
        kind = type_of(text)
        described[text] = (kind, recurring.intersection(own) if kind == Type.TEXT else _NO_WORDS)
    return described


def _repeating_unit(tree: Tree, first: int, second: int) -> int:
    """The outermost node around the first that does not hold the second."""
    while (parent := tree.parent[first]) >= 0 and tree.end[parent] <= second:
        first = parent
    return first


def _by_place(members: Ints, column: Ints) -> list[Strand]:
    labels = dict.fromkeys(column.tolist())
    return [Strand(members[column == label], place=place) for place, label in enumerate(labels)]


class _Context:
    """Gives the values of an ambiguous path their traits."""

    def __init__(self, routes: Routes, values: Values, recurs: Bools) -> None:
        self._values = values
        self._style = routes.styles[values.owner]
        is_text = values.kind == Kind.TEXT
        before = arrays.preceding(np.maximum.accumulate(np.arange(len(values)) * is_text), 0)
        self._after = np.where(recurs[values.node[before]], values.text[before], values.path[before].astype(object))
        self._after[(values.record[before] != values.record) | (np.arange(len(values)) == 0)] = 0

    def vary(self, members: Ints, sizes: Ints) -> bool:
        """Whether the values differ in number from record to record, and in nothing else."""
        return bool(sizes.min() < sizes.max() and (self._style[members] == self._style[members[0]]).all())

    def columns(self, members: Ints, edges: list[int]) -> Ints:
        sizes = np.diff(edges)
        if sizes.min() == sizes.max():
            styles = self._style[members].reshape(len(sizes), -1)
            if (styles == styles[0]).all() and self._in_step(members, int(sizes[0])):
                return np.tile(np.arange(sizes[0]), len(sizes))
        return arrays.ints(chain.from_iterable(align_records(self.shapes(members, edges))), len(members))

    def _in_step(self, members: Ints, size: int) -> bool:
        """Equal counts can hide one field missing here and another there. Then the digits are not in step."""
        if self._values.kind[members[0]] > Kind.HIDDEN:
            return True
        sample = self._values.text[members[: size * SAMPLED_RECORDS]].tolist()
        opens_with_letter = [text[0].isalpha() for text in sample]
        return opens_with_letter[size:] == opens_with_letter[:-size]

    def shapes(self, members: Ints, edges: list[int]) -> list[Shape]:
        texts: list[str] = self._values.text[members].tolist()
        is_address = self._values.kind[members[0]] > Kind.HIDDEN
        described = dict.fromkeys(texts, (Type.URL, _NO_WORDS)) if is_address else describe(texts, len(edges) - 1)
        traits = [
            Traits(0, style, after, *described[text])
            for style, after, text in zip(
                self._style[members].tolist(), self._after[members].tolist(), texts, strict=True
            )
        ]
        return [tuple(traits[low:high]) for low, high in pairwise(edges)]
