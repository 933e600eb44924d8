"""Write a part of a page as HTML that holds only what a reader sees: no script, handler or hidden element."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, Self

from unstencil.page import Gap, tags
from unstencil.templates.stencil.spans import Shown, Span

DEEPEST_INDENT = 40
MOST_OPTIONS = 50
MOST_SHAPES = 200  # of one drawing

_VOID = frozenset("area br col hr img input wbr".split())
_SKIPPED = frozenset("base embed meta object noscript".split())
_RAW_TEXT = frozenset("xmp plaintext noembed noframes".split())
_KEPT = frozenset(
    "id class style alt type name placeholder colspan rowspan role itemprop dir lang for open start width height align "
    "valign bgcolor border cellpadding cellspacing color face size nowrap allowfullscreen".split()
)
_ADDRESS_IN = {"a": "href", "img": "src", "iframe": "src"}
_SHAPES = frozenset("svg g path circle ellipse rect line polyline polygon".split())
_OF_SHAPES = frozenset(
    "class style viewbox width height d cx cy r rx ry x y x1 x2 y1 y2 points transform fill fill-rule stroke "
    "stroke-width stroke-linecap stroke-linejoin".split()
)
_TAG_NAME = re.compile(r"[a-z][a-z0-9-]*")
_JINJA = re.compile(r"\{(?=[{%#]|$)")


class Rich(str):
    """A value's text, which Jinja prints with the value's links, pictures and paragraphs."""

    __slots__ = ("__dict__",)
    html: str

    @classmethod
    def of(cls, text: str, html: str, **more: object) -> Self:
        """`more` are further attributes, such as the `url` of one tag in a list of tags."""
        rich = cls(text)
        vars(rich).update(more, html=html)
        return rich

    def __html__(self) -> str:
        return self.html

    def __bool__(self) -> bool:
        return len(self) > 0 or bool(self.html)


def as_plain(value: Any) -> Any:
    """Without markup, so that no page of ours can print any."""
    if isinstance(value, list):
        return [as_plain(each) for each in value if each != ""] or None
    if isinstance(value, dict):
        return {name: as_plain(each) for name, each in value.items()}
    return (str(value) or None) if value else None


def literal(text: str, *, quote: bool = True) -> str:
    """Page text that neither a browser nor Jinja takes for code."""
    return _JINJA.sub("&#123;", escape(text, quote))


def nodes(span: Span, depth: int = 0, *, skip: int = 0, with_text: bool = True) -> Iterator[str]:
    """The markup of a run of siblings. With `skip`, so many characters of a caption are left out, and all blocks."""
    shown, node, stop = span
    opened: list[int] = []
    is_inline = bool(skip)
    while node < stop or opened:
        if opened and shown.end[opened[-1]] <= node:
            yield closing(shown, opened.pop(), depth + len(opened))
        elif shown.tree.hides[node] or _is_skipped(shown, node):
            node = shown.end[node]
        else:
            if shown.tag[node] and not (is_inline and tags.BLOCK[shown.tag[node]]):
                yield opening([Span(shown, node, shown.end[node])], depth + len(opened))
                opened.append(node)
            elif not shown.tag[node] and shown.shows[node] and with_text:
                text, skip = _without_opening(shown.tree.text[node], skip)
                yield gap(shown, node, depth + len(opened)) + literal(text, quote=False)
            node += 1


def opening(instances: Sequence[Span], depth: int, slots: Mapping[str, str] | None = None) -> str:
    """With the attributes and classes that all the instances have. `slots` are written as they are."""
    shown, node, _ = instances[0]
    name = _name(shown, node)
    start = line(depth) if _is_block(shown, node) else gap(shown, node, depth)
    if name == "svg":
        return start + "".join(_drawing(shown.tree.element[node], [MOST_SHAPES])).removesuffix("</svg>")
    written = {each: shown.attribute(node, each) for each in shown.tree.element[node].attrs if each in _KEPT}
    if name == "input" and written.get("type") in {"submit", "button"}:
        written["value"] = shown.attribute(node, "value")
    for other, start_of_other, _ in instances[1:]:
        classes = other.tree.classes[start_of_other].split()
        shared = " ".join(each for each in written.get("class", "").split() if each in classes)
        written = {each: value for each, value in written.items() if other.attribute(start_of_other, each) == value}
        written |= {"class": shared} if shared else {}
    if name in _ADDRESS_IN and (address := shown.address(node)):
        written[_ADDRESS_IN[name]] = address
    attributes = {each: literal(value) for each, value in written.items()} | dict(slots or {})
    options = shown.tree.element[node].select("option")[:MOST_OPTIONS] if name == "select" else ()
    return f"{start}<{name}{_listed(attributes)}>" + "".join(f"<option>{literal(each.text)}" for each in options)


def closing(shown: Shown, node: int, depth: int) -> str:
    if shown.tree.name[node] in _VOID:
        return ""
    has_lines = _is_block(shown, node) and tags.BLOCK[shown.tree.tag[node + 1 : shown.end[node]]].any()
    return f"{line(depth) if has_lines and shown.tree.name[node] != 'pre' else ''}</{_name(shown, node)}>"


def address_attribute(shown: Shown, node: int) -> str:
    return _ADDRESS_IN[shown.tree.name[node]]


def gap(shown: Shown, node: int, depth: int) -> str:
    width = shown.tree.gap[node]
    if width == Gap.NONE or shown.is_preformatted[node]:
        return ""
    return " " if width == Gap.SPACE else line(depth)


def line(depth: int) -> str:
    return "\n" + "  " * min(depth, DEEPEST_INDENT)


def _is_skipped(shown: Shown, node: int) -> bool:
    name = shown.tree.name[node]
    return name in _SKIPPED or (name == "input" and shown.attribute(node, "type").lower() == "hidden")


def _without_opening(text: str, count: int) -> tuple[str, int]:
    """Less its first characters, white space aside, and how many more remain to be cut."""
    for at, character in enumerate(text if count else ""):
        if not (count := count - (not character.isspace())):
            return text[at + 1 :], 0
    return "" if count else text, count


def _drawing(element: Any, room: list[int]) -> Iterator[str]:
    """An inline SVG's plain shapes. An empty one would take up a default size."""
    room[0] -= 1
    written = {name: literal(element.attr(name) or "") for name in element.attrs if name.lower() in _OF_SHAPES}
    yield f"<{element.tag}{_listed(written)}>"
    for child in element.children:
        if getattr(child, "tag", "") in _SHAPES and room[0] > 0:
            yield from _drawing(child, room)
    yield f"</{element.tag}>"


def _listed(attributes: Mapping[str, str]) -> str:
    return "".join(f' {name}="{value}"' for name, value in attributes.items())


def _name(shown: Shown, node: int) -> str:
    name: str = shown.tree.name[node]
    return name if _TAG_NAME.fullmatch(name) and name not in _RAW_TEXT else "span"


def _is_block(shown: Shown, node: int) -> bool:
    return bool(tags.BLOCK[shown.tag[node]]) and shown.tree.name[node] != "br"
