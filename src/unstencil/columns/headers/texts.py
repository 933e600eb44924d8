"""What a reader sees in each cell of a table: its text, or else its icons and form fields."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from unstencil import arrays
from unstencil.arrays import Bools, Ints, where
from unstencil.columns.text import Text
from unstencil.page import Gap, Tree, tags
from unstencil.page.grid import Grid, GridCell, GridRow
from unstencil.page.visibility import is_for_screen_readers

_BOLD = tags.any_of("b strong h1 h2 h3 h4 h5 h6")
_PICTURE_OR_LINK = tags.any_of("a i img svg")
_BOLD_STYLE = re.compile(r"font(?:-weight)?: *(?:bold|[6-9]00)", re.IGNORECASE)
_SORT_KEY = re.compile(r"sort[-_]?key", re.IGNORECASE)
_FILE_NAME = re.compile(r".*\.(?:jpe?g|png|gif|svg|webp)", re.IGNORECASE)
_HEAD_CLASS = re.compile(r"head|hdr|bold", re.IGNORECASE)


class CellTexts:
    """The text of the cells of some of a page's tables. A table in a closed tab is read as if the tab were open."""

    def __init__(self, tree: Tree, grids: Sequence[Grid]) -> None:
        self.tree = tree
        is_cell = np.zeros(len(tree), dtype=np.bool_)
        is_cell[[node for grid in grids for row in grid.rows for node in row.nodes]] = True
        self.cell_of: Ints = arrays.nearest(is_cell, tree.parent)
        self.is_shown = is_cell[self.cell_of]
        if (hides := tree.hides | _sort_keys(tree, self.is_shown)).any():
            self.is_shown &= arrays.nearest(hides, tree.parent) <= self.cell_of
        self._notes = _links_to_notes(tree, self.is_shown, self.cell_of)
        self.is_shown &= ~tree.under(self._notes)
        parted = replace(tree, gap=np.maximum(tree.gap, is_cell * int(Gap.CELL)))  # an ARIA cell may be a `<span>`
        self._text = Text(parted, tree.is_text & self.is_shown)
        self._offset, self._end = self._text.offset.data, tree.end.data

    def __getitem__(self, node: int) -> str:
        return self._text.whole[self._offset[node] : self._offset[self._end[node]]].strip()

    def notes_in(self, node: int) -> list[int]:
        """The links to footnotes, such as `[12]`, that were left out of the cells' texts."""
        return [node + note for note in where(self._notes[node : self._end[node]]).tolist()]

    def nodes_in(self, node: int) -> list[int]:
        """The text nodes that make up a cell's text."""
        first, stop = self._text.nodes.searchsorted([node, self._end[node]])
        return list(self._text.nodes[first:stop].tolist())

    def label(self, cell: int) -> str:
        """What a cell with no text says through its icons and form fields."""
        tree, inside = self.tree, range(cell + 1, self._end[cell])
        elements = [node for node in inside if not tree.is_text[node]]
        said = [_label(tree, node) for node in elements if self.is_shown[node]]
        said = [each for each in said if each and not _FILE_NAME.fullmatch(each)] or [
            tree.text_of(node) for node in elements if is_for_screen_readers(tree.classes[node])
        ]
        return " ".join((" ".join(dict.fromkeys(said)) or _label(tree, cell)).split())

    def shows_something(self, cell: GridCell | None) -> bool:
        if cell is None or self[cell.node]:
            return cell is not None
        inside = slice(cell.node + 1, self._end[cell.node])
        if inside.start == inside.stop:
            return False
        return bool((_PICTURE_OR_LINK[self.tree.tag[inside]] & self.is_shown[inside]).any() or self.label(cell.node))

    def is_bold(self, cell: GridCell) -> bool:
        """Whether all its text stands out as a heading does."""
        return cell.is_header or all(self._is_bold(node, cell.node) for node in self.nodes_in(cell.node))

    def _is_bold(self, node: int, cell: int) -> bool:
        tree = self.tree
        while (node := tree.parent[node]) >= tree.parent[cell]:
            style = tree.element[node].attr("style") or ""
            if _BOLD[tree.tag[node]] or _BOLD_STYLE.search(style) or _HEAD_CLASS.search(tree.classes[node]):
                return True
        return False

    def filled(self, row: GridRow) -> list[GridCell]:
        return [cell for cell in row.cells if self[cell.node]]


def _sort_keys(tree: Tree, in_cell: Bools) -> Bools:
    """A table's script sorts by these, and its style sheet hides them."""
    spans = where(in_cell & tree.is_tag("span"))
    is_key = np.zeros(len(tree), dtype=np.bool_)
    classes = tree.classes[spans].tolist()
    is_key[spans] = arrays.bools(map(set(filter(_SORT_KEY.search, set(classes))).__contains__, classes))
    return is_key


def _links_to_notes(tree: Tree, is_shown: Bools, cell_of: Ints) -> Bools:
    """Raised, in brackets, and leading to a place on the page. A cell that holds nothing else keeps them."""
    is_note = tree.is_tag("sup") & is_shown
    for note in where(is_note).tolist():
        inside = slice(note, tree.end[note])
        links = tree.element[inside][tree.tag[inside] == tags.CODE["a"]]
        is_note[note] = "".join(tree.text[inside])[:1] == "[" and any("#" in link.attr("href", "") for link in links)
    notes = where(is_note)
    in_notes = arrays.sums(cell_of[notes], tree.text_within[notes], len(tree))
    is_note[notes] = (in_notes < tree.text_within)[cell_of[notes]]
    return is_note


def _label(tree: Tree, node: int) -> str:
    element, name = tree.element[node], tree.name[node]
    if name == "input":
        kind = (element.attr("type") or "").lower()
        if kind in {"checkbox", "radio"}:
            return "unchecked" if element.attr("checked") is None else "checked"
        return "" if kind in {"hidden", "password"} else element.attr("value") or element.attr("alt") or ""
    if name == "select":
        chosen = element.select("option[selected]") or element.select("option")[:1]
        return "; ".join(option.text.strip() for option in chosen)
    if name == "textarea":
        return str(element.text)
    if name in {"progress", "meter"}:
        return element.attr("value") or ""
    if name == "svg" and (title := element.select_one("title")):
        return str(title.text)
    return element.attr("alt") or element.attr("aria-label") or element.attr("title") or ""
