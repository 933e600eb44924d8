"""Copy a table's rows out of its page."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from unstencil.arrays import Bools, where
from unstencil.columns.headers.head import FOOTNOTE
from unstencil.columns.headers.texts import CellTexts
from unstencil.columns.table import Source
from unstencil.columns.tabulating import Stray
from unstencil.language import Type
from unstencil.language.words.columns import PICTURES
from unstencil.page import Page
from unstencil.records.tables.columns import Column, columns_of
from unstencil.records.tables.layout import Layout

Part: TypeAlias = Literal["cell", "cell link", "cell image", "cell date", "section row", "table title"]

LARGEST_ICON = 40  # pixels

# The classes of icon fonts, less those that only give a size or a weight.
_ICON_NAME = re.compile(r"(?:^| )(?:fa|bi|mdi|\w*icon)-(?!(?:fw|lg|sm|xs|\dx|solid|regular)\b)([\w-]+)")


class Key(NamedTuple):
    """A column, in a way that holds from page to page."""

    part: Part
    header: str = ""  # or `(1)` for the first column that has none

    @property
    def is_headed(self) -> bool:
        return bool(self.header) and not re.fullmatch(r"\(\d+\)", self.header)


@dataclass
class Rows:
    """The rows of one or more tables, with all that their cells hold. It keeps no page in memory."""

    columns: dict[Key, list[str | None]] = field(default_factory=dict)
    sources: list[Source] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)
    selectors: dict[str, str] = field(default_factory=dict)  # by header: where its cell is in the first row
    # For a list in embedded data, whose headers are keys: each one's name, and its type if it holds addresses.
    stated: dict[str, tuple[str, Type | None]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sources)

    @staticmethod
    def concatenate(parts: Sequence["Rows"]) -> "Rows":
        whole, total = Rows(), sum(map(len, parts))
        for part in parts:
            first = len(whole)
            for key, cells in part.columns.items():
                if key not in whole.columns:
                    whole.columns[key] = [None] * total
                whole.columns[key][first : first + len(part)] = cells
            whole.sources += [Source(language, first + page) for language, page in part.sources]
            whole.strays += [stray._replace(row=first + stray.row) for stray in part.strays]
            whole.selectors |= part.selectors
            whole.stated = part.stated | whole.stated
        return whole


class Reader:
    """Reads the tables of one page that share these texts."""

    def __init__(self, page: Page, texts: CellTexts) -> None:
        self._page, self._texts, tree = page, texts, page.tree
        self._places: dict[int, dict[int, int]] = {}  # for some rows, the place of each child
        in_note = tree.under(tree.is_tag("sup"))
        links = tree.is_tag("a") & texts.is_shown & ~in_note
        self._links = self._first_in_each_cell(links & (tree.text_within > 0), links)
        self._images = self._first_in_each_cell(tree.is_tag("img") & texts.is_shown)
        self._times = self._first_in_each_cell(tree.is_tag("time") & texts.is_shown)

    def read(self, layout: Layout, caption: str | None = None) -> Rows:
        count = len(layout.records)
        rows = Rows({}, [Source(self._page.language)] * count, list(layout.strays))
        rows.strays += self._notes(layout)
        unheaded = 0
        for column in columns_of([record.row for record in layout.records], layout.head, self._texts):
            unheaded += not column.header
            header, parts = column.header or f"({unheaded})", self._parts(column)
            rows.columns |= {Key(part, header): cells for part, cells in parts if part == "cell" or any(cells)}
            rows.selectors[header] = self._selector(column)
        if any(record.section for record in layout.records):
            rows.columns[Key("section row")] = [record.section or None for record in layout.records]
        if caption:
            rows.columns[Key("table title")] = [caption] * count
        elif layout.title_rows:
            rows.strays.append(Stray(0, "other", layout.title_rows))
        return rows

    def _notes(self, layout: Layout) -> Iterator[Stray]:
        for row in layout.grid.rows[layout.head.rows.start : layout.head.rows.stop]:
            notes = (note for node in row.nodes for note in FOOTNOTE.findall(self._texts[node]))
            yield from (Stray(0, "interface", note) for note in notes)
        starts = [record.row.node for record in layout.records]
        for note in self._texts.notes_in(layout.grid.table):
            yield Stray(max(bisect(starts, note) - 1, 0), "interface", self._page.tree.text_of(note))

    def _selector(self, column: Column) -> str:
        tree = self._page.tree
        if (cell := next(filter(None, column.cells), None)) is None:
            return "td:empty"
        if (row := int(tree.parent[cell.node])) not in self._places:
            elements = (child for child in tree.children(row) if not tree.is_text[child])
            self._places[row] = {child: place for place, child in enumerate(elements, 1)}
        return f"{tree.name[cell.node]}:nth-child({self._places[row][cell.node]})"

    def _parts(self, column: Column) -> Iterator[tuple[Part, list[str | None]]]:
        element, links = self._page.tree.element, self._page.links
        nodes = [cell.node if cell else -1 for cell in column.cells]
        described = [-1] * len(nodes) if column.header.lower() in PICTURES else nodes
        yield "cell", [text or self._without_text(node) for text, node in zip(column.texts, described, strict=True)]
        yield "cell link", [links.absolute(element[a].attr("href")) if a else None for a in map(self._links.get, nodes)]
        yield "cell image", list(map(self._picture, map(self._images.get, nodes), column.texts))
        yield "cell date", [element[time].attr("datetime") if time else None for time in map(self._times.get, nodes)]

    def _without_text(self, cell: int) -> str | None:
        tree = self._page.tree
        if cell < 0:
            return None
        icons = (_ICON_NAME.search(classes) for classes in tree.classes[cell : tree.end[cell]])
        return self._texts.label(cell) or " ".join(icon[1] for icon in icons if icon) or None

    def _picture(self, image: int | None, beside: str) -> str | None:
        """Not a flag or an arrow beside a text."""
        if image is None:
            return None
        element = self._page.tree.element[image]
        width = (element.attr("width") or "")[:6]
        is_icon = bool(beside) and width.isdecimal() and int(width) <= LARGEST_ICON
        return None if is_icon else self._page.links.image(element)

    def _first_in_each_cell(self, *choices: Bools) -> dict[int, int]:
        """By the first of the choices that the cell has."""
        nodes = np.concatenate([where(choice) for choice in choices])[::-1]
        return dict(zip(self._texts.cell_of[nodes].tolist(), nodes.tolist(), strict=True))
