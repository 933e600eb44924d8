"""Find, cut and name a column from one value that the user sees."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby, islice, product
from operator import attrgetter

import numpy as np

from unstencil import arrays
from unstencil.arrays import Ints, where
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.field import Field
from unstencil.columns.finishing import Columns
from unstencil.columns.meaning.naming import COLLECTIVE, plain_name
from unstencil.columns.merging import completed, merged
from unstencil.columns.names import OTHER, Basis, numbered
from unstencil.columns.sorts import TEXT, sort_of
from unstencil.columns.text import Text
from unstencil.columns.values import Kind, Value, grouped, sample_of
from unstencil.language.words.columns import PRICES
from unstencil.page import Tree

MOST_TRIED = 6  # places in which the example occurs
SENTENCE = 80  # characters
LONGEST_CUT = 1000
GOOD_CUT = 0.5  # of the rows
RARE = 0.2
UNLIKE = 0.25
LONGEST_FACT = 25  # characters, on average
JUDGED = 24  # values, by which a way to cut is judged

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|\S")
_WORDS = re.compile(r"\d+|[^\W\d_]+")
_DIGIT = re.compile(r"\d")
_AMOUNT_FIRST = re.compile(r"\W?\d")
_POWERS = {"2": "[2²]", "3": "[3³]"}  # few keyboards have `m²`
_ROW = attrgetter("row")


def as_pattern(example: str) -> re.Pattern[str]:
    """It matches the example whatever its case, spacing and punctuation, but not inside a word or a number."""
    if not (words := list(_WORDS.finditer(example))):
        return re.compile(re.escape(example))
    first, last = words[0], words[-1]
    opens = r"(?<!\d)(?<!\d[.,])" if first[0].isdigit() else "(?<![a-z])"
    closes = r"(?![.,]?\d)" if last[0].isdigit() else "(?![a-z])"
    body = r"[\W_]*".join(_POWERS.get(word[0]) or re.escape(word[0]) for word in words)
    # A sign at either end, such as a currency, is taken along where the page has it.
    head, tail = (
        r"\s*".join(map(re.escape, "".join(edge.split()))) for edge in (example[: first.start()], example[last.end() :])
    )
    head, tail = head and rf"(?:{head}\s*)?", tail and rf"(?:\s*{tail})?"
    return re.compile(head + opens + body + closes + tail, re.IGNORECASE)


def places_of(example: str, tree: Tree) -> Ints:
    """The nodes at which the example begins in a page's text."""
    text = Text(tree, tree.is_text)
    starts = arrays.ints(match.start() for match in as_pattern(example).finditer(text.whole))
    return text.offset.searchsorted(starts, side="right") - 1


def with_examples(
    excerpt: Excerpt, fields: list[Field], columns: Columns, examples: Sequence[tuple[str, str]]
) -> Columns:
    """An example that the records lack adds nothing. A column that had an example's name gets a plain one."""
    kept, dropped = list(columns.kept), dict(columns.dropped)
    for name, example in examples:
        others = [
            each for each in (*dropped, *(inner for field in fields for inner in _flattened(field))) if each not in kept
        ]
        if (field := _Search(excerpt, name, example).among([*kept, *others])) is None:
            continue
        if field.basis == Basis.USER:
            field = field.with_values(field.values)
        dropped.pop(field, None)
        own = set(field.values)
        replaced = {each for each in kept if each.name and each.basis != Basis.USER and own.issuperset(each.values)}
        kept = [field if each in replaced else each for each in kept]
        kept = list(dict.fromkeys(kept))
        kept += [field] * (field not in kept)
        kept = [_less(each, own) if each is not field and each.basis != Basis.USER else each for each in kept]
        for other in kept:
            if other.name == name and other is not field:
                other.name, other.meaning, other.basis = plain_name(other), "", Basis.NONE
        field.name, field.meaning, field.basis = name, name, Basis.USER
    by_claim = sorted(kept, key=lambda field: field.basis != Basis.USER)
    for field, name in zip(by_claim, numbered(field.name for field in by_claim), strict=True):
        field.name = name
    return Columns(kept, dropped)


def _less(field: Field, taken: set[Value]) -> Field:
    """A column keeps the values that the example's column has not taken."""
    return field if field.inner or taken.isdisjoint(field.values) else field.with_values(set(field.values) - taken)


def _flattened(field: Field) -> Iterator[Field]:
    """The field itself, or for nested records each of their columns as a list."""
    if not field.inner:
        yield field
    for inner in field.inner:
        values = [copy(value) for each in _flattened(inner) for value in each.values]
        for value in values:
            value.row = field.values[value.row].row
        yield Field(field.excerpt, values, field.rows, is_list=True)


class _Search:
    def __init__(self, excerpt: Excerpt, name: str, example: str) -> None:
        self._excerpt, self._name, self._example, self._pattern = excerpt, name, example, as_pattern(example)
        self._is_plural = name in {*COLLECTIVE, "category", "color", "author"} or name.endswith("s")

    def among(self, fields: list[Field]) -> Field | None:
        """A column of the example's name comes first. Then a whole cell, an element's text, and a part of either."""
        fields = sorted((each for each in fields if not each.inner and each.name != OTHER), key=_claim, reverse=True)
        named = [each for each in fields if self._name in (each.name, each.meaning) and each.basis != Basis.USER]
        if found := self._whole(named) or self._part(named, least=GOOD_CUT):
            return found
        found = self._whole(fields)
        if found is None or found.filled < GOOD_CUT:
            elements = sorted((*self._elements(), *self._labels(), *self._addresses()), key=lambda each: -each.filled)
            other = self._whole(elements) or (None if found else self._part([*fields, *elements]))
            found = max(filter(None, (found, other)), key=lambda each: each.filled, default=None)
        if (
            found
            and found.filled < GOOD_CUT
            and named
            and (self._part(named) or named[0].cells.keys().isdisjoint(found.cells))
        ):
            return named[0] if self._part(named) else merged([named[0], found])  # the example is from an odd record
        return found and completed(found, [each for each in fields if each.basis == Basis.NONE])

    def _whole(self, fields: list[Field]) -> Field | None:
        """`5%` is rather a percentage than a rating of 5. And users take their examples from the top of a list."""

        def doubt(hit: tuple[Field, Value]) -> tuple[bool, bool, bool, int]:
            field, value = hit
            return sort_of(value.text) != sort_of(self._example), not _claim(field)[0], field.filled < RARE, value.row

        hits = [(field, value) for field in fields for value in islice(filter(self._is_whole, field.values), 1)]
        if not hits:
            return None
        field, value = min(hits, key=doubt)
        return self._item_of(field, value) if field.is_list else self._like(value, field)

    def _like(self, example: Value, field: Field) -> Field:
        """One place may show a time in some rows and `Sold out` in others. The example says which is meant."""
        if self._name in PRICES or not field.is_text or field.mean_length > LONGEST_FACT:
            return field
        by_digits = grouped(field.values, lambda value: bool(_DIGIT.search(value.text)))
        are_amounts = all(map(_AMOUNT_FIRST.match, (value.text for value in by_digits.get(True, ()))))
        is_twofold = len(by_digits) > 1 and are_amounts and len(by_digits[True]) >= RARE * len(field.values)
        return field.with_values(by_digits[bool(_DIGIT.search(example.text))]) if is_twofold else field

    def _part(self, fields: list[Field], least: float = -1) -> Field | None:
        firsts: list[tuple[Field, Value, re.Match[str]]] = []
        for field in (each for each in fields if each.is_text):
            matches = ((value, self._pattern.search(value.text)) for value in field.values)
            firsts += islice(((field, value, match) for value, match in matches if match), 1)
        firsts.sort(key=lambda hit: (len(hit[1].text) - len(hit[2][0]), hit[1].row))
        if firsts and len(self._example) > SENTENCE and not firsts[0][0].is_list:  # a user copies a part of a long text
            return firsts[0][0]
        short = [hit for hit in firsts if len(hit[1].text) <= LONGEST_CUT][:MOST_TRIED]
        cuts = [(field, pattern) for field, value, match in short for pattern in _patterns(value.text, match)]
        best = max(cuts, key=lambda cut: (self._merit(*cut), self._is_plural and cut[0].is_list), default=None)
        return _cut(*best, self._is_plural) if best and self._merit(*best) >= least * best[0].filled else None

    def _is_whole(self, value: Value) -> bool:
        if value.kind >= Kind.LINK:
            return (
                len(self._example) > 1
                and "/" in value.text
                and self._looks_like_an_address()
                and value.text.endswith(self._example.lstrip("./"))
            )
        match = self._pattern.search(value.text)
        return bool(match and not _WORDS.search(value.text[: match.start()] + value.text[match.end() :]))

    def _looks_like_an_address(self) -> bool:
        return bool(re.search(r"[/?#]|\.[a-z]{3,4}$", self._example)) and not re.fullmatch(r"[\d/#]+", self._example)

    def _item_of(self, field: Field, value: Value) -> Field:
        """The whole list if its items are of one kind, and else the item of that sort or at that place."""
        if self._is_plural or self._name in {field.name, field.meaning}:
            return field
        rows = [list(own) for _, own in groupby(field.values, _ROW)]
        if (sort := sort_of(value.text)) != TEXT:
            picked = [next((each for each in own if sort_of(each.text) == sort), None) for own in rows]
        elif len(set(map(len, rows))) > 2 and field.kind < Kind.LINK:
            return field
        else:
            place = next(own.index(value) for own in rows if value in own)
            picked = [own[place] if place < len(own) else None for own in rows]
        return field.with_values(filter(None, picked), is_list=False)

    def _elements(self) -> Iterator[Field]:
        """The elements like each of those that just hold the example, which may span several values."""
        excerpt, tree = self._excerpt, self._excerpt.tree
        for kind in (Kind.TEXT, Kind.HIDDEN):
            text = excerpt.text_of(kind)
            for match, _ in zip(self._pattern.finditer(text.whole), range(MOST_TRIED), strict=False):
                node = int(text.offset.searchsorted(match.start(), side="right")) - 1
                while tree.parent[node] >= 0 and (tree.is_text[node] or text.offset[tree.end[node]] < match.end()):
                    node = int(tree.parent[node])
                yield from self._field(excerpt.whole(each, kind) for each in self._alike(node).tolist())

    def _labels(self) -> Iterator[Field]:
        labels = self._excerpt.label
        holders = (node for node in where(labels.astype(np.bool_)).tolist() if self._pattern.search(labels[node]))
        for node, _ in zip(holders, range(MOST_TRIED), strict=False):
            nodes = where(self._excerpt.selectors.alike(np.array([node]))) if self._is_plural else self._alike(node)
            alike = map(self._excerpt.whole, nodes.tolist())
            yield from self._field(replace(each, kind=Kind.LABEL, text=labels[each.node] or "") for each in alike)

    def _addresses(self) -> Iterator[Field]:
        """Also the links and pictures inside a text, which are no fields. Each record gives its first in that part."""
        excerpt, tree = self._excerpt, self._excerpt.tree
        nodes = where(excerpt.address.astype(np.bool_))
        kinds = np.where(tree.is_tag("img"), Kind.IMAGE, Kind.LINK)
        values = {
            node: Value(int(excerpt.record[node]), Kind(kinds[node]), excerpt.address[node], 0, node, node + 1, node, 0)
            for node in nodes.tolist()
        }
        for value in islice(filter(self._is_whole, values.values()), MOST_TRIED):
            holder = value.node
            while 2 * len(self._alike(holder)) <= excerpt.count and tree.parent[holder] >= 0:
                holder = int(tree.parent[holder])
            inside = tree.under(tree.marked(self._alike(holder)))
            own = nodes[inside[nodes] & (kinds[nodes] == value.kind)]
            yield from self._field(values[node] for node in own[arrays.changes(excerpt.record[own])].tolist())

    def _alike(self, node: int) -> Ints:
        """One in each record: on the node's path and, where that repeats, at its place."""
        selectors, record = self._excerpt.selectors, self._excerpt.record
        alike = where(selectors.alike(np.array([node])))
        alike = alike[np.argsort(selectors.places[alike] != selectors.places[node], kind="stable")]
        return alike[np.unique(record[alike], return_index=True)[1]]

    def _field(self, values: Iterable[Value]) -> Iterator[Field]:
        if filled := [value for value in values if value.text]:
            yield Field(self._excerpt, filled, self._excerpt.count, is_list=len(set(map(_ROW, filled))) < len(filled))

    def _merit(self, field: Field, pattern: str) -> float:
        """How many rows it fills with something of the example's sort, less those that it fills with something else."""
        values, own = sample_of(field.values, JUDGED), sort_of(self._example)
        parts = [match[1].strip() for value in values if (match := _search(pattern, value.text))]
        alike = sum(
            sort_of(part) == own and bool(_DIGIT.search(part)) == bool(_DIGIT.search(self._example)) for part in parts
        )
        return (alike - UNLIKE * (len(parts) - alike)) / len(values) * field.filled


def _claim(field: Field) -> tuple[bool, int]:
    """Where several columns have the example, as they may have `0`."""
    return field.basis != Basis.USER and bool(field.name), len(field.cells)


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.DOTALL) if len(text) <= LONGEST_CUT else None


def _patterns(text: str, match: re.Match[str]) -> Iterator[str]:
    """Regular expressions that cut the match out of its text: by what stands around it, or by its own shape."""
    before, after = _TOKEN.findall(text[: match.start()]), _TOKEN.findall(text[match.end() :])
    heads = ["^", f"^{_shape(before)}\\s*"] if len(before) <= 4 else []
    if before:
        mark = _shape(before[-1:])
        heads += [
            rf"{mark}\s*",
            rf"^(?>.*?{mark}){{{before.count(before[-1])}}}\s*",
            rf"^.*{mark}\s*",
            r"^[^\n]*\n",
            r"^.*\n",
        ]
    tails = [rf"\s*(?:{_shape(after[:1])}|$)", rf"\s*{_shape(after[:2])}", r"\n"] if after else ["$"]
    options = [f"{head}(.+?){tail}" for head, tail in product(heads, tails)]
    if any(map(str.isdigit, match[0])):
        own = _shape(_TOKEN.findall(match[0]), any_word=True)
        options += [f"{head}({own})" for head in ("", *heads)] + [f"({own})$"]
    words = r"\s+".join([r"\S+"] * len(match[0].split()))
    options += [f"^({words})", f"({words})$"]
    for pattern in dict.fromkeys(options):
        if (found := _search(pattern, text)) and found[1].strip() == match[0].strip():
            yield pattern


def _shape(tokens: list[str], *, any_word: bool = False) -> str:
    def general(token: str) -> str:
        if token[0].isdigit():
            return r"\d+(?:[., ]\d+)*" if len(token) > 2 else r"\d+(?:[.,]\d+)*"
        if token.isalpha() and any_word:
            return r"[^\W\d]+"
        return rf"(?<![a-zA-Z]){token}(?![a-zA-Z])" if token.isalpha() else re.escape(token)

    return r"\s*".join(map(general, tokens))


def _cut(field: Field, pattern: str, is_plural: bool) -> Field:
    parts = []
    for value in field.values:
        if (match := _search(pattern, value.text)) and (text := match[1].strip()) and not value.pattern:
            parts.append(part := copy(value))
            part.text, part.start, part.pattern = text, value.start + match.start(1), pattern
    is_list = is_plural and field.kind == Kind.LABEL and field.is_list  # as a row of swatches is
    parts = parts if is_list else [own[0] for own in grouped(parts, _ROW).values()]
    return Field(field.excerpt, parts, field.rows, is_list=is_list) if parts else field
