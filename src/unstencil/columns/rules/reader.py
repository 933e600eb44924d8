"""Read rules from an excerpt. It cuts texts with the code that alignment uses, so that both give the same cells."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from unstencil.arrays import Ints, where
from unstencil.columns.excerpt import Excerpt
from unstencil.columns.rules.rule import Rule
from unstencil.columns.sorts import sort_of
from unstencil.columns.splitting import pieces
from unstencil.columns.table.cells import Cell
from unstencil.columns.text import Text
from unstencil.columns.values import PUNCTUATION, trimmed

AROUND = 80  # characters in which to look for a caption

_ROW = attrgetter("row")
_AFTER_CAPTION = " \n\t:："


class Found(NamedTuple):
    row: int
    node: int
    start: int  # in the excerpt's shown or hidden text
    text: str


class Reader:
    """`select` gives the nodes that a selector matches. A row is a range of nodes: by default, a record."""

    def __init__(
        self,
        excerpt: Excerpt,
        select: Callable[[str], Ints],
        attribute: Callable[[int, str], str | None] = lambda node, name: None,
        rows: tuple[Ints, Ints] | None = None,
    ) -> None:
        self._excerpt, self._select, self._attribute = excerpt, select, attribute
        self._start, self._stop = rows or (excerpt.edges[:-1], excerpt.edges[1:])
        self._is_nested = rows is not None

    @cached_property
    def _has_stated(self) -> bool:
        return bool(self._excerpt.stated.any())

    def within(self, elements: Ints) -> "Reader":
        """The reader to which each of these elements is a row."""
        return Reader(self._excerpt, self._select, self._attribute, (elements, self._excerpt.tree.end[elements]))

    def cells(self, rule: Rule) -> list[Cell]:
        return self._nested(rule) if rule.columns else self._cells(rule, self.by_row(rule))

    def column(self, rule: Rule) -> tuple[list[Cell], tuple[str | None, ...]]:
        """As `Series.cells` and `Series.values`."""
        if rule.columns:
            return self._nested(rule), ()
        by_row = self.by_row(rule)
        return self._cells(rule, by_row), self._stated(rule, by_row)

    def _cells(self, rule: Rule, by_row: dict[int, list[Found]]) -> list[Cell]:
        cells: list[Any] = [None] * len(self._start)
        for row, found in by_row.items():
            texts = [each.text for each in found]
            texts = list(dict.fromkeys(texts)) if rule.take == "image" else texts  # a gallery repeats its first picture
            is_list = rule.matches == "all" or (rule.matches == "any" and len(set(texts)) > 1)
            cells[row] = texts if is_list else texts[0]
        return cells

    def _stated(self, rule: Rule, by_row: dict[int, list[Found]]) -> tuple[str | None, ...]:
        if rule.matches == "all" or not self._has_stated:
            return ()
        nodes = {row: self._node_at(found[0], rule) for row, found in by_row.items()}
        return self._excerpt.stated_in(nodes, len(self._start))

    def _node_at(self, found: Found, rule: Rule) -> int:
        if rule.take not in {"text", "parts"}:
            return found.node
        return int(self._excerpt.shown.offset.searchsorted(found.start, side="right")) - 1

    def by_row(self, rule: Rule) -> dict[int, list[Found]]:
        """A list has the values of all the rule's places. Any other cell has those of the first place that has any."""
        sources = [self.find(each) for each in (rule, *rule.also)]
        if rule.matches == "all":
            sources = [sorted({each for found in sources for each in found}, key=attrgetter("row", "start", "node"))]
        return {row: list(own) for found in reversed(sources) for row, own in groupby(found, _ROW)}

    def _nested(self, rule: Rule) -> list[Cell]:
        cells: list[Any] = [None] * len(self._start)
        nodes, rows = self._selected(rule.selector)
        inner, names = self.within(nodes), [each.name for each in rule.columns]
        for row, parts in zip(rows.tolist(), zip(*map(inner.cells, rule.columns), strict=True), strict=True):
            if any(parts):
                cells[row] = cells[row] or []
                cells[row].append(dict(zip(names, parts, strict=True)))
        return cells

    def find(self, rule: Rule) -> list[Found]:
        """The values of one place, in the order of the rows."""
        nodes, rows = self._selected(rule.selector)
        if rule.header is not None:
            under = self._excerpt.header[nodes] == rule.header
            nodes, rows = nodes[under], rows[under]
        if rule.needs:
            has_it = np.isin(rows, self._selected(rule.needs)[1])
            nodes, rows = nodes[has_it], rows[has_it]
        text = self._excerpt.hidden if rule.take.startswith("hidden") else self._excerpt.shown
        found: Iterable[Found] = (each for each in self._taken(rule, text, nodes, rows) if each.text)
        if rule.split:
            found = (_part(each, *span) for each in found for span in pieces(each.text, rule.split))
        if rule.after or rule.before:
            found = filter(None, (self._captioned(rule, text, each) for each in found))
        return narrowed(self._with_rowspans(list(found)), rule)

    def _selected(self, selector: str | None) -> tuple[Ints, Ints]:
        """The matches that lie in a row, and their rows. An empty selector stands for the rows themselves."""
        nodes = self._start[:0] if selector is None else self._select(selector) if selector else self._start
        rows = self._start.searchsorted(nodes, side="right") - 1
        inside = where((rows >= 0) & (nodes < self._stop[rows])) if len(self._start) else nodes[:0]
        return nodes[inside], rows[inside]

    def _taken(self, rule: Rule, text: Text, nodes: Ints, rows: Ints) -> Iterator[Found]:
        excerpt, tree = self._excerpt, self._excerpt.tree
        stops = tree.end[nodes] if rule.selector else self._stop[rows]
        places = zip(rows.tolist(), nodes.tolist(), stops.tolist(), strict=True)
        offset = text.offset.data
        if rule.take.endswith("parts"):
            breaks = self._select(rule.without) if rule.without else nodes[:0]
            for row, node, stop in places:
                inner = breaks[breaks.searchsorted(node + bool(rule.selector)) : breaks.searchsorted(stop)]
                yield from self._parts(text, row, node, stop, inner.tolist())
        elif rule.take in {"text", "hidden text"}:
            for row, node, stop in places:
                yield Found(row, node, offset[node], text.whole[offset[node] : offset[stop]].strip())
        else:
            for row, node, _ in places:
                yield Found(row, node, offset[node], self._other(rule.take, node, excerpt) or "")

    def _other(self, take: str, node: int, excerpt: Excerpt) -> str | None:
        tree = excerpt.tree
        match take:
            case "link" | "image":
                return excerpt.address[node] if (tree.name[node] == "img") == (take == "image") else None
            case "label":
                return excerpt.label[node]  # type: ignore[no-any-return]
            case "depth":
                return str(excerpt.level[excerpt.record[node]])
            case "own text":
                return " ".join(
                    excerpt.shown.between(each, each + 1) for each in tree.children(node) if tree.is_text[each]
                ).strip()
        return " ".join((self._attribute(node, take[1:]) or "").split())

    def _parts(self, text: Text, row: int, node: int, stop: int, breaks: list[int]) -> Iterator[Found]:
        offset, end, first = text.offset.data, self._excerpt.tree.end.data, node
        for edge in (*breaks, stop):
            if edge >= first:
                part = text.whole[offset[first] : offset[edge]]
                low, high = trimmed(part.strip())
                if (own := part.strip()[low:high]) not in PUNCTUATION:
                    yield Found(row, node, offset[first] + low, own)
                first = end[edge] if edge < stop else stop

    def _captioned(self, rule: Rule, text: Text, found: Found) -> Found | None:
        if rule.before:
            stop, high = found.start + len(found.text), text.offset[self._stop[found.row]]
            return found if _opening(rule.before).match(text.whole[stop : min(stop + AROUND, high)].lstrip()) else None
        if (match := _opening(rule.after).match(found.text)) and match.end() < len(found.text):
            return _part(found, match.end(), len(found.text))
        before = self._text_before(text, found).rstrip(_AFTER_CAPTION)
        return found if before.endswith(rule.after.rstrip(_AFTER_CAPTION)) else None

    def _text_before(self, text: Text, found: Found) -> str:
        """Within its row as that is shown, where the cell to the left may be one that spans down from above."""
        excerpt, first, beside = self._excerpt, self._start[found.row], ""
        if len(excerpt.spanning) and not self._is_nested:
            cell = excerpt.cell[found.node]
            if (left := excerpt.reaching_down.get((found.row, excerpt.column[cell] - 1))) is not None:
                first, beside = cell, text.between(left, excerpt.tree.end[left]) + " "
        return beside + text.whole[max(found.start - AROUND, text.offset[first]) : found.start]

    def _with_rowspans(self, found: list[Found]) -> list[Found]:
        excerpt = self._excerpt
        if self._is_nested or not len(excerpt.spanning):
            return found
        copies = [
            each._replace(row=row) for each in found for row in excerpt.rows_reached.get(excerpt.cell[each.node], ())
        ]
        return sorted(found + copies, key=lambda each: (each.row, excerpt.column[excerpt.cell[each.node]]))


def narrowed(found: list[Found], rule: Rule) -> list[Found]:
    """Those that pass the rule's `holds`, `pattern` and `place`."""
    if rule.holds:
        found = [each for each in found if (sort_of(each.text) in rule.holds) != (rule.holds[0] == "not")]
    if rule.pattern:
        matches = ((each, re.search(rule.pattern, each.text, re.DOTALL)) for each in found)
        groups = ((each, match, int(bool(match.re.groups))) for each, match in matches if match)
        found = [
            Found(each.row, each.node, each.start + match.start(group), text)
            for each, match, group in groups
            if (text := (match[group] or "").strip())
        ]
    if rule.place:
        rows = (list(own) for _, own in groupby(found, _ROW))
        found = [own[rule.place - (rule.place > 0)] for own in rows if len(own) >= abs(rule.place)]
    return found


def _part(found: Found, start: int, stop: int) -> Found:
    return Found(found.row, found.node, found.start + start, found.text[start:stop])


@lru_cache(maxsize=1024)
def _opening(caption: str) -> re.Pattern[str]:
    words = caption.rstrip(_AFTER_CAPTION)
    return re.compile(rf"{re.escape(words)}(?:\s*[:：]\s*|\s+|$|(?<=#))")
