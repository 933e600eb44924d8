"""Where each block lies and how it looks. VIPS reads only this, whether a browser gave it or the markup suggests it."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from unstencil.content.blocks.outline import Outline
from unstencil.page.rendering import Rendering


class Box(NamedTuple):
    """In CSS pixels from the top left of the page."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: "list[Box]") -> "Box":
        left, top, right, bottom = zip(*boxes, strict=True)
        return cls(min(left), min(top), max(right), max(bottom))


@dataclass(frozen=True)
class Look:
    font_size: float = 16
    is_bold: bool = False
    background: object = None  # only ever compared
    is_ruled: bool = False  # it has a border


@dataclass(frozen=True)
class Layout:
    box: dict[int, Box]
    look: dict[int, Look]


def rendered_layout(outline: Outline, rendering: Rendering) -> Layout:
    box = {0: Box(*rendering.box[0].tolist())}
    for element, children in reversed(outline.children.items()):
        own = Box(*rendering.box[element].tolist())
        if own.right > own.left and own.bottom > own.top:
            box[element] = own
        elif inner := [box[child] for child in children if child in box]:  # it holds only floats, or has no box
            box[element] = Box.around(inner)
    look = {0: _look(rendering, 0, Look())}
    for element, children in outline.children.items():
        _place_the_rest(children, box[element], box)
        for child in children:
            is_text = child in outline.leaf
            look[child] = replace(look[element], is_ruled=False) if is_text else _look(rendering, child, look[element])
    return Layout(box, look)


def _look(rendering: Rendering, node: int, parent: Look) -> Look:
    size, background = float(rendering.font_size[node]), int(rendering.background[node])
    return Look(size, bool(rendering.is_bold[node]), background or parent.background, bool(rendering.is_ruled[node]))


def _place_the_rest(children: list[int], parent: Box, box: dict[int, Box]) -> None:
    """Bare text, and a hidden element, share the room between the siblings that have one."""
    runs = [list(run) for _, run in groupby(children, key=box.__contains__)]
    for number, run in enumerate(runs):
        if run[0] not in box:
            top = box[runs[number - 1][-1]].bottom if number else parent.top
            bottom = box[runs[number + 1][0]].top if number + 1 < len(runs) else parent.bottom
            step = max(bottom - top, 0) / len(run)
            for place, child in enumerate(run):
                box[child] = Box(parent.left, top + place * step, parent.right, top + (place + 1) * step)
