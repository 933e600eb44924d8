"""How one column's cells are read from records."""

import re
from dataclasses import dataclass
from typing import Any

from unstencil.arrays import Ints, where
from unstencil.columns.table import Cell
from unstencil.language import Type
from unstencil.page.cutout import Cutout
from unstencil.templates.stencil.sheet import Sheet

MATCHES = ("first", "all", "any")
TAKES = ("text", "own text", "hidden text", "link", "image", "depth")  # or `@` and an attribute's name


@dataclass(frozen=True)
class Rule:
    name: str
    selector: str | None  # None once a change to the site has lost it
    type: Type = Type.TEXT
    take: str = "text"
    after: str = ""  # the caption that must come just before
    pattern: str = ""  # a regular expression, whose first group is the value
    matches: str = "first"  # or "all", as a list; or "any", which gives a list only where a record has several
    columns: tuple["Rule", ...] = ()  # of nested records
    follow: bool = False  # whether it leads to the record's own page
    # What the column was like, to notice a change and to find it again:
    meaning: str = ""  # the name that unstencil gave it
    filled: float = 0
    length: int = 0
    seen: str = ""  # a short hash of each of some rows' cells


class Records:
    """A cutout, and the ways to take a value from one of its nodes."""

    def __init__(self, cutout: Cutout) -> None:
        self.cutout, self.tree = cutout, cutout.tree
        self.sheet = Sheet(cutout.pages[0], cutout.tree, between_cells=" ")
        self.whole = self.sheet.whole
        self._record = (cutout.tree.depth == 1).cumsum().data

    def read(self, rule: Rule, start: Ints, stop: Ints) -> list[Cell]:
        """A cell for each range of nodes."""
        cells: list[Any] = [None] * len(start)
        if rule.selector is None or not len(start):
            return cells
        nodes = self.cutout.select(rule.selector)
        scope = start.searchsorted(nodes, side="right") - 1
        inside = where((scope >= 0) & (nodes < stop[scope]))
        nodes, scope = nodes[inside], scope[inside]
        if rule.columns:
            parts = [self.read(each, nodes, self.tree.end[nodes]) for each in rule.columns]
            names = [each.name for each in rule.columns]
            for place, row in zip(scope.tolist(), zip(*parts, strict=True), strict=True):
                cells[place] = [*(cells[place] or ()), dict(zip(names, row, strict=True))] if any(row) else cells[place]
            return cells
        for node, place in zip(nodes.tolist(), scope.tolist(), strict=True):
            if (rule.matches != "first" or cells[place] is None) and (value := self._value(rule, node)):
                cells[place] = value if rule.matches == "first" else [*(cells[place] or ()), value]
        if rule.matches == "any":
            return [cell and (cell if len(set(cell)) > 1 else cell[0]) for cell in cells]
        return cells

    def take(self, node: int, take: str) -> str | None:
        sheet, record = self.sheet, int(self._record[node]) - 1
        match take:
            case "text":
                return self.whole[sheet.offset[node] : sheet.offset[sheet.end[node]]].strip()
            case "own text":
                own = [each for each in sheet.siblings(node + 1, sheet.end[node]) if not sheet.tag[each]]
                return " ".join(sheet.tree.text[own].tolist())
            case "hidden text":
                return self.tree.text_of(node) if self.tree.hidden[node] else None
            case "link":
                return self.cutout.pages[record].links.absolute(sheet.attribute(node, "href"))
            case "image":
                return self.cutout.pages[record].links.image(self.tree.element[node])
            case "depth":
                return str(self.cutout.levels[record])
        return " ".join(sheet.attribute(node, take[1:]).split())

    def before(self, node: int) -> str:
        """The last few words before a node, within its record."""
        at, first = self.sheet.offset[node], self.sheet.offset[self.cutout.start[self._record[node] - 1]]
        return self.whole[max(at - 60, first) : at].rstrip()

    def _value(self, rule: Rule, node: int) -> str | None:
        if rule.after and not self.before(node).endswith(rule.after):
            return None
        value = self.take(node, rule.take)
        if value and rule.pattern:
            match = re.search(rule.pattern, value, re.DOTALL)
            return (match[bool(match.re.groups)] or "").strip() if match else None
        return value
