"""Take parts of a page by CSS selector. The parser does the work, so what is left out is never flattened."""

from copy import copy
from functools import lru_cache

import numpy as np
from turbohtml import Element

from unstencil import arrays
from unstencil.arrays import Bools, where
from unstencil.page import tags
from unstencil.page.flatten import flatten
from unstencil.page.page import Page
from unstencil.page.tree import Tree
from unstencil.page.visibility import MAY_HIDE, hides_by_class

_WITHOUT_TEXT = ", ".join(tags.NAMES[code] for code in where(tags.UNSEEN).tolist())
# These change no text, and highlighted code has thousands of them.
_MERE_STYLE = "pre span, code, code span, em, i, strong, b, a[href]:not([href*='#'])"
_MERE_STYLE_OR_PRICE = f"{_MERE_STYLE}, span, font, small, time, tt, var"


def split_off(page: Page, keep: str, drop: str) -> tuple[Element, int]:
    """A copy of the body with only what `keep` matches less what `drop` does, and how many letters that left out."""
    body = copy(page.body)
    dropped = body.select(drop) if drop else []
    whole = _letters(body.remove(_WITHOUT_TEXT))
    body.prune(keep)
    _cut_out(dropped)
    return body, whole - _letters(body)


def visible_tree(page: Page, body: Element, *, has_prices: bool) -> Tree:
    """The tree of a copy from `split_off`, with no classes and nothing that they hide. It serves to read its text."""
    if hiding := ", ".join(filter(None, map(_hiding_selector, page.class_attributes))):
        _cut_out(body.select(hiding))
    body.strip_tags(f":is({_MERE_STYLE if has_prices else _MERE_STYLE_OR_PRICE}):not({MAY_HIDE})").normalize()
    return flatten(body, with_classes=False)


@lru_cache(maxsize=2**14)
def _hiding_selector(classes: str) -> str:
    if not hides_by_class(classes):
        return ""
    escaped = "".join(each if each.isalnum() else f"\\{ord(each):06x}" for each in classes)
    return f'[class="{escaped}"]'


def _cut_out(elements: list[Element]) -> None:
    """Each leaves the gap that it made."""
    for element in elements:
        if element.parent is not None:
            element.replace_with(Element("hr" if tags.BLOCK[tags.CODE.get(element.tag, tags.OTHER)] else "wbr"))


def _letters(element: Element) -> int:
    return len(element.text.encode(errors="replace").translate(None, b" \t\r\n"))


def matches(page: Page, selector: str) -> Bools:
    """For each node of the page's tree, whether it is in an element that the selector matches."""
    tree, found = page.tree, np.zeros(len(page.tree), dtype=np.bool_)
    if selector:
        chosen = {*page.document.select(selector)}
        found[:] = arrays.bools(map(chosen.__contains__, tree.element.tolist()), len(tree))
    return tree.under(found)
