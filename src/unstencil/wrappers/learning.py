"""Find the rule that gives a column's cells back: look for its values in the records, and try what they suggest."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.columns.table import Cell, Series
from unstencil.language import Type
from unstencil.page import Hint
from unstencil.page.selectors import Selectors
from unstencil.wrappers.rules import Records, Rule

GOOD_ENOUGH = 0.8  # of the cells
MOST_TRIED = 4  # places
MOST_OCCURRENCES = 6

_ADDRESSES = {Type.URL: "link", Type.IMAGE: "image"}
_SEPARATOR = r"(?:\s[|·•│]\s|[｜・]\s)"


class _Hit(NamedTuple):
    scope: int
    node: int
    take: str
    value: str


class RuleFinder:
    def __init__(self, records: Records) -> None:
        self._records, tree = records, records.tree
        inner = where(tree.depth > 1)
        self._selectors, self._inner = Selectors(tree.take(inner)), inner
        self._path = tree.paths(arrays.mix(tree.token, tree.tag)).tolist()
        rank = arrays.rank_in_group(arrays.classes_of(arrays.mix(tree.parent, tree.tag))[0]) * (tree.depth > 1)
        self._place = tree.paths(arrays.mix(rank, tree.tag)).tolist()

    def find(self, column: Series, start: Ints, stop: Ints) -> Rule | None:
        """`column` has a cell for each range of nodes."""
        best, most = None, GOOD_ENOUGH
        for rule in self._candidates(column, start, stop):
            pairs = [
                pair for pair in zip(self._records.read(rule, start, stop), column.cells, strict=True) if any(pair)
            ]
            if (share := sum(read == wanted for read, wanted in pairs) / max(len(pairs), 1)) > most:
                best, most = rule, share
            if most == 1:
                break
        return best

    def _candidates(self, column: Series, start: Ints, stop: Ints) -> Iterator[Rule]:
        if column.type == Type.RECORDS:
            yield from self._nested(column, start, stop)
            return
        many = any(isinstance(cell, list) for cell in column.cells)
        for hits in self._places(column, start, stop, many):
            take, nodes = hits[0].take, arrays.ints(hit.node for hit in hits)
            rule = Rule(
                column.name,
                self._selector(nodes, None if many else self._later(hits, stop)),
                column.type,
                take,
                matches="all" if many else "first",
            )
            broad = replace(
                rule, selector=self._selector(nodes, np.ones(len(self._records.tree), dtype=np.bool_), by_class=True)
            )
            patterns = list(_patterns([(self._records.take(hit.node, take) or "", hit.value) for hit in hits]))
            # A caption holds where optional rows would shift a position.
            caption = _caption([self._records.before(hit.node) for hit in hits]) if not many else ""
            rules = [*[replace(broad, after=caption)] * bool(caption), rule, broad]
            is_sure = caption.endswith((":", "：")) or self._follows_a_term(hits[0].node)
            rules = rules if is_sure or ":nth" in (rule.selector or "") else [rule, *rules]
            # A record on another page may have two of what each has one of here.
            is_named = "." in (rule.selector or "").rpartition(" ")[2] or column.type == Type.PRICE
            is_named &= take == "text" and not many
            rules = [replace(rule, matches="any"), *rules] if is_named and rules[0] is rule else rules
            yield from (replace(each, pattern=pattern) for each in dict.fromkeys(rules) for pattern in patterns)
        if column.name == "depth":
            yield Rule(column.name, "", column.type, "depth")

    def _places(self, column: Series, start: Ints, stop: Ints, many: bool) -> list[list[_Hit]]:
        """Sets of alike nodes that hold the values, the most telling first; then the best for each cell."""
        groups: defaultdict[object, dict[tuple[int, int], _Hit]] = defaultdict(dict)
        for scope, cell in enumerate(column.cells):
            for number, value in enumerate(_values(cell)):
                for node, take in self._holders(
                    value, _ADDRESSES.get(column.type), int(start[scope]), int(stop[scope])
                ):
                    for key in (self._path[node], *[(self._place[node], 0)] * (not many)):
                        groups[key, take].setdefault((scope, number), _Hit(scope, node, take, value))

        def merit(group: dict[tuple[int, int], _Hit]) -> float:
            return sum(1 + (self._records.take(hit.node, hit.take) == hit.value) / 4 for hit in group.values())

        ranked = sorted(groups.values(), key=merit, reverse=True)
        take = next(iter(ranked[0].values())).take if ranked else ""
        union = {key: hit for group in reversed(ranked) for key, hit in group.items() if hit.take == take}
        chosen = dict.fromkeys(tuple(group.values()) for group in (*ranked[:1], union, *ranked[1:MOST_TRIED]) if group)
        return [sorted(hits) for hits in chosen]

    def _holders(self, value: str, take: str | None, start: int, stop: int) -> Iterator[tuple[int, str]]:
        sheet, whole = self._records.sheet, self._records.whole
        at = sheet.offset[start] - 1
        for _ in range(0 if take else MOST_OCCURRENCES):
            if (at := whole.find(value, at + 1, sheet.offset[stop])) < 0:
                break
            node = sheet.parent[bisect_right(sheet.offset, at) - 1]
            while sheet.offset[sheet.end[node]] < at + len(value):
                node = sheet.parent[node]
            yield node, "text"
            if value in (self._records.take(node, "own text") or "") != self._records.take(node, "text"):
                yield node, "own text"
        yield from (
            each for each in self._by_value.get(value, ()) if start <= each[0] < stop and (each[1] == take or not take)
        )

    @cached_property
    def _by_value(self) -> dict[str, list[tuple[int, str]]]:
        """The values that are no slice of the visible text."""
        tree, found = self._records.tree, defaultdict(list)
        has_text = np.bincount(tree.parent[tree.is_text], minlength=len(tree))
        elements = ~tree.is_text & (tree.depth > 0)
        takes = {"link": tree.is_tag("a"), "image": tree.is_tag("img"), "own text": has_text > 1}
        takes |= {"hidden text": tree.hidden & (tree.text_within > 0)}
        takes |= dict.fromkeys(("@title", "@aria-label"), tree.text_within == 0)
        for take, nodes in takes.items():
            for node in where(nodes & elements).tolist():
                found[self._records.take(node, take) or ""].append((node, take))
        return found

    def _follows_a_term(self, node: int) -> bool:
        sheet = self._records.sheet
        text = bisect_right(sheet.offset, max(sheet.offset[node] - 1, 0)) - 1
        around = (sheet.parent[text], sheet.parent[sheet.parent[text]])
        return any(sheet.tree.hints[each] & Hint.CAPTION for each in around)

    def _later(self, hits: Sequence[_Hit], stop: Ints) -> Bools:
        """The first match in a record is its value, so what comes after that does no harm."""
        later = np.zeros(len(self._records.tree), dtype=np.bool_)
        for hit in hits:
            later[hit.node : stop[hit.scope]] = True
        return later

    def _selector(self, nodes: Ints, allowed: Bools | None, *, by_class: bool = False) -> str:
        """One that matches nothing else outlasts one that counts on being first, unless it must count places."""
        if (self._records.tree.depth[nodes] <= 1).any():
            return ""
        targets = self._inner.searchsorted(nodes)
        if by_class:
            alike = np.isin(np.array(self._path, dtype=np.uint64), np.array(self._path, dtype=np.uint64)[nodes])
            return self._selectors.of(targets, alike[self._inner])
        return (
            self._selectors.of(targets)
            if allowed is None
            else min(
                (self._selectors.of(targets), self._selectors.of(targets, allowed[self._inner])),
                key=lambda each: each.count(":"),
            )
        )

    def _nested(self, column: Series, start: Ints, stop: Ints) -> Iterator[Rule]:
        lists: list[list[dict[str, Any]]] = [list(cell or ()) for cell in column.cells]  # type: ignore[arg-type]
        rows = [row for each in lists for row in each]
        names = sorted(rows[0] if rows else (), key=lambda name: -sum(isinstance(row[name], str) for row in rows))
        leading = Series(
            "", Type.TEXT, [[row[names[0]] for row in each if isinstance(row[names[0]], str)] for each in lists]
        )
        tree = self._records.tree
        for hits in self._places(leading, start, stop, many=True)[:2]:
            nodes = arrays.ints(hit.node for hit in hits)
            for _ in range(MOST_OCCURRENCES):
                if (tree.depth[nodes] <= 1).any():
                    break
                selector = self._selector(nodes, None, by_class=True)
                if len(items := self._records.cutout.select(selector)) == len(rows):
                    parts = (_nested_series(name, rows) for name in rows[0])
                    rules = [self.find(part, items, tree.end[items]) for part in parts]
                    yield Rule(column.name, selector, column.type, columns=tuple(filter(None, rules)))
                nodes = tree.parent[nodes]


def _nested_series(name: str, rows: list[dict[str, Any]]) -> Series:
    kind = Type.URL if name.endswith("url") else Type.IMAGE if "image" in name else Type.TEXT
    return Series(name, kind, [row[name] for row in rows])


def _values(cell: Cell) -> list[str]:
    return [each for each in (cell if isinstance(cell, list) else [cell]) if isinstance(each, str)]


def _shared_start(texts: list[str]) -> str:
    return "".join(
        one for one, _ in takewhile(lambda pair: pair[0] == pair[1], zip(min(texts), max(texts), strict=False))
    )


def _caption(before: list[str]) -> str:
    shared = _shared_start([text[::-1] for text in before])[::-1].rpartition("\n")[2]
    words = " ".join(shared.split(" ")[-3:]).lstrip(" ,.;|")
    return words if any(map(str.isalpha, words)) and (len(before) > 2 or words.endswith(":")) else ""


def _patterns(pairs: list[tuple[str, str]]) -> Iterator[str]:
    """Regular expressions that may cut each value out of its text."""
    if all(text == value for text, value in pairs):
        yield ""
        return
    parts = [text.partition(value) for text, value in pairs]
    heads, tails = [head for head, _, _ in parts], [tail for _, _, tail in parts]
    for head in _edges(heads, is_head=True):
        for tail in _edges(tails, is_head=False):
            yield f"{head}(.+?){tail}"
    for number in range(4):
        yield rf"^(?:.*?{_SEPARATOR}){{{number}}}(.+?)(?:{_SEPARATOR}|$)"
    shapes = Counter(re.sub(r"\d[\d.,]*", r"\\d[\\d.,]*", re.escape(value).replace(r"\.", ".")) for _, value in pairs)
    yield from (f"({shape})" for shape, _ in shapes.most_common(1) if len(shape) < 60 and r"\d" in shape)
    yield ""


def _edges(texts: list[str], *, is_head: bool) -> list[str]:
    """Ways to say what stands on one side of a value: all of it, or only the part next to the value."""
    end, present = "^" if is_head else "$", [text for text in texts if text]
    if not present:
        return [end]
    step = -1 if is_head else 1
    near = (
        re.escape(_shared_start([text[::step] for text in present])[:30][::step])
        .replace("\\ ", " ")
        .replace("\\\n", r"\s")
    )
    if not near:
        return []
    if len(set(present)) == 1 and len(present[0]) <= 30:
        near = f"(?:{near})?" if len(present) < len(texts) else near
        return [end + near if is_head else near + end]
    found = [near, f".*{near}" if is_head else f"{near}(?!.*{near})"]
    return found if len(present) == len(texts) else [f"^(?:.*?{near})?" if is_head else f"(?:{near}|$)", *found]
