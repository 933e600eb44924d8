"""Sort values into fields. Most paths occur once a record and are a field. The others hold a list, or several facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, groupby, pairwise
from operator import attrgetter

from unstencil import arrays
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.field import Field
from unstencil.columns.sorts import NUMBER, TEXT, TOLD_BY_WORDS, sort_of
from unstencil.columns.values import Kind, Value, by_path, grouped
from unstencil.language import Type, type_of
from unstencil.page import Tree, tags
from unstencil.records.align.holistic import Shape, align_records
from unstencil.records.align.nested import is_list
from unstencil.records.align.pairwise import Traits
from unstencil.records.align.paths import Paths

SAMPLED_RECORDS = 12  # enough to tell a list from several facts
MOST_PLACES = 30  # a path that repeats more often than this is a list, whatever its values
LONGEST_COMPARED = 60
RECURRING_WORD = 0.2  # of the records
USUAL_SORT = 0.2  # of the records; a rarer sort is taken for text
MOST_OPENINGS = 4
RARE_ICONS = 1  # beyond those of the fullest record
LONGEST_FACT = 40  # on average; longer texts are sentences, whatever numbers they hold

_WORD = re.compile(r"[^\W\d]+")
_PAGE_NUMBER = re.compile("[1-9][0-9]{0,4}")
_LIST_ITEM = tags.any_of("a li")
_TAG_CLASS = re.compile(r"(?<![a-z])(?:tag|chip|pill|keyword|author|category|categorie)s?(?![a-z])", re.IGNORECASE)
_NO_WORDS: frozenset[str] = frozenset()
_ROW = attrgetter("row")


def repeating_unit(tree: Tree, values: list[Value]) -> int:
    """The outermost node around a value that does not hold the next one of its row, or -1."""
    pairs = ((one.node, other.node) for one, other in pairwise(values) if one.row == other.row)
    first, second = next(pairs, (-1, -1))
    while first >= 0 and (parent := tree.parent[first]) >= 0 and tree.end[parent] <= second:
        first = parent
    return first


class Aligner:
    """Makes fields of the values of so many rows."""

    def __init__(self, excerpt: Excerpt, paths: Paths, values: list[Value], rows: int) -> None:
        self._excerpt, self._paths, self._values, self._rows = excerpt, paths, values, rows
        self._listed: set[int] = set()  # the paths of the elements that repeat as a list's items

    def fields(self) -> list[Field]:
        found = []
        for alike in sorted(by_path(self._values).values(), key=lambda each: each[0].kind):  # links follow their texts
            if len(set(map(_ROW, alike))) == len(alike):
                found.append(self._field(alike))
            else:
                parts = self._by_icon(alike) or self._by_sort(alike)
                found += (field for part in parts for field in self._of_repeats(part))
        return found

    def _field(self, values: list[Value], *, many: bool = False) -> Field:
        return Field(self._excerpt, values, self._rows, is_list=many)

    def _by_icon(self, values: list[Value]) -> list[list[Value]]:
        """An icon before each fact serves as its caption. It gives nothing if the icons are no such set."""
        if values[0].kind != Kind.TEXT or not self._icon_before(values[0]):
            return []
        parts = grouped(values, self._icon_before)
        is_a_set = 0 not in parts and len(parts) <= max(map(len, _by_row(values))) + RARE_ICONS
        is_once_each = all(len(set(map(_ROW, part))) == len(part) for part in parts.values())
        return list(parts.values()) if is_a_set and is_once_each else []

    def _icon_before(self, value: Value) -> int:
        """The classes of the empty element just before a value, or 0."""
        tree, node = self._excerpt.tree, value.node
        while node > 0 and tree.parent[node] == node - 1:
            node -= 1
        is_icon = node > 0 and not tree.is_text[node - 1] and not tree.text_within[node - 1]
        return int(tree.style[node - 1]) if is_icon and tree.classes[node - 1] else 0

    def _by_sort(self, values: list[Value]) -> list[list[Value]]:
        """Where facts come and go, their places mislead. Pay is then told from hours by what it is."""
        records = _by_row(values)
        if values[0].kind > Kind.HIDDEN or sum(len(value.text) for value in values) > LONGEST_FACT * len(values):
            return [values]
        if self._are_in_step(records):
            return [values]
        sorts = [sort_of(value.text) for value in values]
        if "work_mode" in sorts:  # `Hybrid` is a fuel too
            sorts = ["work_mode" if sort == "fuel" else sort for sort in sorts]
        holders = Counter(sort for sort, _ in set(zip(sorts, map(_ROW, values), strict=True)))
        usual = {sort for sort, count in holders.items() if count >= max(2, USUAL_SORT * len(records))}
        usual -= {sort for sort in TOLD_BY_WORDS if 2 * holders[sort] < len(records)}  # `casual` may be a shoe's tag
        parts = defaultdict(list)
        for value, sort in zip(values, sorts, strict=True):
            parts[sort if sort in usual else TEXT].append(value)
        return [each for sort, part in parts.items() for each in (_by_opening(part) if sort == TEXT else [part])]

    def _are_in_step(self, records: list[list[Value]]) -> bool:
        """Equal counts can hide one fact missing here and another there. Then the sorts are not in step."""
        if len(set(map(len, records))) > 1:
            return False
        style = self._paths.styles.data
        if len({tuple(style[value.owner] for value in record) for record in records}) > 1:
            return False
        if records[0][0].kind > Kind.HIDDEN:
            return True
        sampled = zip(*records[:SAMPLED_RECORDS], strict=True)
        places = [{sort_of(value.text) for value in place} - {TEXT, NUMBER} for place in sampled]
        return len(set(map(frozenset, places))) == 1 or sum(map(len, places)) == len(set().union(*places))

    def _of_repeats(self, values: list[Value]) -> Iterator[Field]:
        records = _by_row(values)
        if len(records) == len(values):
            yield self._field(values)
        elif self._is_list(values, records):
            yield self._field(values, many=True)
        elif self._are_in_step(records):
            yield from map(self._field, map(list, zip(*records, strict=True)))
        else:
            columns = defaultdict(list)
            for value, column in zip(values, chain.from_iterable(align_records(self._shapes(records))), strict=True):
                columns[column].append(value)
            yield from map(self._field, columns.values())

    def _is_list(self, values: list[Value], records: list[list[Value]]) -> bool:
        tree, kind, sizes = self._excerpt.tree, values[0].kind, set(map(len, records))
        unit = repeating_unit(tree, values)
        path, style = int(self._paths.of[unit]), self._paths.styles.data
        is_tag = kind == Kind.TEXT and bool(_TAG_CLASS.search(tree.classes[unit]))
        is_marked = is_tag or bool(_LIST_ITEM[tree.tag[unit]]) or bool(values[0].caption)
        if (
            max(sizes) > MOST_PLACES
            or kind == Kind.IMAGE
            or (path in self._listed and kind != Kind.TEXT)
            or values[0].caption
            or (kind == Kind.TEXT and tree.name[unit] == "a" and all(map(_are_page_numbers, records)))
            or (is_tag and len(sizes) > 1 and len({style[value.owner] for value in values}) == 1)
        ):
            many = True
        elif kind > Kind.HIDDEN or (not is_marked and len(sizes) == 1):
            many = False
        else:
            sampled = records[:SAMPLED_RECORDS]
            texts = [[value.text for value in record] for record in sampled]
            many = max(map(len, sampled)) == 1 or is_list(self._shapes(sampled), texts, marked_as_list=is_marked)
        if many and kind == Kind.TEXT:
            self._listed.add(path)
        return many

    def _shapes(self, records: list[list[Value]]) -> list[Shape]:
        texts = [value.text for record in records for value in record]
        is_address = records[0][0].kind > Kind.LABEL
        described = dict.fromkeys(texts, (Type.URL, _NO_WORDS)) if is_address else describe(texts, len(records))
        style, after = self._styles, self._after
        return [
            tuple(Traits(0, style[value.owner], after[value], *described[value.text]) for value in record)
            for record in records
        ]

    @cached_property
    def _styles(self) -> memoryview:
        """With the classes of an icon that opens the element or stands just before it."""
        tree = self._excerpt.tree
        icon = tree.style * ((tree.text_within == 0) & ~tree.is_text)
        return arrays.mix(self._paths.styles, arrays.preceding(icon, 0) + arrays.following(icon, 0)).data

    @cached_property
    def _after(self) -> dict[Value, int | str]:
        """For each value, the text before it if the template wrote that, and else that text's path."""
        uses = Counter([value.text for value in self._values])
        after: dict[Value, int | str] = {}
        for _, record in groupby(self._values, _ROW):
            last: int | str = 0
            for value in record:
                after[value] = last
                if value.kind == Kind.TEXT:
                    last = value.text if uses[value.text] > max(1, self._rows / 2) else value.path
        return after


def describe(texts: list[str], records: int) -> dict[str, tuple[Type, frozenset[str]]]:
    """Each text's type and, for a string, its words that recur. Rarer words would only multiply the shapes."""
    described = dict.fromkeys(texts, (Type.TEXT, _NO_WORDS))
    words = {text: _WORD.findall(text) for text in described if len(text) <= LONGEST_COMPARED}
    counts = Counter(chain.from_iterable(words.get(text, ()) for text in texts))
    recurring = frozenset(word for word, count in counts.items() if count >= max(2, RECURRING_WORD * records))
    for text, own in words.items():
        kind = type_of(text)
        described[text] = (kind, recurring.intersection(own) if kind == Type.TEXT else _NO_WORDS)
    return described


def _by_opening(values: list[Value]) -> list[list[Value]]:
    """Texts that open with one of a few words, each once a record, are several facts: `Ships from`, `Returns to`."""
    groups = grouped(values, lambda value: value.text.partition(" ")[0])
    are_facts = 1 < len(groups) <= MOST_OPENINGS and all(
        not word[0].isdigit() and len(set(map(_ROW, group))) == len(group) and len({each.text for each in group}) > 1
        for word, group in groups.items()
    )
    return list(groups.values()) if are_facts else [values]


def _are_page_numbers(record: list[Value]) -> bool:
    """As a long thread has in a forum's list."""
    numbers = [int(value.text) for value in record if _PAGE_NUMBER.fullmatch(value.text)]
    return len(numbers) == len(record) and numbers == sorted(set(numbers)) and numbers[0] <= 2


def _by_row(values: list[Value]) -> list[list[Value]]:
    return [list(record) for _, record in groupby(values, _ROW)]
