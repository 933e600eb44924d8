"""A layout guessed from tags, attributes and inline styles, for a window of the usual width."""

import re
from itertools import groupby
from math import ceil

from unstencil.content.blocks.layout import Box, Layout, Look
from unstencil.content.blocks.outline import Outline
from unstencil.page import Hint

WINDOW = 1280
GUTTER = 24
LINE_HEIGHT = 1.4
LETTER_WIDTH = 0.5
SIDEBAR_WIDTH = 0.35  # of its neighbour's

_FONT_SIZES = {"h1": 32, "h2": 24, "h3": 19, "h4": 16, "h5": 14, "h6": 12}
_MARGINS = dict.fromkeys("p ul ol dl pre table blockquote figure form h3 h4 h5 h6".split(), 16)
_MARGINS |= {"h1": 24, "h2": 24, "section": 32, "article": 32} | dict.fromkeys(
    "main aside nav header footer".split(), 48
)
_ROW_CLASSES = frozenset("row flex d-flex grid columns".split())
_COLUMN_CLASSES = frozenset("flex-col flex-column".split())
_FONT_SIZE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,4})?)(px|pt|r?em)")
_PIXELS = {"px": 1, "pt": 4 / 3, "em": 16, "rem": 16}


def read_style(style: str) -> dict[str, str]:
    declarations = (declaration.partition(":") for declaration in style.lower().split(";"))
    return {name.strip(): value.strip() for name, _, value in declarations if value}


def estimated_layout(outline: Outline) -> Layout:
    return _Flow(outline).layout()


class _Flow:
    """Widths go down the tree, heights come back up, and then positions go down again."""

    def __init__(self, outline: Outline) -> None:
        self._outline, self._tree = outline, outline.tree
        self._styles = {
            item: {} if item in outline.leaf else read_style(self._tree.element[item].attr("style") or "")
            for item in outline.children
        }
        self._lines = {item: self._break_lines(item, children) for item, children in outline.children.items()}

    def layout(self) -> Layout:
        width, look = {0: float(WINDOW)}, {0: self._look(0, Look())}
        for item, lines in self._lines.items():
            for line in lines:
                shares = [SIDEBAR_WIDTH if self._is_sidebar(child) else 1 for child in line]
                unit = max(width[item] - GUTTER * (len(line) - 1), len(line)) / sum(shares)
                for child, share in zip(line, shares, strict=True):
                    width[child], look[child] = unit * share, self._look(child, look[item])

        height: dict[int, float] = {}
        offset: dict[int, tuple[float, float]] = {}
        for item, lines in reversed(self._lines.items()):
            top = self._text_height(item, width[item], look[item].font_size)
            for number, line in enumerate(lines):
                left, top = 0.0, top + (self._margin([*lines[number - 1], *line]) if number else 0)
                for child in line:
                    offset[child] = left, top
                    left += width[child] + GUTTER
                top += max(height[child] for child in line)
            height[item] = top

        box = {0: Box(0, 0, WINDOW, height[0])}
        for item, children in self._outline.children.items():
            for child in children:
                left, top = box[item].left + offset[child][0], box[item].top + offset[child][1]
                box[child] = Box(left, top, left + width[child], top + height[child])
        return Layout(box, look)

    def _break_lines(self, item: int, children: list[int]) -> list[list[int]]:
        """The children that stand side by side."""
        if len(children) < 2:
            return [children] if children else []
        style, classes = self._styles[item], set(self._tree.classes[item].split())
        is_row = style.get("display") in {"flex", "grid"} or not _ROW_CLASSES.isdisjoint(classes)
        is_row &= "column" not in style.get("flex-direction", "") and _COLUMN_CLASSES.isdisjoint(classes)
        if self._tree.name[item] == "tr":
            return [children]
        lines = []
        for spans_window, group in groupby(children, key=self._spans_window):
            run = list(group)
            has_columns = is_row or any(map(self._is_sidebar, run)) or "float" in self._styles[run[0]]
            lines += [run] if has_columns and not spans_window and len(run) <= 4 else [[child] for child in run]
        return lines

    def _is_sidebar(self, item: int) -> bool:
        return bool(self._tree.hints[item] & int(Hint.SIDEBAR))

    def _spans_window(self, item: int) -> bool:
        return bool(self._tree.hints[item] & int(Hint.HEADER | Hint.FOOTER)) and not self._is_sidebar(item)

    def _margin(self, items: list[int]) -> int:
        """Between two lines. Margins collapse, so the largest counts."""
        return max(48 if self._spans_window(item) else _MARGINS.get(self._tree.name[item], 8) for item in items)

    def _look(self, item: int, parent: Look) -> Look:
        style, name = self._styles[item], self._tree.name[item]
        size = _FONT_SIZE.fullmatch(style.get("font-size", ""))
        painted = None if item in self._outline.leaf else self._tree.element[item].attr("bgcolor")
        return Look(
            font_size=float(size[1]) * _PIXELS[size[2]] if size else _FONT_SIZES.get(name, parent.font_size),
            is_bold=parent.is_bold or name in _FONT_SIZES or style.get("font-weight") in {"bold", "700"},
            background=style.get("background-color") or style.get("background") or painted or parent.background,
            is_ruled=style.get("border", "0") not in {"0", "none"},
        )

    def _text_height(self, item: int, width: float, font_size: float) -> float:
        if item not in self._outline.leaf:
            return 0
        lines = self._outline.leaves.texts[self._outline.leaf[item]].split("\n")
        return (
            sum(ceil((len(line) + 1) * font_size * LETTER_WIDTH / max(width, 50)) for line in lines)
            * font_size
            * LINE_HEIGHT
            + 1
        )
